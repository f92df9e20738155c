package pack

import (
	"maps"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/search"
)

// Folded is the only feature of an unpacked rule: the weighted sum of those that it was packed with.
const Folded = "Folded"

// Unpack returns a Model that packs into one with the same translations.
func Unpack(packed *decoder.Model) Model {
	g := packed.Grammar
	m := Model{From: packed.From, To: packed.To, Grammar: g.Table(), Weights: packed.NamedWeights(), Extras: maps.Clone(packed.Extras), Conventions: packed.Conventions}
	m.Grammar.Features, m.Weights[Folded] = []string{Folded}, 1
	for i := range m.Grammar.Rules {
		rule := &m.Grammar.Rules[i]
		outputs := packed.Outputs(func(stream int) []forest.Symbol { return rule.Output(stream) })
		rule.Features = []grammar.Feature{{Value: float32(g.Score(int32(i)) - outputs)}}
	}
	for i := range packed.NGrams {
		n := unpackNGrams(&packed.NGrams[i], m.Grammar.TargetWords)
		n.Feature = packed.NGramFeature(i)
		m.NGrams = append(m.NGrams, n)
	}
	return m
}

func unpackNGrams(packed *search.Model, target []string) NGram {
	n, size := NGram{Stream: packed.Stream}, int(packed.NGrams.Words())
	if n.Stream == 0 && packed.Classes.Len() == 0 && size <= len(target) {
		n.Table = packed.NGrams.Table(slices.Clone(target[:size]))
		return n
	}
	// Only the target words have spellings, so this model's go by their numbers.
	words := slices.Clone(ngram.Reserved[:])
	for len(words) < size {
		words = append(words, strconv.Itoa(len(words)))
	}
	if n.Table = packed.NGrams.Table(words); n.Stream == 0 {
		n.Classes = make(map[string]string, len(target))
		for id, word := range target {
			n.Classes[word] = words[packed.Token(int32(id))]
		}
	}
	return n
}
