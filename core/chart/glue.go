package chart

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/lattice"
)

// The labels of glued pieces: from the beginning of the sentence, and inside a swap.
const glueLabel, runLabel = math.MaxInt32, math.MaxInt32 - 1

// addGoal adds the nodes that cover the input from its start, and last the goal. It reports whether the input is covered.
// Their outputs start with the sentence's beginning, and so need no left margin, unless a later piece may go before them.
func (c *Chart) addGoal() bool {
	last := c.lattice.Last()
	if c.options.Framed {
		return c.addFramedGoal(last)
	}
	start, finish := Start, Finish
	if c.options.InvertedGlue {
		start, finish = Run, Enclose
	}
	c.linkByEnd()
	c.glued = slices.Grow(c.glued[:0], int(last)+1)[:last+1]
	c.glued[0] = none
	for end := int32(1); end <= last; end++ {
		edges := len(c.edges)
		for node := c.positions[end].items; node != none; node = c.sameEnd[node] {
			span := c.spans[node]
			isPiece := span.Label == c.piece && c.options.Glue
			if span.From == 0 && (isPiece || span.Label == c.goal && (c.options.Glue || end == last)) {
				c.addOwnEdge(start, 0, node)
			} else if isPiece && c.glued[span.From] != none {
				c.addOwnEdge(Glue, c.scorer.Weigh(c.jointAt(span.From)), c.glued[span.From], node)
				if c.options.InvertedGlue && c.canPart(span.From) && c.canPart(end) {
					c.addOwnEdge(Invert, 0, c.glued[span.From], node)
				}
			}
		}
		c.glued[end] = none
		if len(c.edges) > edges {
			c.glued[end] = c.addNode(Span{0, end, glueLabel})
		}
	}
	if c.glued[last] == none {
		return false
	}
	c.addOwnEdge(finish, 0, c.glued[last])
	c.addNode(Span{0, last, glueLabel})
	return true
}

// canPart reports whether inverted glue may part the words on the two sides of a position: not
// inside a zone, nor, where the lattice has joints, inside a name or another unit that has none.
func (c *Chart) canPart(p int32) bool {
	return c.sameZone(0, p) && (len(c.lattice.Joints) == 0 || c.positions[p].joint != 0 || p == c.lattice.Last())
}

// addFramedGoal adds the goal of a grammar that writes the sentence's beginning and end itself.
func (c *Chart) addFramedGoal(last int32) bool {
	whole := c.nodeOver(0, last, c.goal)
	if whole != none {
		c.addOwnEdge(Run, 0, whole)
		c.addNode(Span{0, last, glueLabel})
	}
	return whole != none
}

func (c *Chart) jointAt(p int32) []lattice.Feature {
	if joint := c.positions[p].joint; joint != 0 {
		return c.lattice.Joints[joint-1].Features(c.lattice)
	}
	return nil
}

// linkByEnd lists the nodes that end at each position, in the place of its items.
func (c *Chart) linkByEnd() {
	for p := range c.positions {
		c.positions[p].items = none
	}
	c.sameEnd = c.sameEnd[:0]
	for node, span := range c.spans {
		c.sameEnd = append(c.sameEnd, c.positions[span.To].items)
		c.positions[span.To].items = int32(node)
	}
}

func (c *Chart) addOwnEdge(kind Kind, weight float64, tails ...int32) {
	rule := c.ownRule(kind)
	c.Forest.AddEdge(rule, c.glueScores[kind]+weight, tails...)
	c.edges = append(c.edges, edge{none, rule + 1})
}
