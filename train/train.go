// Package train makes a translation model from parallel text. It reads no files:
// pairs go in and blobs come out, the same bytes on any number of processors.
//
// The algorithms are in the packages below this one, which only puts them in order. Its files follow that order:
//
//	train.go     the whole of [Train]
//	dataset*.go  pairs become numbered words, with their links, weights, tags and trees
//	kind*.go     each [Kind] learns its rules from a dataset
//	model*.go    rules get the parts that all kinds share, and are cut to the size
//	tuning*.go   the weights are set on held-out pairs
//	adapt*.go    [Adapt] starts from a model instead of from nothing
//
// docs/training.md describes the method.
package train

import (
	"cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
)

// Train makes a model of any kind.
func Train(corpora []corpus.Corpus, o Options) (*Result, error) {
	e, err := NewExperiment(corpora, o)
	if err != nil {
		return nil, err
	}
	return e.Train(o)
}

// Hiero is Train for a hierarchical phrase-based model.
func Hiero(corpora []corpus.Corpus, o Options) (*Result, error) {
	o.Kind = "hiero"
	return Train(corpora, o)
}

// An Experiment is an aligned corpus, from which several models can be trained for comparison.
type Experiment struct {
	data *dataset
	dev  []devPair
}

// NewExperiment tokenises and aligns corpora, as Train does first.
func NewExperiment(corpora []corpus.Corpus, o Options) (*Experiment, error) {
	o.MaxSize = cmp.Or(o.MaxSize, DefaultSize)
	if err := o.Kind.Check(); err != nil {
		return nil, err
	}
	dev, err := devPairs(o.Dev)
	if err != nil {
		return nil, err
	}
	data := tokenise(sorted(corpora), o)
	if err := data.checkNotEmpty(); err != nil {
		return nil, err
	}
	if err := o.Kind.accepts(data, o); err != nil {
		return nil, err
	}
	if !data.fitsMemory(o) { // whose links must count the words as they are written
		data.splitCompounds(o.From)
	}
	data.addText(o)
	data.links = align.Align(data.Corpus, align.Options{}, o.Progress)
	return &Experiment{data, dev}, nil
}

// Train makes a model. Its options may differ from those of NewExperiment in the kind, and in what only kinds read.
func (e *Experiment) Train(o Options) (*Result, error) {
	o.MaxSize = cmp.Or(o.MaxSize, DefaultSize)
	if err := o.Kind.accepts(e.data, o); err != nil {
		return nil, err
	}
	seen, dev, test := e.divide(o)
	if o.Best && len(dev) == 0 {
		return nil, errTooLittleForBest
	}
	e.data.weigh(o)
	estimate := o.Kind.recipe().estimate
	m, err := estimate(seen, o)
	if err != nil {
		return nil, err
	}
	result := &Result{Skipped: e.data.skipped, TunedOn: len(dev)}
	if len(dev) > 0 {
		if result.BLEU, err = m.tune(dev, cmp.Or(o.TuningRounds, tuningRounds), o.Progress); err != nil {
			return nil, err
		}
	}
	if len(test) > 0 {
		small, err := newTrial(m.cutDownTo(test))
		if err != nil {
			return nil, err
		}
		if result.Test, err = small.try(m.Weights, test); err != nil {
			return nil, err
		}
	}

	// A small corpus cannot spare what was held out: keep the weights, and learn from all of it.
	best := bestTuning{dev: dev, bleu: result.BLEU}
	if len(test) > 0 || len(seen.Source) < len(e.data.Source)*49/50 {
		if err = best.tuneEarly(m, seen, o); err != nil {
			return nil, err
		}
		weights := m.Weights
		if m, err = estimate(e.data, o); err != nil {
			return nil, err
		}
		seen, m.Weights = e.data, weights
	}

	result.Remembered = m.remember(e.data, o)
	if result.Blobs, result.Size, err = m.finish(o); err != nil {
		return nil, err
	}
	if o.Best {
		if result.Blobs[core.BestBlob], err = best.learn(result.Blobs, seen, o); err != nil {
			return nil, err
		}
		result.BestBLEU = best.bleu
	}
	result.Pairs, result.Rules, result.NGrams = len(seen.Source), len(m.Grammar.Rules), m.ngrams()
	result.Features, result.CRF = m.features, m.field
	return result, nil
}

// divide returns the pairs to learn from, to tune on and to test on. Given a tuning set, it holds nothing out.
func (e *Experiment) divide(o Options) (seen *dataset, dev, test []devPair) {
	if len(e.dev) > 0 {
		return e.data, e.dev, nil
	}
	if dev, seen = e.data.holdOut(); len(e.data.Source) <= mostTested {
		test, seen = seen.holdOutTest(o)
	}
	return seen, dev, test
}
