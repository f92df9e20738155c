package align

// infer weighs the links of a pair in each direction, and then by their agreement.
func (w *worker) infer(line int) {
	w.load(line)
	w.setEmissions()
	w.findCells()
	for side, jumps := range w.jumpModels {
		if jumps == nil {
			w.inferByPosition(side)
		} else {
			w.setTransitions(jumps, w.tokens[1-side])
			w.forwardBackward(jumps, w.tokens[side], side)
		}
	}
	w.agree(source)
	w.agree(target)
}

// inferByPosition is IBM Model 2: each word chooses its link on its own.
func (w *worker) inferByPosition(side int) {
	length, others := len(w.tokens[side]), len(w.tokens[1-side])
	for j := range w.tokens[side] {
		t := &w.tokens[side][j]
		sum := t.alone * float32(others)
		for _, c := range t.cells {
			c.posterior[side] = c.emission[side] * nearness(centre(j, length), centre(int(c.at[1-side]), others))
			sum += c.posterior[side]
		}
		for _, c := range t.cells {
			c.posterior[side] /= sum
		}
	}
}

// dissent is the weight that a link keeps when the other direction rejects it,
// as it must when two words translate one.
const dissent = 0.02

const neighbourSupport = 0.1

// agree weighs each word's choices by what the other direction thinks of them.
func (w *worker) agree(side int) {
	for j := range w.tokens[side] {
		t := &w.tokens[side][j]
		var own, other, sum float32
		for _, c := range t.cells {
			own += c.posterior[side]
			other += c.posterior[1-side]
			c.agreed[side] = 0
			if c.posterior[side] > negligible {
				c.agreed[side] = c.posterior[side] * (dissent + w.support(c, side))
				sum += c.agreed[side]
			}
		}
		unlinked := max(negligible, 1-own) * (dissent + max(0, 1-other))
		scale := 1 / (sum + unlinked)
		t.unlinked = unlinked * scale
		likeliest := t.unlinked
		for _, c := range t.cells {
			if c.agreed[side] *= scale; c.agreed[side] > likeliest {
				t.best, likeliest = c, c.agreed[side]
			}
		}
	}
}

// support is the other direction's belief in a link. That direction can give
// "del" only one of "of the", so a link to the next word counts for a little.
func (w *worker) support(c *cell, side int) float32 {
	sum := c.posterior[1-side]
	for _, rival := range w.tokens[1-side][c.at[1-side]].cells {
		if adjacent(c.at[side], rival.at[side]) {
			sum += neighbourSupport * rival.posterior[1-side]
		}
	}
	return sum
}
