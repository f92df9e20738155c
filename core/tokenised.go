package core

import (
	"errors"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice/plf"
)

// A Decoder translates tokenised lines, for `treeling decode`. It is for one goroutine.
type Decoder struct {
	workspace *workspace
	lines     *decoder.Lines
	keyed     bool
}

// Conventions are what the configuration that the model was packed from said about decoding.
func (t *Translator) Conventions() *decoder.Conventions { return &t.model.Conventions }

// NewDecoder returns a Decoder with its own memory.
func (t *Translator) NewDecoder(o decoder.Options) *Decoder {
	w := t.newWorkspace(o)
	return &Decoder{w, decoder.NewLines(w.decoder), t.hasLanguages()}
}

var errKeyedLattice = errors.New("a trained model makes its own lattices: give it tokens")

// AppendLine appends a line "id ||| translation ||| features ||| score" for each of the k best derivations.
// A model with languages reads the tokens as it did in training, by their keys, and class
// words are copied back. For any other model the tokens stand as they are.
func (d *Decoder) AppendLine(dst []byte, id int, line string, k int) ([]byte, error) {
	w := d.workspace
	if !d.keyed {
		return d.lines.AppendLine(dst, id, line, k)
	}
	split, err := plf.Split(line, id)
	if err != nil {
		return dst, err
	} else if plf.Is(split.Source) {
		return dst, errKeyedLattice
	}
	if !w.tokenizer.Whole(split.Source, plf.MaxTokens) {
		return dst, plf.ErrTooLong
	}
	return d.lines.AppendEntries(dst, split.ID, w.buildLattice(), k, func(dst []byte, word decoder.Word) []byte {
		return w.tokenizer.AppendToken(dst, w.outputOf(word))
	})
}

// Study returns what answers lines in the place of d, with references, trees and forests.
func (d *Decoder) Study(o decoder.StudyOptions) *decoder.Study {
	s := decoder.NewStudy(d.workspace.decoder, o)
	d.lines, s.AppendSource = s.Lines, d.AppendLine
	return s
}
