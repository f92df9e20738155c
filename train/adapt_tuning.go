package train

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/tune"
)

var (
	adaptingRounds  = 4
	rehearsals      = 200
	phrasesInEach   = 3
	untunedFeatures = "Base" // stands for all that keep their weights
)

// tune sets the weights of the corpus's features, and of length. All others are the base's, which
// were tuned on more and wider text. It returns the BLEU of the tuning pairs and rehearsals together.
func (a *adapter) tune(m *model, dev []devPair) (weights map[string]float64, bleu float64, err error) {
	general, err := a.rehearse(1 + slices.MaxFunc(dev, func(a, b devPair) int { return a.set - b.set }).set)
	if err != nil {
		return nil, 0, err
	}
	dev = slices.Concat(dev, general)
	small := m.Model
	small.Grammar = matching(m.Grammar, m.From, dev)
	tuned := []string{"WordPenalty"}
	for _, feature := range domainFeatures {
		tuned = append(tuned, feature.name)
	}
	problem := tune.Problem{Features: append(slices.Clone(tuned), untunedFeatures), Anchor: untunedFeatures}
	for _, name := range tuned {
		problem.Start = append(problem.Start, m.Weights[name])
	}
	problem.Start = append(problem.Start, 1)
	for _, pair := range dev {
		problem.References, problem.Sets = append(problem.References, pair.Target), append(problem.Sets, pair.set)
	}
	named := func(values []float64) map[string]float64 {
		weights := maps.Clone(m.Weights)
		for i, name := range tuned {
			weights[name] = values[i]
		}
		return weights
	}
	problem.Decoder = func(values []float64) (func(int) []tune.Candidate, error) {
		small.Weights = named(values)
		translator, err := open(small)
		if err != nil {
			return nil, err
		}
		index := indexOf(translator.FeatureNames())
		return func(sentence int) (list []tune.Candidate) {
			for _, c := range translator.Candidates(dev[sentence].Source, candidates) {
				features, rest := make([]float64, 0, len(values)), c.Score
				for i, name := range tuned {
					features = append(features, c.Features[index[name]])
					rest -= float64(values[i] * features[i])
				}
				list = append(list, tune.Candidate{Text: c.Text, Features: append(features, rest)})
			}
			return list
		}, nil
	}
	result, err := tune.Run(problem, tune.Options{Iterations: adaptingRounds}, a.Progress)
	if err != nil {
		return nil, 0, err
	}
	return named(result.Weights), result.BLEU, nil
}

// rehearse makes a tuning set that stands for the base's own text, which is not at hand: its longer
// source phrases, strung together, and what it makes of them. Weights that forget these lose BLEU.
func (a *adapter) rehearse(set int) (dev []devPair, err error) {
	g := a.base.Grammar
	var phrases []string
	for _, rule := range g.Rules {
		if len(rule.Source) < 3 || slices.ContainsFunc(rule.Source, func(word int32) bool { return word < 0 || text.Conserved(g.SourceWords[word]) }) {
			continue
		}
		var words []string
		for _, word := range rule.Source {
			words = append(words, g.SourceWords[word])
		}
		phrases = append(phrases, strings.Join(words, " "))
	}
	if phrases = slices.Compact(phrases); len(phrases) == 0 {
		return nil, nil
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range rehearsals {
		var chosen []string
		for range phrasesInEach {
			chosen = append(chosen, phrases[random.IntN(len(phrases))])
		}
		pair := corpus.Pair{Source: strings.Join(chosen, " ")}
		if list := a.translator.Candidates(pair.Source, 1); len(list) > 0 {
			pair.Target = list[0].Text
		}
		dev = append(dev, devPair{Pair: pair, set: set})
	}
	return dev, nil
}
