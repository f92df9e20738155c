package decoder

import (
	"errors"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lattice"
)

var errReference = errors.New("this decoder takes no reference after |||")

// AppendLine decodes a line of tokens or a lattice (see plf.Line), and appends AppendEntries for the k best.
func (d *Decoder) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	if err := d.read(text, id); err != nil {
		return dst, err
	}
	if d.input.HasReference {
		return dst, errReference
	}
	return d.AppendEntries(dst, d.input.ID, &d.input.lattice, k, d.appendWord)
}

// AppendEntries appends a line "id ||| translation ||| features ||| score" for each of
// the k best derivations of l, or one with empty fields if there is none.
func (d *Decoder) AppendEntries(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error) {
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

func (d *Decoder) appendFailure(dst []byte, id int) ([]byte, error) {
	if d.Err() != nil {
		return dst, d.Err()
	}
	return append(strconv.AppendInt(dst, int64(id), 10), " |||  |||  ||| -inf\n"...), nil
}

func (d *Decoder) appendEntry(dst []byte, id int, t *Translation, appendWord func([]byte, Word) []byte) []byte {
	dst = append(strconv.AppendInt(dst, int64(id), 10), " |||"...)
	for _, word := range t.Words {
		dst = appendWord(append(dst, ' '), word)
	}
	d.values = d.Features(d.values)
	return d.appendScores(dst, d.values, t.Score)
}

func (d *Decoder) appendScores(dst []byte, values []float64, score float64) []byte {
	dst = append(dst, " |||"...)
	for feature, value := range d.model.convert(values) {
		if value != 0 {
			dst = append(append(append(dst, ' '), d.model.Features[feature]...), '=')
			dst = appendNumber(dst, value)
		}
	}
	return appendNumber(append(dst, " ||| "...), score)
}

// appendNumber writes the five decimals that sums of float32 values can be trusted to.
func appendNumber(dst []byte, value float64) []byte {
	return strconv.AppendFloat(dst, math.Round(value*1e5)/1e5, 'f', -1, 64)
}
