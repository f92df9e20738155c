package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/ngram"
)

const streams = 2

// A problem is a random forest whose rules have any rank and write one or two
// fragments to each of two streams, and a model of another order for each stream.
type problem struct {
	forest    forest.Forest
	rules     []toyRule
	ends      []int32 // by edge
	fragments []int   // by node
	tables    [streams]*ngram.Table
	models    []Model
}

type toyRule struct {
	own, score float64
	outputs    [streams][]forest.Symbol
}

func (p *problem) Alternatives(edge int32) int32 { return p.ends[edge] }
func (p *problem) Score(rule int32) float64      { return p.rules[rule].score }
func (p *problem) Output(dst []forest.Symbol, rule int32, stream int) []forest.Symbol {
	return append(dst, p.rules[rule].outputs[stream]...)
}

func newProblem(r *rand.Rand) *problem {
	p := &problem{}
	for stream := range streams {
		p.tables[stream] = toy.NGrams(r, 3, 1+r.IntN(4))
		p.models = append(p.models, Model{NGrams: toy.Open(p.tables[stream]), Weight: 0.1 + r.Float64(), Stream: stream})
	}
	nodes := int32(1 + r.IntN(3))
	for node := range nodes {
		p.fragments = append(p.fragments, 1+r.IntN(2))
		for range 1 + r.IntN(2) {
			var tails []int32
			for range min(int(node), 1) * r.IntN(4-int(node)/2) {
				tails = append(tails, r.Int32N(node))
			}
			first := len(p.rules)
			for range 1 + r.IntN(2) {
				p.rules = append(p.rules, p.newRule(r, tails, p.fragments[node]))
			}
			slices.SortFunc(p.rules[first:], func(a, b toyRule) int { return cmp.Compare(b.score, a.score) })
			p.forest.AddEdge(int32(first), p.rules[first].score, tails...)
			p.ends = append(p.ends, int32(len(p.rules)))
		}
		p.forest.AddNode()
	}
	return p
}

func (p *problem) newRule(r *rand.Rand, tails []int32, fragments int) toyRule {
	own := r.NormFloat64()
	rule := toyRule{own: own, score: own}
	for stream := range streams {
		output := slices.Repeat([]forest.Symbol{forest.Break}, fragments-1)
		for range r.IntN(3) {
			output = append(output, forest.Symbol(toy.FirstWord+r.Int32N(3)))
		}
		for child, tail := range tails {
			for fragment := range p.fragments[tail] {
				output = append(output, forest.Child(child, fragment))
			}
		}
		r.Shuffle(len(output), func(i, j int) { output[i], output[j] = output[j], output[i] })
		rule.outputs[stream] = output
		rule.score += p.models[stream].Estimate(output)
	}
	return rule
}

type derived struct {
	weight    float64
	fragments [streams][][]int32
}

func (p *problem) enumerate(node int32) (all []derived) {
	for edge, end := p.forest.Incoming(node); edge < end; edge++ {
		e := &p.forest.Edges[edge]
		combinations := [][]derived{nil}
		for _, tail := range p.forest.Tails(e) {
			var longer [][]derived
			for _, child := range p.enumerate(tail) {
				for _, c := range combinations {
					longer = append(longer, append(slices.Clone(c), child))
				}
			}
			combinations = longer
		}
		for _, rule := range p.rules[e.Label:p.ends[edge]] {
			for _, children := range combinations {
				all = append(all, rule.apply(children))
			}
		}
	}
	return all
}

func (rule toyRule) apply(children []derived) derived {
	d := derived{weight: rule.own}
	for _, child := range children {
		d.weight += child.weight
	}
	for stream, output := range rule.outputs {
		var words []int32
		for _, symbol := range append(slices.Clone(output), forest.Break) {
			switch {
			case symbol.IsWord():
				words = append(words, int32(symbol))
			case symbol == forest.Break:
				d.fragments[stream], words = append(d.fragments[stream], words), nil
			default:
				child, fragment := symbol.Child()
				words = append(words, children[child].fragments[stream][fragment]...)
			}
		}
	}
	return d
}

// weights lists L · N for every derivation, best first.
func (p *problem) weights() (weights []float64) {
	for _, d := range p.enumerate(p.forest.Goal()) {
		for stream, fragments := range d.fragments {
			for _, words := range fragments {
				d.weight += p.models[stream].Weight * toy.Score(p.tables[stream], words)
			}
		}
		weights = append(weights, d.weight)
	}
	slices.SortFunc(weights, func(a, b float64) int { return cmp.Compare(b, a) })
	return weights
}

func TestProductAgainstEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var k forest.KBest
	for range 300 {
		p := newProblem(r)
		want, s := p.weights(), New(p.models)
		near := func(got float64) func(float64) bool {
			return func(want float64) bool { return math.Abs(got-want) < 1e-4 }
		}

		s.Run(&p.forest, p, Exact)
		k.Reset(s.Product(false))
		for rank, weight := range append(want, impossible) {
			if got := k.Weight(rank); got != weight && !near(got)(weight) {
				t.Fatalf("derivation %d of the exact product weighs %f, want %f", rank, got, weight)
			}
		}

		s.Run(&p.forest, p, NewBeam(1<<30, p.models))
		if k.Reset(s.Product(true)); !near(k.Weight(0))(want[0]) || k.Weight(1) != impossible {
			t.Fatalf("a very wide beam finds %f, want only %f", k.Weight(0), want[0])
		}

		// A narrow beam may miss the best, but what it finds is a derivation with its true weight.
		if !s.Run(&p.forest, p, NewBeam(1+r.IntN(3), p.models)) {
			t.Fatal("a narrow beam finds nothing")
		}
		if k.Reset(s.Product(true)); !slices.ContainsFunc(want, near(k.Weight(0))) {
			t.Fatalf("a narrow beam finds %f, which no derivation weighs", k.Weight(0))
		}
	}
}
