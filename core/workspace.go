package core

import (
	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/markup"
	"github.com/treeling-mt/treeling/core/text"
)

// A workspace is the memory that one goroutine translates in.
type workspace struct {
	model    *decoder.Model
	features arcFeatures
	options  decoder.Options

	interrupt interface{ Err() error } // or nil

	tokenizer *text.Tokenizer
	lattice   lattice.Lattice
	decoder   *decoder.Decoder
	outputs   []text.Output
	restorer  *text.Restorer
	rewriter  *markup.Rewriter // made for the first HTML
	spelling  []byte
	zones     zones
	reader    sentenceReader
	field     *crf.Placer // or nil
	reorder   reorderer

	recalled recollection
	glossary *Glossary
	terms    []termUse
	phrase   []int32

	guesses     guesses
	arcFeatures []lattice.Feature
}

func (t *Translator) newWorkspace(o decoder.Options) *workspace {
	w := &workspace{
		model:     t.model,
		features:  t.features,
		options:   o,
		reader:    sentenceReader{sentenceModel: t.sentences},
		reorder:   reorderer{reorderModel: t.reorder},
		recalled:  t.newRecollection(),
		guesses:   t.newGuesses(),
		tokenizer: text.NewTokenizer(t.model.From),
		decoder:   decoder.New(t.model, o),
		restorer:  text.NewRestorer(t.model.To),
	}
	w.useField(t.field)
	return w
}

// A variation asks for the k best translations of the sentence at start, and for the model's own of all.
type variation struct{ start, k int }

// eachSentence calls use with the span and the best translation of each sentence that has one; the decoder has the next.
// For what the translation memory has, unless there is a variation, that is nil, and w.recalled holds the entry.
func (w *workspace) eachSentence(source string, vary *variation, use func(start, end int, best *decoder.Translation)) error {
	for w.tokenizer.Reset(source); w.tokenizer.Next(); {
		if w.interrupt != nil && w.interrupt.Err() != nil {
			return w.interrupt.Err()
		}
		start, end := w.tokenizer.Span()
		k := 1
		if vary == nil {
			if r := w.recall(); r != nil {
				use(r.Start, r.End, nil)
				continue
			}
		} else if start == vary.start {
			k = vary.k
		}
		if !w.tokenizer.HasWords() {
			continue
		}
		if !w.decoder.Decode(w.buildLattice(), k) && w.decoder.Err() != nil {
			return w.decoder.Err()
		}
		if best, ok := w.decoder.Next(); ok {
			use(start, end, best)
		}
	}
	return nil
}

func (w *workspace) appendText(dst []byte, source string) ([]byte, error) {
	done := 0
	err := w.eachSentence(source, nil, func(start, end int, best *decoder.Translation) {
		dst, done = w.appendSentence(append(dst, w.gap(source, done, start)...), best), end
	})
	return append(dst, source[done:]...), err
}

// gap is what goes between the translations of a sentence that ends at done, if any, and one that begins at start.
func (w *workspace) gap(source string, done, start int) string {
	if w.partsSentences(done, start) {
		return " "
	}
	return source[done:start]
}

// partsSentences reports whether two sentences touch, as in Japanese, and need a space in the translation.
func (w *workspace) partsSentences(done, start int) bool {
	return done > 0 && done == start && text.IsUnspaced(w.model.From) && !text.IsUnspaced(w.model.To)
}

func (w *workspace) appendSentence(dst []byte, t *decoder.Translation) []byte {
	if t == nil {
		return append(dst, w.recalled.Target...)
	}
	return w.restorer.Append(dst, &w.tokenizer.Sentence, w.outputsOf(t))
}

func (w *workspace) outputOf(word decoder.Word) text.Output {
	output := text.Output{Source: text.NoSource}
	if word.Arc != lattice.None {
		output.Source = int(w.lattice.Arcs[word.Arc].Token)
	}
	if !word.Copied {
		output.Word = w.model.Grammar.Target.Word(word.ID)
	} else {
		output.Word = w.guessedWord(word)
	}
	return output
}
