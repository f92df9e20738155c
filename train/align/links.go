package align

// The agreed posteriors that make a link.
const (
	minProduct = 0.1 // of the two directions, for a link that stands alone
	minSum     = 0.8 // of the two directions, for a link that extends another
)

// links symmetrises the two directions. It takes the links that both believe
// in, and then joins each unlinked word to its neighbour's translation if one
// direction is sure of it.
func (w *worker) links() []Link {
	for k := range w.cells {
		if c := &w.cells[k]; c.agreed[source]*c.agreed[target] > minProduct {
			w.choose(c)
		}
	}
	for grown := true; grown; {
		grown = false
		for k := range w.cells {
			c := &w.cells[k]
			if c.agreed[source]+c.agreed[target] > minSum && (w.extends(c, source) || w.extends(c, target)) {
				w.choose(c)
				grown = true
			}
		}
	}
	links := make([]Link, 0, max(len(w.tokens[source]), len(w.tokens[target])))
	for _, c := range w.cells {
		if c.chosen {
			links = append(links, Link{c.at[source], c.at[target]})
		}
	}
	return links
}

func (w *worker) choose(c *cell) {
	c.chosen = true
	w.tokens[source][c.at[source]].linked, w.tokens[target][c.at[target]].linked = true, true
}

// extends says whether c's word on one side has no link, but lies next to one
// that is linked to c's other word.
func (w *worker) extends(c *cell, side int) bool {
	if w.tokens[side][c.at[side]].linked {
		return false
	}
	for _, other := range w.tokens[1-side][c.at[1-side]].cells {
		if other.chosen && (other.at[side] == c.at[side]+1 || other.at[side]+1 == c.at[side]) {
			return true
		}
	}
	return false
}
