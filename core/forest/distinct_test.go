package forest

import "testing"

// The Thue-Morse word and its complement have the same polynomial hash modulo 2^64.
func TestDistinctTellsApartOutputsWithOneHash(t *testing.T) {
	var f Forest
	for word := range int32(2) {
		f.AddEdge(word, 0)
		f.AddNode()
	}
	for range 12 {
		a, b := f.Goal()-1, f.Goal()
		f.AddEdge(0, 0, a, b)
		f.AddNode()
		f.AddEdge(0, 0, b, a)
		f.AddNode()
	}
	for _, tail := range []int32{f.Goal(), f.Goal(), f.Goal() - 1} {
		f.AddEdge(0, 0, tail)
	}
	f.AddNode()
	var k KBest
	k.Distinct(func(dst []Symbol, edge int32) []Symbol {
		for tail := range int(f.Edges[edge].Rank) {
			dst = append(dst, Child(tail, 0))
		}
		if f.Edges[edge].Rank == 0 {
			dst = append(dst, Symbol(f.Edges[edge].Label))
		}
		return dst
	})
	if k.Reset(&f); k.Weight(1) != 0 || k.Weight(2) != impossible {
		t.Errorf("want two outputs; the second weighs %g and the third %g", k.Weight(1), k.Weight(2))
	}
}
