// Package crf trains a conditional random field for P(target phrases, segmentation | reordered
// source), by conditional likelihood. The templates are those of core/crf. See docs/crf.md.
package crf

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
	"github.com/treeling-mt/treeling/train/unfold"
)

// A Corpus is pairs of at most 255 words a side, with their sources as they are written.
type Corpus struct {
	align.Corpus
	Tags       [][]uint8
	Unfoldings []unfold.Unfolding
	Weights    []float32 // how much each pair's loss counts; nil for 1 each
}

// A Field is what goes with the rules.
type Field struct {
	Blob    []byte       // the crf.BlobName
	Bigrams *ngram.Table // over the rules' stream 1
	Report
}

// A Report tells how training went.
type Report struct {
	Weights int // that are not 0
	// Unreachable counts the pairs whose reference the rules cannot write in full.
	Unreachable int
	// LeftOut counts the source words at which they fail, out of Words. The rest of such a pair is learnt from.
	LeftOut, Words int
}

// The features that rules have unless the field is plain.
const (
	// NormaliserFeature is log10 of the sum over the rules of a source side, out of context.
	NormaliserFeature = "CRFNormaliser"
	// UnseenFeature marks a phrase that no unfolded pair has, such as one that reorders its own words. It has no weights of trs.
	UnseenFeature = "CRFUnseen"
)

// The optimiser's settings, chosen on Tatoeba's tuning set.
const (
	passes = 2
	rate   = 0.4
	l1     = 0.3
	l2     = 1
)

const (
	batchPairs = 128
	chunkPairs = 8 // one goroutine's job

	// Gzipped, with its share of the zeros between.
	weightBytes = 1.4
	bigramBytes = 2.5
	bigramShare = 0.35
)

// Learn trains a field that chooses among the rules, in about so many gzipped bytes.
// It gives each rule its label as stream 1, and the weights that it has anywhere as features.
func Learn(rules *grammar.Table, c *Corpus, o Options, bytes int, p progress.Reporter) Field {
	l := newLearner(rules, c, o, bytes)
	l.optimise(p)
	var f Field
	f.Blob, f.Weights = l.pack(int((1 - bigramShare) * float64(bytes) / weightBytes))
	names := slices.Clone(ngram.Reserved[:])
	for len(names) < len(l.labels) {
		names = append(names, strconv.Itoa(len(names)))
	}
	const leastBigram = math.Ln10 / 16 // packing rounds anything less to 0
	f.Bigrams = l.bigrams.Table(names, max(leastBigram, floor(l.weights[l.firstBigram:], int(bigramShare*float64(bytes)/bigramBytes))))
	f.Weights += f.Bigrams.Orders[1].Len() + nonZero(l.weights[l.firstRule:l.firstBigram])
	l.annotate(rules)
	var gaps []bool
	for pair := range c.Source {
		gaps = l.findGaps(gaps, pair)
		missed := nonZero(gaps)
		f.Unreachable, f.LeftOut, f.Words = f.Unreachable+min(missed, 1), f.LeftOut+missed, f.Words+len(gaps)
	}
	return f
}

type learner struct {
	*inventory
	optimiser
	corpus   *Corpus
	words    []crf.Token
	matches  [][]match // by pair
	bigrams  *Bigrams
	families crf.Families
	plain    bool

	// The weights are the hashed table, and then these.
	mask                                           uint32
	firstRule, firstLabel, firstCount, firstBigram int32
	fixedCount                                     int // how many of fixedFeatures are in use
}

func newLearner(rules *grammar.Table, c *Corpus, o Options, bytes int) *learner {
	l := &learner{inventory: newInventory(rules), corpus: c, matches: make([][]match, len(c.Source)), families: o.Families(), plain: o.Plain}
	for _, word := range c.SourceWords {
		l.words = append(l.words, crf.NewToken([]byte(word)))
	}
	parallel.Chunks(len(c.Source), func(from, to int) {
		for pair := from; pair < to; pair++ {
			l.matches[pair] = l.match(c, pair)
		}
	})
	bigrams := l.count(c, l.matches)
	if !l.families.Has(crf.Bigram) {
		bigrams = nil
	}
	if l.families.Has(crf.Translation) {
		if l.fixedCount = len(fixedFeatures{}); o.Plain {
			l.fixedCount = 2
		}
	}
	if l.families&(1<<crf.Observed-1) != 0 {
		const slotsPerPair, slotsPerByte, mostBits = 64, 2, 24
		l.mask = 1<<min(bits.Len(uint(min(slotsPerByte*bytes, slotsPerPair*len(c.Source)))), mostBits) - 1
	}
	l.bigrams, l.firstRule = NewBigrams(bigrams), int32(l.mask+1)
	l.firstLabel = l.firstRule + int32(len(rules.Rules))
	l.firstCount = l.firstLabel + int32(len(l.labels))
	l.firstBigram = l.firstCount + countFeatures
	n := int(l.firstBigram) + len(bigrams)
	l.optimiser = optimiser{rate: rate, l1: l1, l2: l2, sparse: l.firstRule, weights: make([]float32, n), states: make([]state, n)}
	if l.mask == 0 {
		l.rate *= 2 // an arc has few weights to share a step among
	}
	return l
}

