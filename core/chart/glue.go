package chart

import (
	"math"
	"slices"
)

// glueLabel is the label of a span from the beginning of the sentence.
const glueLabel = math.MaxInt32

// addGoal adds the nodes that start with the sentence's beginning, and so need no
// left margin, and last the goal. It reports whether the input is covered.
func (c *Chart) addGoal() bool {
	last := c.lattice.Last()
	c.linkByEnd()
	c.glued = slices.Grow(c.glued[:0], int(last)+1)[:last+1]
	c.glued[0] = none
	for end := int32(1); end <= last; end++ {
		edges := len(c.edges)
		for node := c.positions[end].items; node != none; node = c.sameEnd[node] {
			span := c.spans[node]
			isPiece := span.Label == c.piece && c.options.Glue
			if span.From == 0 && (isPiece || span.Label == c.goal && (c.options.Glue || end == last)) {
				c.addOwnEdge(Start, node)
			} else if isPiece && c.glued[span.From] != none {
				c.addOwnEdge(Glue, c.glued[span.From], node)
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
	c.addOwnEdge(Finish, c.glued[last])
	c.addNode(Span{0, last, glueLabel})
	return true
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

func (c *Chart) addOwnEdge(kind Kind, tails ...int32) {
	rule := c.ownRule(kind)
	c.Forest.AddEdge(rule, c.glueScores[kind], tails...)
	c.edges = append(c.edges, edge{none, rule + 1})
}
