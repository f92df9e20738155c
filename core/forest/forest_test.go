package forest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomForest(r *rand.Rand) *Forest {
	var f Forest
	for node := range int32(1 + r.IntN(4)) {
		for range 1 + r.IntN(3) {
			var tails []int32
			for range min(int(node), r.IntN(4), 5-int(node)) {
				tails = append(tails, r.Int32N(node))
			}
			f.AddEdge(0, r.NormFloat64(), tails...)
		}
		f.AddNode()
	}
	return &f
}

type enumerated struct {
	weight float64
	nodes  []int32
}

func enumerate(f *Forest, node int32) (all []enumerated) {
	for edge, end := f.Incoming(node); edge < end; edge++ {
		partial := []enumerated{{f.Edges[edge].Weight, []int32{node}}}
		for _, tail := range f.Tails(&f.Edges[edge]) {
			var longer []enumerated
			for _, below := range enumerate(f, tail) {
				for _, p := range partial {
					longer = append(longer, enumerated{p.weight + below.weight, slices.Concat(p.nodes, below.nodes)})
				}
			}
			partial = longer
		}
		all = append(all, partial...)
	}
	return all
}

func TestInsideTimesOutsideWeighsTheUsesOfANode(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		f := randomForest(r)
		for _, s := range []Semiring{Viterbi, Log} {
			want := slices.Repeat([]float64{impossible}, int(f.Nodes()))
			for _, d := range enumerate(f, f.Goal()) {
				for _, node := range d.nodes {
					want[node] = s.plus(want[node], d.weight)
				}
			}
			inside := f.Inside(s, nil)
			for node, outside := range f.Outside(s, inside, impossible, nil) {
				if got := inside[node] + outside; got != want[node] && !(math.Abs(got-want[node]) < 1e-9) {
					t.Fatalf("node %d weighs %f, want %f", node, got, want[node])
				}
			}
		}
	}
}

func TestKBestListsEveryDerivationOnceAndInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var k KBest
	for range 200 {
		f := randomForest(r)
		var want []float64
		for _, d := range enumerate(f, f.Goal()) {
			want = append(want, d.weight)
		}
		slices.Sort(want)
		k.Reset(f)
		seen := map[string]bool{}
		for _, weight := range slices.Backward(want) {
			d, got, ok := k.Next(nil)
			var sum float64
			for _, step := range d {
				sum += f.Edges[step.Edge].Weight
			}
			if !ok || math.Abs(got-weight) > 1e-9 || math.Abs(sum-weight) > 1e-9 || seen[fmt.Sprint(d)] {
				t.Fatalf("derivation %d is %v of weight %f, want a new one of weight %f", len(seen), d, got, weight)
			}
			seen[fmt.Sprint(d)] = true
		}
		if _, _, ok := k.Next(nil); ok {
			t.Fatal("more derivations than there are")
		}
	}
}
