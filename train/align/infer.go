package align

// infer weighs the links of a pair in each direction, and then by their agreement.
func (w *worker) infer(line int) {
	w.load(line)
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
const renorm = 1.0
const nullAgree = 1.0

// agree weighs each word's choices by what the other direction thinks of them.
func (w *worker) agree(side int) {
	for j := range w.tokens[side] {
		t := &w.tokens[side][j]
		var own, other, sum float32
		for _, c := range t.cells {
			own += c.posterior[side]
			other += c.posterior[1-side]
			c.agreed[side] = c.posterior[side] * (dissent + c.posterior[1-side])
			sum += c.agreed[side]
		}
		unlinked := max(1e-6, 1-own) * (dissent + nullAgree*max(0, 1-other))
		scale := 1 / (renorm*(sum+unlinked) + (1-renorm)*(1+dissent))
		t.unlinked = max(0, 1-sum*scale)
		likeliest := t.unlinked
		for _, c := range t.cells {
			if c.agreed[side] *= scale; c.agreed[side] > likeliest {
				t.best, likeliest = c, c.agreed[side]
			}
		}
	}
}

const threshold = 0.4
const useAgreed = 0.0

// links returns the links that the two directions believe in on average.
func (w *worker) links() []Link {
	links := make([]Link, 0, max(len(w.tokens[source]), len(w.tokens[target])))
	for _, c := range w.cells {
		if useAgreed*(c.agreed[source]+c.agreed[target])+(1-useAgreed)*(c.posterior[source]+c.posterior[target]) > 2*threshold {
			links = append(links, Link{c.at[source], c.at[target]})
		}
	}
	return links
}
