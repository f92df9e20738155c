package crf

import (
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/unfold"
)

// KeepMinimal leaves the rules that are a minimal tuple of some pair, and the first for each single word. It takes their features away.
func KeepMinimal(t *grammar.Table, c *Corpus) {
	minimal, covered := map[string]bool{}, map[int32]bool{}
	var source []int32
	for pair, u := range c.Unfoldings {
		for _, tuple := range u.Tuples {
			source = source[:0]
			for _, position := range u.Order[tuple.Source.Start:tuple.Source.End] {
				source = append(source, c.Source[pair][position])
			}
			minimal[string(unfold.AppendKey(nil, source, c.Target[pair][tuple.Target.Start:tuple.Target.End]))] = true
		}
	}
	t.Rules = slices.DeleteFunc(t.Rules, func(r grammar.Rule) bool {
		if len(r.Source) == 1 && len(r.Target) > 0 && !covered[r.Source[0]] {
			covered[r.Source[0]] = true
			return false
		}
		return !minimal[string(unfold.AppendKey(nil, r.Source, r.Target))]
	})
	t.Features = nil
	for i := range t.Rules {
		t.Rules[i].Features = nil
	}
}
