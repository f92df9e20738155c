package tune

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/treeling-mt/treeling/train/metrics"
)

// A pool holds every distinct candidate that the decoder has offered so far.
type pool struct {
	lists    []list // for each sentence
	features int
	sets     []float64 // the number of sentences in each
	spreads  []float64 // of each feature, in the first lists where it varied
}

type list struct {
	set       int
	reference *metrics.Reference
	empty     metrics.Stats // of an empty translation
	seen      map[uint64]struct{}
	counts    []counts
	// features has a row for each candidate, less origin, the first one's values:
	// only differences matter, and they need less precision.
	features []float32
	origin   []float64
}

// counts are a candidate's BLEU statistics, in half the room.
type counts struct{ matches, totals [metrics.Order]float32 }

func newPool(p Problem) *pool {
	lists := make([]list, len(p.References))
	sets := map[int]int{}
	tokenise := p.Tokenise
	if tokenise == nil {
		tokenise = metrics.Tokenise13a
	}
	for i, text := range p.References {
		reference := metrics.NewReference(text, tokenise)
		lists[i] = list{reference: reference, empty: reference.Stats(""), seen: map[uint64]struct{}{}}
		if p.Sets != nil {
			if _, known := sets[p.Sets[i]]; !known {
				sets[p.Sets[i]] = len(sets)
			}
			lists[i].set = sets[p.Sets[i]]
		}
	}
	sizes := make([]float64, max(1, len(sets)))
	for i := range lists {
		sizes[lists[i].set]++
	}
	return &pool{lists, len(p.Features), sizes, slices.Repeat([]float64{constant}, len(p.Features))}
}

// collect decodes all sentences, and returns the BLEU of their first candidates
// and whether any candidate was new.
func (p *pool) collect(decode func(int) []Candidate, advance func(int)) (bleu float64, grew bool, err error) {
	before := p.size()
	firsts, errs := make([]metrics.Stats, len(p.lists)), make([]error, len(p.lists))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(p.lists); i = int(next.Add(1)) - 1 {
				if firsts[i], errs[i] = p.lists[i].add(decode(i), p.features); errs[i] != nil {
					errs[i] = fmt.Errorf("tuning sentence %d: %w", i+1, errs[i])
				}
				advance(1)
			}
		})
	}
	workers.Wait()
	return p.bleu(func(i int) metrics.Stats { return firsts[i] }), p.size() > before, cmp.Or(errs...)
}

func (p *pool) size() (n int) {
	for i := range p.lists {
		n += len(p.lists[i].counts)
	}
	return n
}

// bleu is the geometric mean of the sets' scores, given the statistics of each
// sentence. Adding 1 keeps a set that scores 0 from hiding the others.
func (p *pool) bleu(stats func(sentence int) metrics.Stats) float64 {
	sums := make([]metrics.Stats, len(p.sets))
	for i := range p.lists {
		sums[p.lists[i].set].Add(stats(i), 1)
	}
	mean := 0.0
	for set, sum := range sums {
		mean += math.Log1p(sum.BLEU()) * p.sets[set] / float64(len(p.lists))
	}
	return math.Expm1(mean)
}

// add keeps the candidates that are new, and returns the statistics of the first.
func (l *list) add(candidates []Candidate, features int) (first metrics.Stats, err error) {
	if len(candidates) == 0 {
		return l.empty, nil
	}
	scored := map[string]counts{} // many derivations have the same text
	for _, candidate := range candidates {
		if len(candidate.Features) != features {
			return first, fmt.Errorf("%d values for %d features", len(candidate.Features), features)
		}
		key := candidate.fingerprint()
		if _, seen := l.seen[key]; seen {
			continue
		}
		l.seen[key] = struct{}{}
		if l.origin == nil {
			l.origin = append(l.origin, candidate.Features...)
		}
		for f, value := range candidate.Features {
			if math.IsNaN(value) || math.IsInf(value, 0) {
				return first, fmt.Errorf("feature %d is %v", f, value)
			}
			l.features = append(l.features, float32(value-l.origin[f]))
		}
		if _, known := scored[candidate.Text]; !known {
			scored[candidate.Text] = compact(l.reference.Stats(candidate.Text))
		}
		l.counts = append(l.counts, scored[candidate.Text])
	}
	return l.reference.Stats(candidates[0].Text), nil
}

var hashSeed = maphash.MakeSeed()

func (c *Candidate) fingerprint() uint64 {
	sum := maphash.String(hashSeed, c.Text)
	for _, value := range c.Features {
		sum = bits.RotateLeft64((sum^uint64(math.Float32bits(float32(value))))*0x9e3779b97f4a7c15, 29)
	}
	return sum
}

func compact(stats metrics.Stats) (c counts) {
	for n := range metrics.Order {
		c.matches[n], c.totals[n] = float32(stats.Matches[n]), float32(stats.Totals[n])
	}
	return c
}

func (l *list) row(candidate int) []float32 {
	return l.features[candidate*len(l.origin):][:len(l.origin)]
}

func (l *list) stats(candidate int) metrics.Stats {
	stats := l.empty
	for n := range metrics.Order {
		stats.Matches[n], stats.Totals[n] = float64(l.counts[candidate].matches[n]), float64(l.counts[candidate].totals[n])
	}
	return stats
}

// choice returns the statistics of the candidate that the weights prefer.
func (l *list) choice(weights []float64) metrics.Stats {
	if len(l.counts) == 0 {
		return l.empty
	}
	best, bestScore := 0, math.Inf(-1)
	for candidate := range l.counts {
		if score := dot(weights, l.row(candidate)); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return l.stats(best)
}

func dot(weights []float64, row []float32) (sum float64) {
	for f, weight := range weights[:len(row)] {
		sum += float64(weight * float64(row[f])) // the conversion forbids a fused multiply-add
	}
	return sum
}
