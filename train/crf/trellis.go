package crf

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// An Arc gives a label to the tokens [From, To).
type Arc struct {
	From, To  int32
	Label     int32
	Reference bool    // whether it is on a path that yields the reference
	Score     float64 // the sum of its features' weights
	Gradient  float64 // of the loss by Score, as Trellis.Loss leaves it
}

// A Term is a part of the loss's gradient by one weight.
type Term struct {
	Index int32
	Value float32
}

// A Trellis is the segmentation lattice of one sentence: its paths are all labelled segmentations.
//
// As a forest it would need an edge for each two arcs that meet. Few of those pairs have
// a weight, so forward-backward here sums over the arcs, and corrects for these few.
type Trellis struct {
	// Arcs are in the order of From, and some path leads from 0 to the highest To.
	Arcs []Arc
	// Bigrams is the gradient by the weights of Bigrams, as Loss leaves it.
	Bigrams []Term

	steps    []step
	incoming [][]int32 // steps, by node
	logSums  []float64 // by node: of the paths to it
	pairs    []pair
}

// A step is an arc in one sweep.
type step struct {
	from, label, arc int32
	share            float64 // of the paths to its end, those that end with it
	entry            float64 // the mean factor that bigrams give it
	posterior        float64
	endPair          int // the pairs that lead into it end here
}

type pair struct{ before, bigram int32 }

// Loss returns the negative logarithm of the reference's probability, and sets the gradients.
func (t *Trellis) Loss(b *Bigrams) float64 {
	t.Bigrams = t.Bigrams[:0]
	for i := range t.Arcs {
		t.Arcs[i].Gradient = 0
	}
	all := t.forward(b, false)
	t.backward(b, 1)
	reference := t.forward(b, true)
	t.backward(b, -1)
	return all - reference
}

const noArc = -1

// forward returns the logarithm of the sum over all paths, or over the reference's.
func (t *Trellis) forward(b *Bigrams, onlyReference bool) float64 {
	var last int32
	for i := range t.Arcs {
		last = max(last, t.Arcs[i].To)
	}
	t.incoming = slices.Grow(t.incoming[:0], int(last)+1)[:last+1]
	for node := range t.incoming {
		t.incoming[node] = t.incoming[node][:0]
	}
	t.steps = append(t.steps[:0], step{label: ngram.Begin, arc: noArc, share: 1})
	t.incoming[0], t.logSums, t.pairs = append(t.incoming[0], 0), append(t.logSums[:0], 0), t.pairs[:0]
	next := 0
	for node := range last {
		for ; next < len(t.Arcs) && t.Arcs[next].From == node; next++ {
			if a := &t.Arcs[next]; len(t.incoming[node]) > 0 && (a.Reference || !onlyReference) {
				t.incoming[a.To] = append(t.incoming[a.To], int32(len(t.steps)))
				t.enter(b, step{from: node, label: a.Label, arc: int32(next)})
			}
		}
		t.logSums = append(t.logSums, t.normalise(t.incoming[node+1]))
	}
	t.enter(b, step{from: last, label: ngram.End, arc: noArc, posterior: 1})
	return t.logSums[last] + math.Log(t.steps[len(t.steps)-1].entry)
}

func (t *Trellis) enter(b *Bigrams, s step) {
	s.entry = 1
	if b.ends(s.label) {
		for _, i := range t.incoming[s.from] {
			if bigram := b.find(t.steps[i].label, s.label); bigram >= 0 {
				s.entry += t.steps[i].share * (b.factors[bigram] - 1)
				t.pairs = append(t.pairs, pair{i, bigram})
			}
		}
	}
	s.endPair = len(t.pairs)
	t.steps = append(t.steps, s)
}

// normalise gives the steps into a node their shares, and returns the logarithm of their sum.
func (t *Trellis) normalise(incoming []int32) float64 {
	best, sum := math.Inf(-1), 0.0
	for _, i := range incoming {
		s := &t.steps[i]
		if s.share = t.logSums[s.from] + t.Arcs[s.arc].Score; s.share > best {
			best = s.share
		}
	}
	for _, i := range incoming {
		s := &t.steps[i]
		s.share = s.entry * math.Exp(s.share-best)
		sum += s.share
	}
	for _, i := range incoming {
		t.steps[i].share /= sum
	}
	return best + math.Log(sum)
}

// backward adds sign times the posteriors of the last forward sweep to the gradients.
func (t *Trellis) backward(b *Bigrams, sign float64) {
	var flow float64 // what a node's steps hand to each one before them, bigrams aside
	for i := len(t.steps) - 1; i > 0; i-- {
		s := &t.steps[i]
		if s.arc != noArc {
			t.Arcs[s.arc].Gradient += sign * s.posterior
		}
		handed := s.posterior / s.entry
		flow += handed
		for _, p := range t.pairs[t.steps[i-1].endPair:s.endPair] {
			before, factor := &t.steps[p.before], b.factors[p.bigram]
			before.posterior += before.share * handed * (factor - 1)
			t.Bigrams = append(t.Bigrams, Term{p.bigram, float32(sign * before.share * handed * factor)})
		}
		if i == 1 || t.steps[i-1].from != s.from {
			for _, before := range t.incoming[s.from] {
				t.steps[before].posterior += t.steps[before].share * flow
			}
			flow = 0
		}
	}
}
