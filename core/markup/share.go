package markup

import (
	"math"
	"slices"
)

// A move is the best range for a node that ends at or before some cell.
type move struct{ start, end int32 }

// share gives nodes, in their order, the disjoint ranges of cells with the best score in all.
func (l *layout) share(nodes []node, cells Span) {
	const impossible = math.MinInt / 2
	if len(nodes) == 0 {
		return
	}
	width := cells.End - cells.Start + 1
	l.best = slices.Grow(l.best[:0], 3*width)[:3*width]
	l.moves = slices.Grow(l.moves[:0], len(nodes)*width)[:len(nodes)*width]
	// before[j] is the best score of the nodes so far within the first j cells, and sums[j] this node's for those cells.
	before, now, sums := l.best[:width], l.best[width:2*width], l.best[2*width:]
	clear(before)
	for k := range nodes {
		n, moves := &nodes[k], l.moves[k*width:]
		l.sum(sums, n, cells)
		opened, start, best, chosen := impossible, 0, impossible, move{}
		for j := range width {
			if i := j - n.need; i >= 0 {
				score := before[i] - sums[i] - l.cutCost(cells.Start+i, n.source.Start) - l.drift(n, cells.Start+i, cells)
				if score > opened || !n.hasText() {
					opened, start = score, i
				}
				if score := opened + sums[j] - l.cutCost(cells.Start+j, n.source.End); score > best {
					best, chosen = score, move{int32(start), int32(j)}
				}
			}
			now[j], moves[j] = best, chosen
		}
		before, now = now, before
	}
	for k, end := len(nodes)-1, width-1; k >= 0; k-- {
		m := l.moves[k*width+end]
		nodes[k].cells, end = Span{cells.Start + int(m.start), cells.Start + int(m.end)}, int(m.start)
	}
}

func (l *layout) sum(sums []int, n *node, cells Span) {
	sums[0] = 0
	for i, c := range l.cells[cells.Start:cells.End] {
		if n.source.holds(c.source) {
			sums[i+1] = sums[i] + c.weight
		} else {
			sums[i+1] = sums[i] - c.weight*2/3 // a word of its own is worth taking in another's
		}
	}
}

// drift is the cost of starting at a cell. A point gives way to any element.
func (l *layout) drift(n *node, cell int, within Span) int {
	distance := max(cell-n.anchor, n.anchor-cell)
	switch {
	case !n.adrift:
		return 0
	case n.spacer && (cell == within.Start || cell == within.End || l.cells[cell-1].End == l.cells[cell].Start):
		return distance + signWeight
	case n.need == 0:
		return distance
	}
	return distance * driftWeight
}
