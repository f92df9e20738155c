package hiero

import (
	"cmp"
	"iter"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
)

// The features of a textbook grammar, in the order of their values.
var textbookFeatures = []string{
	features[phraseForward].name, features[phraseBackward].name, features[lexicalForward].name, features[lexicalBackward].name,
	features[rulePenalty].name, "Count", labelFeatures[ruleGivenLabel].name, "Unlabel",
}

// Tables spells out the rules some thousands at a time, as they would not fit in memory at once. Those
// of one source side come together, the most frequent first. Tables share their lists of names.
func (t *Textbook) Tables() iter.Seq[*grammar.Table] {
	const batch = 1 << 14
	return func(yield func(*grammar.Table) bool) {
		slices.SortFunc(t.entries, func(a, b entry) int {
			if a.source != b.source {
				return int(a.source - b.source)
			}
			return cmp.Or(cmp.Compare(b.count, a.count), a.first-b.first)
		})
		names := t.names()
		for entries := range slices.Chunk(t.entries, batch) {
			table := names
			table.Rules = make([]grammar.Rule, len(entries))
			for i := range entries {
				table.Rules[i] = t.spell(&entries[i])
			}
			if !yield(&table) {
				return
			}
		}
	}
}

// Unlabelling returns for each label A the rule X → ⟨A, A⟩, by which glue rules, which join only X, can join any.
func (t *Textbook) Unlabelling() *grammar.Table {
	table := t.names()
	table.Rules = UnlabellingRules(len(t.labels), len(textbookFeatures)-1)
	return &table
}

// UnlabellingRules returns X → ⟨L, L⟩ for each of so many labels but the first, which is X. A feature counts them.
func UnlabellingRules(labels, feature int) (rules []grammar.Rule) {
	for label := 1; label < labels; label++ {
		rules = append(rules, grammar.Rule{
			Source: []int32{grammar.Gap(int32(label))}, Target: []forest.Symbol{forest.Child(0, 0)},
			Features: []grammar.Feature{{ID: int32(feature), Value: 1}},
		})
	}
	return rules
}

func (t *Textbook) names() grammar.Table {
	table := grammar.Table{SourceWords: t.corpus.SourceWords, TargetWords: t.corpus.TargetWords, Features: textbookFeatures}
	for _, l := range t.labels {
		table.Labels = append(table.Labels, t.labeller.name(l))
	}
	return table
}

func (t *Textbook) spell(e *entry) grammar.Rule {
	s, whole, gaps := &t.sentences[e.sentence], t.boxes[e.first], t.boxes[e.first+1:][:e.rank]
	if len(gaps) > 0 {
		t.loadLabels(int(e.sentence))
	}
	rule := grammar.Rule{
		Label: e.label, Source: make([]int32, 0, whole.source.len()),
		Target: make([]forest.Symbol, 0, whole.target.len()), Links: make([]int8, 0, whole.target.len()),
	}
	var symbolAt [MaxWords]int8
	sourceSymbols(whole, gaps, func(i uint8, gap int) {
		symbol := s.source[i]
		if gap >= 0 {
			symbol = grammar.Gap(t.labelOf(gaps[gap]))
		}
		symbolAt[i], rule.Source = int8(len(rule.Source)), append(rule.Source, symbol)
	})
	targetSymbols(whole, gaps, func(j uint8, gap int) {
		symbol, link := forest.Symbol(s.target[j]), int8(grammar.NoLink)
		if gap >= 0 {
			symbol = forest.Child(gap, 0)
		} else if i, ok := t.lexicon.likeliestLink(s, whole.source, j); ok {
			link = symbolAt[i]
		}
		rule.Target, rule.Links = append(rule.Target, symbol), append(rule.Links, link)
	})
	values := []float64{
		log(float32(e.count / t.sources.counts[e.source])), log(float32(e.count / t.targets.counts[e.target])),
		float64(e.lexicalForward), float64(e.lexicalBackward), 1, e.count, 0,
	}
	if t.corpus.Spans != nil {
		values[len(values)-1] = log(float32(e.count / t.labelCounts[e.label]))
	}
	rule.Features = appendValues(make([]grammar.Feature, 0, len(values)), 0, values)
	return rule
}
