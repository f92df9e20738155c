package decoder

import (
	"errors"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lattice"
)

// Lines is a Decoder for text in cdec's formats: lines of tokens or lattices in, k-best lists out.
type Lines struct {
	*Decoder
	input  input
	values []float64
	// entries, if not nil, is a Study's AppendEntries.
	entries func(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error)
}

// NewLines returns the Lines that d decodes.
func NewLines(d *Decoder) *Lines { return &Lines{Decoder: d, input: input{model: d.model}} }

var errReference = errors.New("this decoder takes no reference after |||")

// AppendLine decodes a line of tokens or a lattice (see plf.Line), and appends AppendEntries for the k best.
func (d *Lines) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	if err := d.input.read(text, id); err != nil {
		return dst, err
	}
	if d.input.HasReference {
		return dst, errReference
	}
	return d.AppendEntries(dst, d.input.ID, &d.input.lattice, k, d.input.appendWord)
}

// AppendEntries appends a line "id ||| translation ||| features ||| score" for each of
// the k best derivations of l, or one with empty fields if there is none.
func (d *Lines) AppendEntries(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error) {
	if d.entries != nil {
		return d.entries(dst, id, l, k, appendWord)
	}
	if !d.Decode(l, k) {
		return d.appendFailure(dst, id)
	}
	for t, ok := d.Next(); ok; t, ok = d.Next() {
		dst = append(d.appendEntry(dst, id, t, appendWord), '\n')
	}
	return dst, nil
}

func (d *Lines) appendFailure(dst []byte, id int) ([]byte, error) {
	if d.Err() != nil {
		return dst, d.Err()
	}
	return append(strconv.AppendInt(dst, int64(id), 10), " |||  |||  ||| -inf\n"...), nil
}

func (d *Lines) appendEntry(dst []byte, id int, t *Translation, appendWord func([]byte, Word) []byte) []byte {
	dst = append(strconv.AppendInt(dst, int64(id), 10), " ||| "...)
	for i, word := range t.Words {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = appendWord(dst, word)
	}
	d.values = d.Features(d.values)
	return d.appendScores(dst, d.values, t.Score)
}

func (d *Lines) appendScores(dst []byte, values []float64, score float64) []byte {
	dst = append(dst, " ||| "...)
	separator := ""
	for feature, value := range d.model.convert(values) {
		if rounded(value) != 0 {
			dst = append(append(append(dst, separator...), d.model.Features[feature]...), '=')
			dst, separator = appendNumber(dst, value), " "
		}
	}
	return appendNumber(append(dst, " ||| "...), score)
}

// rounded keeps the five decimals that sums of float32 values can be trusted to. Adding 0 takes the sign off -0.
func rounded(value float64) float64 { return math.Round(value*1e5)/1e5 + 0 }

func appendNumber(dst []byte, value float64) []byte {
	return strconv.AppendFloat(dst, rounded(value), 'f', -1, 64)
}
