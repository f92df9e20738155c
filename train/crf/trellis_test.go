package crf

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A puzzle is a random trellis, with dead ends, several references, and weights for some bigrams.
type puzzle struct {
	Trellis
	last    int32
	bigrams *Bigrams
	weights map[[2]int32]float64
}

func newPuzzle(seed uint64, words int32, spread float64) *puzzle {
	const labels = 7
	random := rand.New(rand.NewPCG(seed, 0))
	p := &puzzle{last: words, weights: map[[2]int32]float64{}}
	var onReference int32
	for from := range words {
		for i := range random.IntN(4) + 1 {
			a := Arc{From: from, To: min(words, from+1+random.Int32N(3)), Label: 3 + random.Int32N(labels-3), Score: spread * random.NormFloat64()}
			if a.Reference = random.IntN(3) == 0; from == onReference {
				a.Reference, onReference = true, a.To
			} else if i == 0 {
				continue
			}
			p.Arcs = append(p.Arcs, a)
		}
	}
	var pairs [][2]int32
	for _, n := range random.Perm(labels * labels)[:20] {
		pairs = append(pairs, [2]int32{int32(n / labels), int32(n % labels)})
	}
	p.bigrams = NewBigrams(pairs)
	for i, pair := range pairs {
		p.weights[pair] = 2 * random.NormFloat64()
		p.bigrams.Set(i, p.weights[pair])
	}
	return p
}

// enumerate sums over the paths from a node, one by one.
func (p *puzzle) enumerate(node, label int32, onlyReference bool) (sum float64) {
	if node == p.last {
		return math.Exp(p.weights[[2]int32{label, ngram.End}])
	}
	for _, a := range p.Arcs {
		if a.From == node && (a.Reference || !onlyReference) {
			sum += math.Exp(a.Score+p.weights[[2]int32{label, a.Label}]) * p.enumerate(a.To, a.Label, onlyReference)
		}
	}
	return sum
}

// posteriors are the arcs', by inside-outside on a forest with a node for each arc and an edge for each two that meet.
func (p *puzzle) posteriors(onlyReference bool) (byArc []float64, logTotal float64) {
	var f forest.Forest
	f.AddEdge(none, 0)
	f.AddNode()
	nodes := []Arc{{Label: ngram.Begin}}
	for i, a := range append(p.Arcs[:len(p.Arcs):len(p.Arcs)], Arc{From: p.last, Label: ngram.End, Reference: true}) {
		edges := len(f.Edges)
		for node, before := range nodes {
			if before.To == a.From && (a.Reference || !onlyReference) {
				f.AddEdge(int32(i), a.Score+p.weights[[2]int32{before.Label, a.Label}], int32(node))
			}
		}
		if len(f.Edges) > edges {
			f.AddNode()
			nodes = append(nodes, a)
		}
	}
	byEdge, logTotal := f.Posteriors()
	byArc = make([]float64, len(p.Arcs)+1)
	for edge := 1; edge < len(byEdge); edge++ {
		byArc[f.Edges[edge].Label] += byEdge[edge]
	}
	return byArc, logTotal
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*max(1, math.Abs(b)) }

func TestLossIsThatOfEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		p := newPuzzle(seed, 1+int32(seed%7), 2)
		want := math.Log(p.enumerate(0, ngram.Begin, false) / p.enumerate(0, ngram.Begin, true))
		if got := p.Loss(p.bigrams); !near(got, want, 1e-9) {
			t.Fatalf("seed %d: the loss is %g, want %g", seed, got, want)
		}
	}
}

func TestGradientIsThatOfInsideOutside(t *testing.T) {
	for seed := range uint64(100) {
		p := newPuzzle(seed, 1+int32(seed*seed%255), 1+float64(seed%20)) // far beyond the range of a float64
		all, logAll := p.posteriors(false)
		right, logRight := p.posteriors(true)
		if got := p.Loss(p.bigrams); !near(got, logAll-logRight, 1e-9) {
			t.Fatalf("seed %d: the loss is %g, want %g", seed, got, logAll-logRight)
		}
		for i, a := range p.Arcs {
			if !near(a.Gradient, all[i]-right[i], 1e-7) {
				t.Fatalf("seed %d: arc %d has the gradient %g, want %g", seed, i, a.Gradient, all[i]-right[i])
			}
		}
	}
}
