// Package train makes a translation model from parallel text. It reads no files:
// pairs go in and blobs come out, the same bytes on any number of processors.
//
// The steps are the packages below it. docs/training.md describes how they fit.
package train

import (
	"cmp"
	"errors"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/progress"
)

// DefaultSize is the usual Options.MaxSize.
const DefaultSize = 4_000_000

// Options say what to train.
type Options struct {
	Kind     Kind
	From, To string          // language tags
	Dev      []corpus.Corpus // text like that to be translated; without any, some training pairs are held out
	Text     []corpus.Corpus // more text of the target language, as pairs with no source
	Treebank []tree.Sentence // of the source language, for kinds that tag it; without one they induce word classes
	MaxSize  int64           // gzipped bytes of the blobs that translation needs
	Best     bool            // whether to add the blob for the quality best, which may be as large again
	Progress progress.Reporter
	// InvertedGlue lets a piece go before all earlier ones, for languages of very different word order.
	InvertedGlue bool
	// TuningRounds, if not 0, is the most times that tuning translates Dev.
	TuningRounds int
	// TupleOrder is that of the kind tuple's n-gram model over tuples: 2, or 3, for which 0 stands.
	TupleOrder int
	// Fragments is the most output trees of one rule of the kind mbot; 1 makes it an STSG, and 0 is the default.
	Fragments int
	// CRF says what the kind crf is made of.
	CRF crf.Options

	caser *text.Truecaser // what is known of the target words' case beforehand, or nil
}

// A Result is a model, and what there is to say about its training.
type Result struct {
	Blobs         map[string][]byte
	Size          int64 // what Options.MaxSize limits
	Pairs         int   // that it learnt from
	Skipped       []corpus.Skip
	Rules, NGrams int
	Features      int     // of a tuple model, its n-grams of tuples; of a CRF, its weights that are not 0
	Remembered    int     // entries of its translation memory
	TunedOn       int     // sentences; 0 if there were too few to tune on
	BLEU          float64 // on those
	BestBLEU      float64 // on those, at the quality best

	Test Test        // empty if there is a Dev, or the corpus is tiny or large
	CRF  *crf.Report // nil for other kinds
}

var errEmptyDev = errors.New("the tuning set has no pair with text on both sides")

// Hiero is Train for a hierarchical phrase-based model.
func Hiero(corpora []corpus.Corpus, o Options) (*Result, error) {
	o.Kind = "hiero"
	return Train(corpora, o)
}

// Train makes a model of any kind.
func Train(corpora []corpus.Corpus, o Options) (*Result, error) {
	e, err := NewExperiment(corpora, o)
	if err != nil {
		return nil, err
	}
	return learn(e.data, e.dev, o)
}

// NewExperiment tokenises and aligns corpora, as Train does first.
func NewExperiment(corpora []corpus.Corpus, o Options) (*Experiment, error) {
	if err := o.Kind.Check(); err != nil {
		return nil, err
	}
	dev := devPairs(o.Dev)
	if len(o.Dev) > 0 && len(dev) == 0 {
		return nil, errEmptyDev
	}
	data := tokenise(sorted(corpora), o)
	if len(data.Source) == 0 {
		return nil, errors.New("there is no pair to learn from: " + data.whyEmpty())
	}
	if check := o.Kind.recipe().check; check != nil {
		if err := check(data, o); err != nil {
			return nil, err
		}
	}
	if !data.fitsMemory(o) { // whose links must count the words as they are written
		data.splitCompounds(o.From)
	}
	data.addText(o)
	data.links = align.Align(data.Corpus, align.Options{}, o.Progress)
	return &Experiment{data, dev}, nil
}

func learn(data *dataset, dev []devPair, o Options) (*Result, error) {
	seen, estimate := data, o.Kind.recipe().estimate
	var test []devPair
	if len(dev) == 0 {
		dev, seen = data.holdOut()
		if len(data.Source) <= mostTested {
			test, seen = seen.holdOutTest(o)
		}
	}
	if o.Best && len(dev) == 0 {
		return nil, errTooLittleForBest
	}
	data.weigh(o)
	result := &Result{Pairs: len(seen.Source), Skipped: data.skipped, TunedOn: len(dev)}
	m, err := estimate(seen, o)
	if err != nil {
		return nil, err
	}
	if len(dev) > 0 {
		if result.BLEU, err = m.tune(dev, cmp.Or(o.TuningRounds, tuningRounds), o.Progress); err != nil {
			return nil, err
		}
	}
	if result.Test, err = m.test(test); err != nil {
		return nil, err
	}
	// A small corpus cannot spare its tuning set: keep the weights, and learn from all of it.
	best := bestTuning{dev: dev, bleu: result.BLEU}
	if len(test) > 0 || len(seen.Source) < len(data.Source)*49/50 {
		if err = best.tuneEarly(m, seen, o); err != nil {
			return nil, err
		}
		seen = data
		weights := m.Weights
		if m, err = estimate(data, o); err != nil {
			return nil, err
		}
		m.Weights, result.Pairs = weights, len(data.Source)
	}
	result.Remembered = m.remember(data, o)
	if result.Blobs, result.Size, err = m.finish(o); err != nil {
		return nil, err
	}
	if o.Best {
		if result.Blobs[core.BestBlob], err = best.learn(result.Blobs, seen, o); err != nil {
			return nil, err
		}
		result.BestBLEU = best.bleu
	}
	result.Rules, result.NGrams, result.Features = len(m.Grammar.Rules), m.ngrams(), m.features
	result.CRF = m.field
	return result, nil
}

// sorted puts corpora in an order that depends only on what they hold.
func sorted(corpora []corpus.Corpus) []corpus.Corpus {
	return slices.SortedFunc(slices.Values(corpora), func(a, b corpus.Corpus) int {
		return slices.CompareFunc(a.Pairs, b.Pairs, corpus.Pair.Compare)
	})
}
