package domain

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
)

// termStrangeness is the value of the feature strange from which a rule is taken to hold a term.
const termStrangeness = 0.5

// SettledPhrases returns the longer source phrases among the base's rules, which lead a merged grammar.
// Those with a term that the corpus translates otherwise are left out: they are meant to change.
func SettledPhrases(g *grammar.Table, baseRules int) (phrases []string) {
	notWord := func(symbol int32) bool { return symbol < 0 || text.Conserved(g.SourceWords[symbol]) }
	changedTerm := func(f grammar.Feature) bool { return f.ID == 1+strange && f.Value > termStrangeness }
	for _, rule := range g.Rules[:baseRules] {
		if len(rule.Source) < 3 || slices.ContainsFunc(rule.Source, notWord) || slices.ContainsFunc(rule.Features, changedTerm) {
			continue
		}
		var words []string
		for _, word := range rule.Source {
			words = append(words, g.SourceWords[word])
		}
		phrases = append(phrases, strings.Join(words, " "))
	}
	return slices.Compact(phrases)
}
