package chart

import "slices"

// check holds the rules [first, end) to the source side that an item matched, the first time that they
// apply. The search trusts them from then on, and opening a grammar need not read them all.
func (c *Chart) check(item, first, end int32) {
	if int(first) >= c.grammar.Len() || c.checked[first>>6]>>(first&63)&1 != 0 {
		return
	}
	var space [8]int
	length, gaps := 0, space[:0]
	for ; item != none; item = c.items[item].previous {
		if length++; c.items[item].last < 0 {
			gaps = append(gaps, c.fragments(^c.items[item].last))
		}
	}
	slices.Reverse(gaps)
	if c.grammar.Fits(first, end, length, gaps) {
		c.checked[first>>6] |= 1 << (first & 63)
	} else {
		c.damaged = true
	}
}

// fragments is how many a node is sure to write. The chart's own rules write one to a piece.
func (c *Chart) fragments(node int32) int {
	if label := c.spans[node].Label; label != c.piece {
		return c.grammar.Fragments(label)
	}
	return 1
}

// Damaged reports whether the last Parse gave up at a rule that the grammar's Fits refuses.
func (c *Chart) Damaged() bool { return c.damaged }
