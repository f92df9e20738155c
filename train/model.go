package train

import (
	"errors"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/analogy"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/lm"
	"github.com/treeling-mt/treeling/train/pack"
)

const languageModel = "LanguageModel"

// A model is a grammar whose rules are listed worthiest first, and an n-gram
// model with the counts to make it again at another size.
type model struct {
	pack.Model
	features int // for Result.Features
	counts   *lm.Counts
	classes  []int32 // by target word; nil if the corpus is too small for them
	field    *crf.Report

	anchor string            // the feature that keeps its weight in tuning, if not languageModel
	ties   map[string]string // features that are given the weight of another
}

// generalise makes a model of rules, with the parts that reach beyond them: for unknown words, and for word order.
func generalise(rules *grammar.Table, data *dataset, o Options) (*model, error) {
	m, err := withGuesses(rules, o)
	if err == nil {
		m.learnContext(data, o)
	}
	return m, err
}

// withGuesses makes a model of rules and what they teach about unknown words.
func withGuesses(rules *grammar.Table, o Options) (*model, error) {
	if len(rules.Rules) == 0 {
		return nil, errors.New("no rule could be learnt: check that the two sides translate each other line by line")
	}
	m := &model{Model: pack.Model{From: o.From, To: o.To, Grammar: rules, Weights: startingWeights(o), Extras: map[string][]byte{}}}
	m.learnGuesses(o)
	return m, nil
}

// fullGuessSize is the size of model from which the tables for unknown words grow no more.
const fullGuessSize = 4e6

// learnGuesses adds what the grammar teaches about the words that it lacks.
func (m *model) learnGuesses(o Options) {
	advance := o.Progress.Begin("learning word forms", 1)
	names := analogy.KeepNames(m.Grammar)
	table := analogy.Learn(m.Grammar, min(1, float64(o.MaxSize)/fullGuessSize))
	table.Names = names
	m.Extras[guess.BlobName] = table.Pack()
	advance(1)
}

func (m *model) ngrams() (n int) {
	for _, listing := range m.NGrams[0].Table.Orders {
		n += listing.Len()
	}
	return n
}

// A trial is a model that is opened under one set of weights after another.
type trial struct{ packer *pack.Packer }

// newTrial keeps the rules' features apart, as tuning needs them.
func newTrial(m pack.Model) (trial, error) {
	packer, err := pack.NewPacker(m, pack.Options{Features: true})
	return trial{packer}, err
}

func (t trial) open(weights map[string]float64) (*core.Translator, error) {
	blobs, err := t.packer.Blobs(weights)
	if err != nil {
		return nil, err
	}
	return core.Open(folder.InMemory(blobs))
}
