package chart

import (
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
)

// indexSwaps lists the lattice's swaps by their starts, and notes which runs of pieces they need.
func (c *Chart) indexSwaps() {
	swaps := c.lattice.Swaps
	c.nextSwap = slices.Grow(c.nextSwap[:0], len(swaps))[:len(swaps)]
	for i, swap := range swaps {
		if c.sameZone(swap.From, swap.Mid) && c.sameZone(swap.Mid, swap.To) {
			from, mid := &c.positions[swap.From], &c.positions[swap.Mid]
			c.nextSwap[i], from.firstSwap = from.firstSwap, 1+int32(i)
			from.swapEnd = max(from.swapEnd, swap.To)
			from.runEnd, mid.runEnd = max(from.runEnd, swap.Mid), max(mid.runEnd, swap.To)
		}
	}
}

// matchSwaps makes an item of each swap over a span, as of a rule with two gaps.
func (c *Chart) matchSwaps(start, end int32) {
	for next := c.positions[start].firstSwap; next != 0; next = c.nextSwap[next-1] {
		swap := &c.lattice.Swaps[next-1]
		if swap.To != end {
			continue
		}
		if left, right := c.runOver(start, swap.Mid), c.runOver(swap.Mid, end); left != none && right != none {
			rule, weight := c.swapRule(next-1), c.scorer.Weigh(swap.Features(c.lattice))
			c.items = append(c.items, item{previous: none, last: ^left})
			c.addItem(end, item{prefix: grammar.Prefix{FirstRule: rule, EndRule: rule + 1}, weight: weight, previous: int32(len(c.items) - 1), last: ^right})
		}
	}
}

// addRun makes the node for a span as a sequence of pieces, if a swap needs it and it can have more than one.
func (c *Chart) addRun(start, end int32) {
	if end > c.positions[start].runEnd {
		return
	}
	edges := len(c.edges)
	for mid := start + 1; mid < end; mid++ {
		if left, right := c.runOver(start, mid), c.nodeOver(mid, end, c.piece); left != none && right != none {
			c.addOwnEdge(Glue, 0, left, right)
		}
	}
	if len(c.edges) == edges {
		return
	}
	c.positions[start].endNode = c.Forest.Nodes()
	if whole := c.nodeOver(start, end, c.piece); whole != none {
		c.addOwnEdge(Run, 0, whole)
	}
	c.addNode(Span{start, end, runLabel})
}

// runOver returns the node of all sequences of pieces over a span, or none.
func (c *Chart) runOver(from, to int32) int32 {
	if run := c.nodeOver(from, to, runLabel); run != none {
		return run
	}
	return c.nodeOver(from, to, c.piece)
}

func (c *Chart) nodeOver(from, to, label int32) int32 {
	for node := c.positions[from].firstNode; node < c.positions[from].endNode && c.spans[node].To <= to; node++ {
		if c.spans[node].To == to && c.spans[node].Label == label {
			return node
		}
	}
	return none
}
