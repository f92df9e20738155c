package pack

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
)

// bestRules returns a table, and its scores, with no more than limit rules for a source side.
func bestRules(t *grammar.Table, scores []float32, limit int) (*grammar.Table, []float32) {
	order := make([]int, len(t.Rules))
	for i := range order {
		order[i] = i
	}
	bySource := func(a, b int) int { return slices.Compare(t.Rules[a].Source, t.Rules[b].Source) }
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(bySource(a, b), cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	best, kept := *t, []float32(nil)
	best.Rules = nil
	for i, rule := range order {
		if i < limit || bySource(order[i-limit], rule) != 0 {
			best.Rules, kept = append(best.Rules, t.Rules[rule]), append(kept, scores[rule])
		}
	}
	return &best, kept
}
