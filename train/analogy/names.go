package analogy

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
)

// KeepNames deletes the rules that change or lose a given name which most rules keep, and returns
// the keys of those names. The rules that are left may read them, and so translate what stands around them.
func KeepNames(t *grammar.Table) (names []string) {
	given := map[string]bool{}
	for name := range text.GivenNames() {
		given[strings.ToLower(name)] = true
	}
	isGiven, lead := make([]bool, len(t.SourceWords)), make([]int, len(t.SourceWords))
	for word, key := range t.SourceWords {
		isGiven[word] = given[key]
	}
	for i := range t.Rules {
		for _, word := range t.Rules[i].Source {
			if word < 0 || !isGiven[word] {
				continue
			}
			if lead[word]--; keeps(t, &t.Rules[i], word) {
				lead[word] += 2
			}
		}
	}
	t.Rules = slices.DeleteFunc(t.Rules, func(r grammar.Rule) bool {
		return slices.ContainsFunc(r.Source, func(word int32) bool { return word >= 0 && lead[word] > 0 && !keeps(t, &r, word) })
	})
	for word, key := range t.SourceWords {
		if lead[word] > 0 {
			names = append(names, key)
		}
	}
	slices.Sort(names)
	return names
}

// keeps reports whether a rule writes a word as often as it reads it.
func keeps(t *grammar.Table, r *grammar.Rule, word int32) bool {
	missing := 0
	for _, symbol := range r.Source {
		if symbol == word {
			missing++
		}
	}
	for _, symbol := range r.Target {
		if symbol.IsWord() && strings.EqualFold(t.TargetWords[symbol], t.SourceWords[word]) {
			missing--
		}
	}
	return missing == 0
}
