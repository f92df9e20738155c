package hiero

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/internal/parallel"
)

const (
	phraseForward = iota
	phraseBackward
	lexicalForward
	lexicalBackward
	stemBackward
	bound
	looseSource
	cognates
	rulePenalty
	rarity
	logCount
	inserted
	deleted
	oneGap
	twoGaps
	swap
	featureCount
)

// A feature has a name, and the weight that tuning starts from.
type feature struct {
	name   string
	weight float64
}

var features = [featureCount]feature{
	phraseForward:   {"PhraseForward", 0.75},  // log10 p(target side | source side)
	phraseBackward:  {"PhraseBackward", 0.45}, // log10 p(source side | target side)
	lexicalForward:  {"LexicalForward", 0.05}, // the same two, word by word
	lexicalBackward: {"LexicalBackward", 0.08},
	stemBackward:    {"StemBackward", 0.08}, // and stem by stem
	bound:           {"Bound", -0.15},       // how often it has the same neighbour
	looseSource:     {"LooseSource", -0.1},  // it starts or ends with an unaligned word
	cognates:        {"Cognates", 0.4},      // target words that start like a source word
	rulePenalty:     {"RulePenalty", 0.2},
	rarity:          {"Rarity", -0.7},   // 1/n, for a rule that occurs in n sentences
	logCount:        {"LogCount", 0},    // log10 n
	inserted:        {"Inserted", -0.1}, // target words that translate nothing
	deleted:         {"Deleted", 0.1},   // source words that nothing translates
	oneGap:          {"OneGap", -0.3},
	twoGaps:         {"TwoGaps", -0.6},
	swap:            {"Swap", 0}, // two gaps change places
}

// Weights returns weights for the rules' features that tuning can start from.
func Weights() map[string]float64 { return weightsOf(features[:]) }

func weightsOf(features []feature) map[string]float64 {
	weights := map[string]float64{}
	for _, feature := range features {
		weights[feature.name] = feature.weight
	}
	return weights
}

func appendNames(names []string, features []feature) []string {
	for _, feature := range features {
		names = append(names, feature.name)
	}
	return names
}

// appendValues lists the values that are not zero, as those of the features from first on.
func appendValues(list []grammar.Feature, first int, values []float64) []grammar.Feature {
	for i, value := range values {
		if value != 0 {
			list = append(list, grammar.Feature{ID: int32(first + i), Value: float32(value)})
		}
	}
	return list
}

// log is rounded so that the last bit of math.Log10, which differs between processors, does not show.
func log(x float32) float64 { return float64(float32(math.Log10(float64(x)))) }

func (e *extractor) table(rules []rule, targetCounts []float32) *grammar.Table {
	t := &grammar.Table{
		Labels: []string{"X"}, SourceWords: e.corpus.SourceWords, TargetWords: e.corpus.TargetWords,
		Rules: make([]grammar.Rule, len(rules)), Features: appendNames(nil, features[:]),
	}
	for origin := range e.origins {
		t.Features = append(t.Features, "Corpus"+strconv.Itoa(origin+1)) // the rule occurs in it
	}
	parallel.Chunks(len(rules), func(from, to int) {
		for i := from; i < to; i++ {
			r := &rules[i]
			t.Rules[i] = e.spell(&e.sentences[r.sentence], &r.shape)
			t.Rules[i].Features = e.features(r, targetCounts[i])
		}
	})
	return t
}

func (e *extractor) spell(s *sentence, r *shape) (rule grammar.Rule) {
	var symbolAt [MaxWords]int8
	rule.Source = make([]int32, 0, min(r.source.len(), e.MaxSymbols))
	symbols(r.source, r.gaps, func(i uint8, gap int) {
		symbolAt[i] = int8(len(rule.Source))
		if gap >= 0 {
			rule.Source = append(rule.Source, s.phrase(int(i), int(r.gaps[gap].end)).symbol())
		} else {
			rule.Source = append(rule.Source, s.source[i])
		}
	})
	rule.Target = make([]forest.Symbol, 0, min(r.target.len(), e.MaxTargetSymbols))
	s.targetSymbols(r, func(at span, symbol forest.Symbol) {
		link := int8(grammar.NoLink)
		if symbol == forest.Break {
			rule.Label = twoFragments
		} else if symbol.IsWord() {
			if i, ok := e.lexicon.likeliestLink(s, r.source, at.start); ok {
				link = symbolAt[i]
			}
		}
		rule.Target, rule.Links = append(rule.Target, symbol), append(rule.Links, link)
	})
	return rule
}

func (e *extractor) features(r *rule, targetCount float32) []grammar.Feature {
	s := &e.sentences[r.sentence]
	source, target := e.lexicon.score(s, &r.shape)
	sourceStems, _ := e.stems.score(s, &r.shape)
	values := [featureCount]float64{
		phraseForward:   log(r.count / r.sourceCount),
		phraseBackward:  log(r.count / targetCount),
		lexicalForward:  target.logProbability,
		lexicalBackward: source.logProbability,
		stemBackward:    sourceStems.logProbability,
		bound:           r.bound(),
		cognates:        e.cognates(s, &r.shape),
		rulePenalty:     1,
		rarity:          1 / float64(r.sentences),
		logCount:        log(float32(r.sentences)),
		inserted:        float64(target.unexplained),
		deleted:         float64(source.unexplained),
	}
	if s.phrase(int(r.shape.source.start), int(r.shape.source.end)) == nil {
		values[looseSource] = 1
	}
	switch r.shape.rank() {
	case 1:
		values[oneGap] = 1
	case 2:
		values[twoGaps] = 1
		if gaps := s.targetGaps(&r.shape); gaps[1].start < gaps[0].start {
			values[swap] = 1
		}
	}
	list := appendValues(make([]grammar.Feature, 0, featureCount-4+bits.OnesCount16(r.origins)), 0, values[:])
	for origin := range e.origins {
		if r.origins>>origin&1 != 0 {
			list = append(list, grammar.Feature{ID: int32(featureCount + origin), Value: 1})
		}
	}
	return list
}

// countOrigins is the number of corpora that get a feature: none, if there is nothing to tell apart.
func countOrigins(origins []int) int {
	if len(origins) == 0 || slices.Max(origins) == 0 {
		return 0
	}
	return min(slices.Max(origins)+1, originLimit)
}

// cognates counts the target words of a rule that start like one of its source words.
func (e *extractor) cognates(s *sentence, r *shape) (n float64) {
	const letters = 4
	s.targetWords(r, func(j uint8) {
		word, found := e.corpus.TargetWords[s.target[j]], false
		if len(word) < letters {
			return
		}
		symbols(r.source, r.gaps, func(i uint8, gap int) {
			other := e.corpus.SourceWords[s.source[i]]
			found = found || gap < 0 && e.letteredSource[s.source[i]] && strings.EqualFold(word[:letters], other[:min(len(other), letters)])
		})
		if found {
			n++
		}
	})
	return n
}
