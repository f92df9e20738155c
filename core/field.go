package core

import (
	"errors"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/decoder"
)

var errNoLabels = errors.New("needs languages, rules with labels, a tagger and reordering rules")

// openField returns the model's conditional random field, or nil if it has none.
func openField(model *decoder.Model, reorder *reorderModel) (*crf.Model, error) {
	data, ok := model.Extras[crf.BlobName]
	if !ok {
		return nil, nil
	}
	field, err := crf.Open(data)
	if err == nil && (reorder == nil || model.From == "" || model.To == "" || model.Grammar.Streams() < 2) {
		err = errNoLabels
	}
	if err != nil {
		return nil, &decoder.BlobError{Name: crf.BlobName, Err: err}
	}
	return field, nil
}

// useField makes the workspace decode with a field, unless that is nil.
func (w *workspace) useField(field *crf.Model) {
	if field != nil {
		w.field = crf.NewPlacer(field, w.model)
		w.decoder.Chain(w.field)
	}
}

// showField gives the field the sentence's tokens, once they are tagged.
func (w *workspace) showField(tags []uint8) {
	if f := w.field; f != nil {
		f.Sentence = f.Sentence[:0]
		for token, tag := range tags {
			f.Sentence = append(f.Sentence, crf.NewToken(w.tokenizer.Key(token)).Tagged(tag))
		}
	}
}
