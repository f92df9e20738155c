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

const (
	// dissent is the weight that a link keeps when the other direction rejects it,
	// as it must when two words translate one.
	dissent          = 0.02
	neighbourSupport = 0.1
)

// agree weighs each word's choices by what the other direction thinks of them.
func (w *worker) agree(side int) {
	w.gatherSupport(side)
	for j := range w.tokens[side] {
		t := &w.tokens[side][j]
		var own, other, sum float32
		for _, c := range t.cells {
			own += c.posterior[side]
			other += c.posterior[1-side]
			c.agreed[side] = c.posterior[side] * (dissent + c.agreed[side])
			sum += c.agreed[side]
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

// gatherSupport sets each cell's agreed value to the other direction's belief in
// it. That direction can give "del" only one of "of the", so a link to the next
// word counts too.
func (w *worker) gatherSupport(side int) {
	for i := range w.tokens[1-side] {
		var previous *cell
		for _, c := range w.tokens[1-side][i].cells {
			c.agreed[side] = c.posterior[1-side]
			if previous != nil && previous.at[side]+1 == c.at[side] {
				c.agreed[side] += neighbourSupport * previous.posterior[1-side]
				previous.agreed[side] += neighbourSupport * c.posterior[1-side]
			}
			previous = c
		}
	}
}
