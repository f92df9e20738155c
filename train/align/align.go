// Package align finds which words of a sentence translate which words of its
// translation, with no supervision.
//
// Two hidden Markov models, one for each direction, are trained together so
// that they learn from the links on which they agree (Liang, Taskar and Klein
// 2006). docs/alignment.md describes the model.
package align

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/treeling-mt/treeling/train/progress"
)

// MaxWords is the longest sentence that is aligned. A pair with a longer side,
// like one with an empty side, gets no links and does not affect the others.
const MaxWords = 400

// A Corpus is parallel text. Its sentences are indexes into its word lists.
type Corpus struct {
	SourceWords, TargetWords []string
	Source, Target           [][]int32
}

// A Link joins two words of a sentence pair by their positions, counted from 0.
type Link struct{ Source, Target uint16 }

// Options affect the time that alignment takes, never its result.
type Options struct {
	Threads int // 0 means one for each core
}

// The two sides of the corpus index every array of two. A direction is named
// by the side whose words it generates from those of the other.
const (
	source = 0
	target = 1
)

// Passes over the corpus, in the order in which they run.
const (
	bagPasses  = 2 // stems, with no memory of the previous link
	stemPasses = 2 // stems and jumps
	wordPasses = 3 // whole words, stems and jumps
	allPasses  = bagPasses + stemPasses + wordPasses
)

// Align returns the links of every pair, sorted by source and then by target.
func Align(c Corpus, o Options, report progress.Reporter) [][]Link {
	t := newText(c)
	t.threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	advance := report.Begin("Aligning words", (allPasses+2)*len(t.pairs))
	m := newModel(t, cooccurrences(t))
	advance(len(t.pairs))
	for pass := 1; pass <= allPasses; pass++ {
		next := newCounts(t, pass >= bagPasses, pass >= bagPasses+stemPasses)
		m.eachPair(advance, func(w *worker, _ int) { w.observe(next) }, func(w *worker) { w.flush(next) })
		m = newModel(t, next)
	}
	links := make([][]Link, len(c.Source))
	m.eachPair(advance, func(w *worker, line int) { links[line] = w.links() }, func(*worker) {})
	return links
}

// eachPair infers the links of all pairs in parallel. It calls use after each
// pair, and batchDone after each batch of them.
func (m *model) eachPair(advance func(int), use func(w *worker, line int), batchDone func(*worker)) {
	const batchSize = 128
	var taken atomic.Int64
	var group sync.WaitGroup
	for range m.threads {
		group.Go(func() {
			w := &worker{model: m}
			for {
				start := int(taken.Add(batchSize)) - batchSize
				if start >= len(m.pairs) {
					return
				}
				batch := m.pairs[start:min(start+batchSize, len(m.pairs))]
				for _, line := range batch {
					w.infer(line)
					use(w, line)
				}
				batchDone(w)
				advance(len(batch))
			}
		})
	}
	group.Wait()
}
