package search

import (
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
)

// product is the result of a search as a forest.
type product struct {
	forest forest.Forest
	nodes  []int32 // by item: 0 if the goal does not reach it, and later its node
	tails  []int32
}

// Product returns what the last successful Run built, as far as the goal reaches it.
// With bestOnly, that is just the best derivation. It is valid until the next call.
func (s *Search) Product(bestOnly bool) *forest.Forest {
	p := &s.product
	p.forest.Reset()
	goal := s.firstItem[s.forest.Goal()]
	p.nodes = slices.Grow(p.nodes[:0], int(goal)+1)[:goal+1]
	clear(p.nodes)
	next := func(id int32) int32 {
		if bestOnly {
			return none
		}
		return s.hypotheses[id].next
	}

	p.nodes[goal] = 1
	for it, reached := range slices.Backward(p.nodes) {
		for id := s.items[it].best; reached != 0 && id != none; id = next(id) {
			for _, child := range s.childrenOf(id) {
				p.nodes[child] = 1
			}
		}
	}
	for it, reached := range p.nodes {
		if reached == 0 {
			continue
		}
		for id := s.items[it].best; id != none; id = next(id) {
			weight := s.hypotheses[id].score
			p.tails = p.tails[:0]
			for _, child := range s.childrenOf(id) {
				weight -= s.items[child].score
				p.tails = append(p.tails, p.nodes[child])
			}
			p.forest.AddEdge(id, weight, p.tails...)
		}
		p.nodes[it] = p.forest.AddNode()
	}
	return &p.forest
}

func (s *Search) childrenOf(id int32) []int32 {
	h := &s.hypotheses[id]
	return s.children[h.children:][:s.forest.Edges[h.edge].Rank]
}

// Weight is what an edge of the Product adds to a derivation.
func (s *Search) Weight(productEdge int32) float64 { return s.product.forest.Edges[productEdge].Weight }

// Origin returns the edge of the first forest, and the rule, that an edge of the Product was made from.
func (s *Search) Origin(productEdge int32) (edge, rule int32) {
	h := &s.hypotheses[s.product.forest.Edges[productEdge].Label]
	return h.edge, h.rule
}
