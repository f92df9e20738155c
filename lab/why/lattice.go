package why

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/dot"
)

// drawLattice draws a sentence's reorderings, and returns the words along the path that its derivation took.
func drawLattice(r core.Reorderings, e *core.Explanation, root *core.Step) (graph string, order []string) {
	var spans []core.Span
	eachStep(root, func(step *core.Step) { spans = append(spans, step.Words...) })
	if spans == nil { // It came from the translation memory.
		return "", nil
	}
	arcs := make([]dot.Arc, len(r.Steps))
	for i, step := range r.Steps {
		word := r.Words[step.Word]
		arcs[i] = dot.Arc{From: int(step.From), To: int(step.To), Word: word.Text, Note: word.Tag}
	}
	for _, i := range chosenPath(r, e, readingOrder(r.Words, spans)) {
		arcs[i].Chosen, order = true, append(order, arcs[i].Word)
	}
	return dot.Lattice(arcs), order
}

// readingOrder sorts words by when they were read. One with no letters of its own follows the word before it.
func readingOrder(words []core.TaggedWord, read []core.Span) []int32 {
	order, ranks := make([]int32, len(words)), make([]int, len(words))
	for i, word := range words {
		order[i], ranks[i] = int32(i), slices.Index(read, word.Span)
		if ranks[i] < 0 {
			ranks[i] = slices.IndexFunc(read, func(span core.Span) bool { return span.Start < span.End && holds(word.Span, span) })
		}
		if ranks[i] < 0 && i > 0 {
			ranks[i] = ranks[i-1]
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(ranks[a], ranks[b]) })
	return order
}

// chosenPath returns the steps that read the words in an order. Where several sets of rules give that order,
// the search took the one that the weights favour.
func chosenPath(r core.Reorderings, e *core.Explanation, order []int32) []int {
	weight := func(feature string) float64 {
		if i := slices.Index(e.Features, feature); i >= 0 {
			return e.Weights[i]
		}
		return 0
	}
	odds, count := weight("ReorderOdds"), weight("ReorderCount")
	type path struct {
		steps []int
		score float64
	}
	best := map[int32]path{0: {}}
	for i, step := range r.Steps {
		from, reached := best[step.From]
		if !reached || step.Word != order[len(from.steps)] {
			continue
		}
		longer := path{append(slices.Clone(from.steps), i), from.score}
		if step.Ends {
			longer.score += odds*float64(step.Odds) + count
		}
		if known, ok := best[step.To]; !ok || longer.score > known.score {
			best[step.To] = longer
		}
	}
	return best[r.Steps[len(r.Steps)-1].To].steps
}
