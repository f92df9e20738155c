package train

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/metrics"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/tune"
)

const (
	adaptingRounds  = 4
	rehearsals      = 200 // sentences
	phrasesInEach   = 3
	termStrangeness = 0.5
	untunedFeatures = "Base" // stands for all that keep their weights
)

// tune sets the weights of the corpus's features, and of length. All others are the base's, which
// were tuned on more and wider text. It returns them, and their BLEU on own.
func (a *adapter) tune(m *model, own []devPair) (weights map[string]float64, bleu float64, err error) {
	lastSet := slices.MaxFunc(own, func(a, b devPair) int { return a.set - b.set }).set
	dev := slices.Concat(own, a.rehearse(m.Grammar, lastSet+1))
	small := m.Model
	small.Grammar = matching(m.Grammar, m.From, dev, false)
	tuned := []string{"WordPenalty"}
	for _, feature := range domainFeatures {
		tuned = append(tuned, feature.name)
	}
	problem := tune.Problem{Features: append(slices.Clone(tuned), untunedFeatures), Anchor: untunedFeatures, Tokenise: Tokeniser(m.To)}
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
	small.Weights = named(result.Weights)
	bleu, err = score(small, own)
	return small.Weights, bleu, err
}

// score returns a model's BLEU on some pairs.
func score(m pack.Model, pairs []devPair) (float64, error) {
	translator, err := open(m)
	if err != nil {
		return 0, err
	}
	translations, references := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		if translations[i], err = translator.Translate(pair.Source, core.Options{}); err != nil {
			return 0, err
		}
		references[i] = pair.Target
	}
	return metrics.CorpusStats(translations, references, Tokeniser(m.To)).BLEU(), nil
}

// rehearse makes a tuning set that stands for the base's own text, which is not at hand: its longer
// source phrases, strung together, and what it makes of them. Weights that forget these lose BLEU.
// Phrases with a term that the corpus translates otherwise are left out: those are meant to change.
func (a *adapter) rehearse(g *grammar.Table, set int) (dev []devPair) {
	notWord := func(symbol int32) bool { return symbol < 0 || text.Conserved(g.SourceWords[symbol]) }
	changedTerm := func(f grammar.Feature) bool { return f.ID == 1+strange && f.Value > termStrangeness }
	var phrases []string
	for _, rule := range g.Rules[:len(a.base.Grammar.Rules)] {
		if len(rule.Source) < 3 || slices.ContainsFunc(rule.Source, notWord) || slices.ContainsFunc(rule.Features, changedTerm) {
			continue
		}
		var words []string
		for _, word := range rule.Source {
			words = append(words, g.SourceWords[word])
		}
		phrases = append(phrases, strings.Join(words, " "))
	}
	if phrases = slices.Compact(phrases); len(phrases) == 0 {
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
