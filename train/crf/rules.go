package crf

import (
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
)

// DeletionFeature counts the rules that write nothing.
const DeletionFeature = "Deletion"

// A word may be dropped if the corpus does that so many times, and in this share of its occurrences.
const (
	leastDeletions     = 5
	leastDeletionShare = 0.05
)

// AddDeletions puts first a rule for each word that is often a tuple with no target, unless it is conserved.
func AddDeletions(t *grammar.Table, c *Corpus, conserved func(word string) bool) {
	dropped, seen := make([]int, len(c.SourceWords)), make([]int, len(c.SourceWords))
	for pair, u := range c.Unfoldings {
		for _, tuple := range u.Tuples {
			word := c.Source[pair][u.Order[tuple.Source.Start]]
			if seen[word]++; tuple.Target.Start == tuple.Target.End {
				dropped[word]++
			}
		}
	}
	var rules []grammar.Rule
	for word, n := range dropped {
		if n >= leastDeletions && float64(n) >= leastDeletionShare*float64(seen[word]) && !conserved(c.SourceWords[word]) {
			rules = append(rules, grammar.Rule{Source: []int32{int32(word)}, Features: []grammar.Feature{{ID: int32(len(t.Features)), Value: 1}}})
		}
	}
	t.Features, t.Rules = append(t.Features, DeletionFeature), append(rules, t.Rules...)
}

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
			minimal[string(appendKey(nil, source, c.Target[pair][tuple.Target.Start:tuple.Target.End]))] = true
		}
	}
	t.Rules = slices.DeleteFunc(t.Rules, func(r grammar.Rule) bool {
		if len(r.Source) == 1 && len(r.Target) > 0 && !covered[r.Source[0]] {
			covered[r.Source[0]] = true
			return false
		}
		return !minimal[string(appendKey(nil, r.Source, r.Target))]
	})
	t.Features = nil
	for i := range t.Rules {
		t.Rules[i].Features = nil
	}
}
