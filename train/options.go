package train

import (
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/progress"
)

// DefaultSize is the Options.MaxSize that Train takes 0 for.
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
