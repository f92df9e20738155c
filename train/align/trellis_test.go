package align

import (
	"math"
	"testing"
)

func TestForwardBackwardAgreesWithEnumeration(t *testing.T) {
	sources, targets, _ := toyText(100)
	text := newText(NewCorpus(sources, targets), defaultStemLength)
	learnt := newCounts(text, true)
	newModel(text, cooccurrences(text)).eachPair(func(int) {},
		func(w *worker, _ int) { w.observe(true) }, func(w *worker) { w.flush(learnt) })
	w := &worker{model: newModel(text, learnt)}
	longJumps := false
	for _, line := range text.pairs {
		w.infer(line)
		for side, words := range w.tokens {
			if len(words) > 6 {
				continue
			}
			longJumps = longJumps || len(w.tokens[1-side]) > reach+1
			w.setTransitions(w.jumpModels[side], w.tokens[1-side])
			through := map[*cell]float64{}
			total := sumPaths(w, side, 0, 0, 1, through)
			for c, weight := range through {
				if math.Abs(weight/total-float64(c.posterior[side])) > 1e-3 {
					t.Fatalf("line %d, link %v: got %v, want %v", line, c.at, c.posterior[side], weight/total)
				}
			}
		}
	}
	if !longJumps {
		t.Error("no pair had room for a jump beyond reach")
	}
}

// sumPaths walks every alignment of the words from j on, and credits each cell with those that use it.
func sumPaths(w *worker, side, j, state int, weight float64, through map[*cell]float64) float64 {
	if j == len(w.tokens[side]) {
		return weight * float64(w.into(w.states)[state])
	}
	word := w.tokens[side][j]
	total := sumPaths(w, side, j+1, state, weight*float64(word.alone), through)
	for _, c := range word.cells {
		to := int(c.at[1-side]) + 1
		step := w.into(to)[state] * w.jumpModels[side].factors[generated][word.stem][bucket(to-state)] * c.emission[side]
		sum := sumPaths(w, side, j+1, to, weight*float64(step), through)
		through[c] += sum
		total += sum
	}
	return total
}
