package train

import (
	"cmp"
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/metrics"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/progress"
	"github.com/treeling-mt/treeling/train/tune"
)

const (
	tuningRounds = 8
	candidates   = 100 // for one sentence in one round
	farthestMove = 20  // words; more than any reordering rule spans
)

func startingWeights(o Options) map[string]float64 {
	weights := core.PassThroughWeights()
	maps.Copy(weights, hiero.Weights())
	maps.Copy(weights, map[string]float64{
		languageModel: 0.55, languageModel + "_OOV": -1.5, "WordPenalty": -1.1, "Glue": -0.2,
	})
	if o.InvertedGlue {
		weights[decoder.InvertedGlue] = -1
	}
	return weights
}

// Tokeniser returns what the BLEU of a language counts: words, or characters if it is written without spaces.
func Tokeniser(language string) metrics.Tokeniser {
	if text.IsUnspaced(language) {
		return metrics.Characters
	}
	return metrics.Tokenise13a
}

// newProblem returns one that still lacks its starting weights and its decoder.
func newProblem(features []string, anchor string, dev []devPair, language string) tune.Problem {
	problem := tune.Problem{Features: features, Anchor: anchor, Tokenise: Tokeniser(language)}
	for _, pair := range dev {
		problem.References, problem.Sets = append(problem.References, pair.Target), append(problem.Sets, pair.set)
	}
	return problem
}

// tune sets the weights that translate dev best, and returns their BLEU on it.
func (m *model) tune(dev []devPair, rounds int, p progress.Reporter) (bleu float64, err error) {
	small, err := newTrial(m.cutDownTo(dev))
	if err != nil {
		return 0, err
	}
	opened := m.Weights
	translator, err := small.open(opened)
	if err != nil {
		return 0, err
	}
	names := translator.FeatureNames()
	fixed, untuned := make([]float64, len(names)), 0
	for i, name := range names {
		var whole bool
		if fixed[i], whole = core.FixedWeight(name); whole {
			untuned = i
		}
	}
	named := func(weights []float64) map[string]float64 {
		byName := map[string]float64{}
		for i, name := range names {
			byName[name] = weights[i] + fixed[i]
		}
		for name, leader := range m.ties {
			byName[name] = byName[leader]
		}
		return byName
	}
	problem := newProblem(names, cmp.Or(m.anchor, languageModel), dev, m.To)
	for i, name := range names {
		problem.Start = append(problem.Start, m.Weights[name]-fixed[i])
	}
	problem.Decoder = func(weights []float64) (func(int) []tune.Candidate, error) {
		var err error
		if next := named(weights); !maps.Equal(next, opened) {
			opened = next
			translator, err = small.open(opened)
		}
		return func(sentence int) (list []tune.Candidate) {
			for _, c := range translator.Candidates(dev[sentence].Source, candidates) {
				c.Features[untuned] = 0
				m.foldTies(names, c.Features)
				list = append(list, tune.Candidate{Text: c.Text, Features: c.Features})
			}
			return list
		}, err
	}
	result, err := tune.Run(problem, tune.Options{Iterations: rounds}, p)
	if err != nil {
		return 0, err
	}
	m.Weights = named(result.Weights)
	return result.BLEU, nil
}

// foldTies moves the values of tied features to those whose weights they have.
func (m *model) foldTies(names []string, values []float64) {
	for i, name := range names {
		if leader, ok := m.ties[name]; ok {
			values[slices.Index(names, leader)] += values[i]
			values[i] = 0
		}
	}
}

// cutDownTo leaves out rules that cannot apply to dev, because every round packs the
// grammar again. Those of one word stay: an unknown word may be read as any of them.
// If sentences are reordered, any two words that are near may be neighbours.
func (m *model) cutDownTo(dev []devPair) pack.Model {
	t, reordered := m.Grammar, m.Extras[tuple.RulesBlob] != nil
	type neighbours [2]string // the first is empty for any word or none
	seen := map[neighbours]bool{}
	tokenizer := text.NewTokenizer(m.From)
	for _, pair := range dev {
		previous, keys := "", tokenizer.SourceWords(nil, pair.Source)
		for i, key := range keys {
			word := string(key)
			seen[neighbours{"", word}], seen[neighbours{previous, word}], previous = true, true, word
			for j := max(0, i-farthestMove); reordered && j < i; j++ {
				seen[neighbours{string(keys[j]), word}], seen[neighbours{word, string(keys[j])}] = true, true
			}
		}
	}
	matches := func(source []int32) bool {
		previous := ""
		for _, symbol := range source {
			word := ""
			if symbol >= 0 {
				if word = t.SourceWords[symbol]; !seen[neighbours{previous, word}] {
					return false
				}
			}
			previous = word
		}
		return true
	}
	kept := *t
	kept.Rules = nil
	for _, rule := range t.Rules {
		if len(rule.Source) == 1 || matches(rule.Source) {
			kept.Rules = append(kept.Rules, rule)
		}
	}
	small := m.Model
	small.Grammar = &kept
	return small
}
