package train

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/internal/domain"
	"github.com/treeling-mt/treeling/train/tune"
)

const (
	adaptingRounds  = 4
	rehearsals      = 200 // sentences
	phrasesInEach   = 3
	untunedFeatures = "Base" // stands for all that keep their weights
)

// tune sets the weights of the corpus's features, and of length. All others are the base's, which
// were tuned on more and wider text. It returns them, and their BLEU on own.
func (a *adapter) tune(m *model, own []devPair) (weights map[string]float64, bleu float64, err error) {
	lastSet := slices.MaxFunc(own, func(a, b devPair) int { return a.set - b.set }).set
	dev := slices.Concat(own, a.rehearse(m.Grammar, lastSet+1))
	small, err := newTrial(m.cutDownTo(dev))
	if err != nil {
		return nil, 0, err
	}
	tuned := []string{"WordPenalty"}
	for _, feature := range domain.Features {
		tuned = append(tuned, feature.Name)
	}
	problem := newProblem(append(slices.Clone(tuned), untunedFeatures), untunedFeatures, dev, m.To)
	for _, name := range tuned {
		problem.Start = append(problem.Start, m.Weights[name])
	}
	problem.Start = append(problem.Start, 1)
	named := func(values []float64) map[string]float64 {
		weights := maps.Clone(m.Weights)
		for i, name := range tuned {
			weights[name] = values[i]
		}
		return weights
	}
	problem.Decoder = func(values []float64) (func(int) []tune.Candidate, error) {
		translator, err := small.open(named(values))
		if err != nil {
			return nil, err
		}
		names := translator.FeatureNames()
		return func(sentence int) (list []tune.Candidate) {
			for _, c := range translator.Candidates(dev[sentence].Source, candidates) {
				features, rest := make([]float64, 0, len(values)), c.Score
				for i, name := range tuned {
					features = append(features, c.Features[slices.Index(names, name)])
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
	weights = named(result.Weights)
	test, err := small.try(weights, own)
	return weights, test.BLEU, err
}

// rehearse makes a tuning set that stands for the base's own text, which is not at hand: its longer
// source phrases, strung together, and what it makes of them. Weights that forget these lose BLEU.
func (a *adapter) rehearse(g *grammar.Table, set int) (dev []devPair) {
	phrases := domain.SettledPhrases(g, len(a.base.Grammar.Rules))
	if len(phrases) == 0 {
		return nil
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
	return dev
}
