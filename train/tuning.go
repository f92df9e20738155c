package train

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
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

// BLEU barely minds a word that is left untranslated, but readers do. So the cost of
// copying an ordinary word that has a rule is not tuned, and is given back to the
// copies that the Translator marks with a feature of their own.
const (
	passThrough     = "PassThrough"
	passThroughCost = 8
	markedCopyCost  = 2.5 // where tuning starts
	copyPrefix      = "Copy"
)

func startingWeights(o Options) map[string]float64 {
	weights := core.PassThroughWeights()
	for name := range weights {
		if strings.HasPrefix(name, copyPrefix) {
			weights[name] += passThroughCost - markedCopyCost
		}
	}
	maps.Copy(weights, hiero.Weights())
	maps.Copy(weights, map[string]float64{
		languageModel: 0.55, languageModel + "_OOV": -1.5, "WordPenalty": -1.1, "Glue": -0.2, passThrough: -passThroughCost,
	})
	if o.InvertedGlue {
		weights[decoder.InvertedGlue] = -1
	}
	return weights
}

// offset is what a feature's weight in the model has over its weight in the tuner.
func offset(feature string) float64 {
	switch {
	case feature == passThrough:
		return -passThroughCost
	case strings.HasPrefix(feature, copyPrefix):
		return passThroughCost
	}
	return 0
}

// Tokeniser returns what the BLEU of a language counts: words, or characters if it is written without spaces.
func Tokeniser(language string) metrics.Tokeniser {
	if text.IsUnspaced(language) {
		return metrics.Characters
	}
	return metrics.Tokenise13a
}

// tune sets the weights that translate dev best, and returns their BLEU on it.
func (m *model) tune(dev []devPair, rounds int, p progress.Reporter) (bleu float64, err error) {
	small := m.Model
	small.Grammar = matching(m.Grammar, m.From, dev, m.Extras[tuple.RulesBlob] != nil)
	translator, err := open(small)
	if err != nil {
		return 0, err
	}
	names := translator.FeatureNames()
	untuned := slices.Index(names, passThrough)
	named := func(weights []float64) map[string]float64 {
		byName := map[string]float64{}
		for i, name := range names {
			byName[name] = weights[i] + offset(name)
		}
		for name, leader := range m.ties {
			byName[name] = byName[leader]
		}
		return byName
	}
	problem := tune.Problem{Features: names, Anchor: cmp.Or(m.anchor, languageModel), Tokenise: Tokeniser(m.To)}
	for _, name := range names {
		problem.Start = append(problem.Start, m.Weights[name]-offset(name))
	}
	for _, pair := range dev {
		problem.References, problem.Sets = append(problem.References, pair.Target), append(problem.Sets, pair.set)
	}
	problem.Decoder = func(weights []float64) (func(int) []tune.Candidate, error) {
		var err error
		if next := named(weights); !maps.Equal(next, small.Weights) {
			small.Weights = next
			translator, err = open(small)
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

func open(m pack.Model) (*core.Translator, error) {
	blobs, err := pack.Blobs(m, pack.Options{Features: true})
	if err != nil {
		return nil, err
	}
	return core.Open(reader(blobs))
}

func reader(blobs map[string][]byte) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if data, ok := blobs[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
}

// matching leaves out rules that cannot apply to dev, because every round packs the
// grammar again. Those of one word stay: an unknown word may be read as any of them.
// If sentences are reordered, any two words that are near may be neighbours.
func matching(t *grammar.Table, language string, dev []devPair, reordered bool) *grammar.Table {
	type neighbours [2]string // the first is empty for any word or none
	seen := map[neighbours]bool{}
	tokenizer := text.NewTokenizer(language)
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
	return &kept
}
