// Package align finds which words of a sentence translate which words of its
// translation, with no supervision.
//
// Two hidden Markov models, one for each direction, are trained together so
// that they learn from the links on which they agree (Liang, Taskar and Klein
// 2006). docs/alignment.md describes the model.
package align

import (
	"cmp"

	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/progress"
)

// MaxWords is the longest sentence that is aligned. A pair with a longer side,
// like one with an empty side, gets no links and does not affect the others.
const MaxWords = 400

const defaultStemLength = 5

// A Corpus is parallel text. Its sentences are indexes into its word lists.
type Corpus struct {
	SourceWords, TargetWords []string
	Source, Target           [][]int32
}

// A Link joins two words of a sentence pair by their positions, counted from 0.
type Link struct{ Source, Target uint16 }

// Options tune the aligner. The zero value suits most languages.
type Options struct {
	StemLength int // words that begin with the same so many letters count as one; 0 means 5
	WordPairs  int // so many pairs at the end are known translations of words, and say nothing of order
}

// The two sides of the corpus index every array of two. A direction is named
// by the side whose words it generates from those of the other.
const (
	source = 0
	target = 1
)

// Passes over the corpus, in the order in which they run.
const (
	bagPasses  = 2 // each word chooses its link on its own
	jumpPasses = 3 // a link depends on the one before
)

// Align returns the links of every pair, sorted by source and then by target.
func Align(c Corpus, o Options, report progress.Reporter) [][]Link {
	t := newText(c, cmp.Or(o.StemLength, defaultStemLength))
	advance := report.Begin("aligning words", (bagPasses+jumpPasses+2)*len(t.pairs))
	m := newModel(t, cooccurrences(t))
	advance(len(t.pairs))
	for pass := 1; pass <= bagPasses+jumpPasses; pass++ {
		next := newCounts(t, pass >= bagPasses)
		m.eachPair(advance, func(w *worker, line int) { w.observe(line < len(c.Source)-o.WordPairs) }, func(w *worker) { w.flush(next) })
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
	parallel.Each((len(m.pairs)+batchSize-1)/batchSize, func() func(int) {
		w := &worker{model: m}
		return func(job int) {
			batch := m.pairs[job*batchSize : min((job+1)*batchSize, len(m.pairs))]
			for _, line := range batch {
				w.infer(line)
				use(w, line)
			}
			batchDone(w)
			advance(len(batch))
		}
	})
}