// optimise goes over the pairs in batches. Weights stand still during one, and its terms
// are summed in the order of the pairs, so the number of threads makes no difference.
func (l *learner) optimise(p progress.Reporter) {
	advance := p.Begin("training the CRF", passes*len(l.matches))
	examples := sync.Pool{New: func() any { return &example{learner: l} }}
	random := rand.New(rand.NewPCG(1, 1))
	var terms [batchPairs / chunkPairs][]Term
	const leastBatches = 200 // a small corpus needs as many steps
	for range passes {
		for batch := range slices.Chunk(random.Perm(len(l.matches)), min(batchPairs, len(l.matches)/leastBatches+1)) {
			chunks := slices.Collect(slices.Chunk(batch, chunkPairs))
			parallel.Each(len(chunks), func() func(int) {
				return func(chunk int) {
					e := examples.Get().(*example)
					terms[chunk] = terms[chunk][:0]
					for _, pair := range chunks[chunk] {
						terms[chunk], _ = e.gradient(terms[chunk], pair, negligible)
					}
					examples.Put(e)
				}
			})
			for chunk := range chunks {
				l.add(terms[chunk])
			}
			l.step(l.moved)
			advance(len(batch))
		}
	}
}

func (l *learner) moved(index int32, weight float32) {
	if index >= l.firstBigram {
		l.bigrams.Set(int(index-l.firstBigram), float64(weight))
	}
}

// pack returns the blob of the hashed table's largest weights, and how many it holds.
func (l *learner) pack(most int) (blob []byte, kept int) {
	table := l.weights[:l.firstRule]
	least, rounded := floor(table, most), make([]byte, len(table))
	for i, weight := range table {
		if math.Abs(float64(weight)) > least {
			rounded[i] = byte(int8(max(math.MinInt8, min(math.Round(float64(weight)/crf.Step), math.MaxInt8))))
		}
	}
	return crf.Pack(l.families&(1<<crf.Observed-1), rounded, l.labels), nonZero(rounded)
}

// floor returns the least magnitude that at most so many weights exceed.
func floor(weights []float32, most int) float64 {
	var magnitudes []float64
	for _, weight := range weights {
		if weight != 0 {
			magnitudes = append(magnitudes, math.Abs(float64(weight)))
		}
	}
	if len(magnitudes) <= most {
		return 0
	}
	slices.Sort(magnitudes)
	return magnitudes[len(magnitudes)-1-most]
}

func nonZero[T comparable](values []T) (n int) {
	var zero T
	for _, value := range values {
		if value != zero {
			n++
		}
	}
	return n
}

// annotate gives the rules their labels and features.
func (l *learner) annotate(t *grammar.Table) {
	feature := int32(len(t.Features))
	if t.Features = append(t.Features, crf.Features[crf.Translation]); !l.plain {
		t.Features = append(t.Features, NormaliserFeature, UnseenFeature)
	}
	for id, n := range l.nodes {
		var sum float64
		for _, i := range n.rules {
			var score float64
			fixed := l.fixed(i, int32(id), 0, false)
			for _, index := range fixed[:l.fixedCount] {
				score += float64(l.weights[index])
			}
			if !l.plain && l.ruleCounts[i] == 0 && len(t.Rules[i].Source) > 1 {
				score, t.Rules[i].Features = 0, append(slices.Clip(t.Rules[i].Features), grammar.Feature{ID: feature + 2, Value: 1})
			}
			sum += math.Exp(score)
			t.Rules[i].Streams = [][]forest.Symbol{{forest.Symbol(l.labelOf[i])}}
			t.Rules[i].Features = append(slices.Clip(t.Rules[i].Features), grammar.Feature{ID: feature, Value: float32(score / math.Ln10)})
		}
		for _, i := range n.rules {
			if !l.plain {
				t.Rules[i].Features = append(t.Rules[i].Features, grammar.Feature{ID: feature + 1, Value: float32(math.Log10(sum))})
			}
		}
	}
}
