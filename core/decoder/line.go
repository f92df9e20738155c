package decoder

import (
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lattice"
)

// AppendLine decodes a line of tokens or a lattice (see plf.Line), and appends AppendEntries for the k best.
func (d *Decoder) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	if err := d.read(text, id); err != nil {
		return dst, err
	}
	return d.AppendEntries(dst, d.input.ID, &d.input.lattice, k, d.appendWord)
}

// AppendEntries appends a line "id ||| translation ||| features ||| score" for each of
// the k best derivations of l, or one with empty fields if there is none.
func (d *Decoder) AppendEntries(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error) {
	if !d.Decode(l, k) {
		if d.Err() != nil {
			return dst, d.Err()
		}
		return append(strconv.AppendInt(dst, int64(id), 10), " |||  |||  ||| -inf\n"...), nil
	}
	for t, ok := d.Next(); ok; t, ok = d.Next() {
		dst = append(strconv.AppendInt(dst, int64(id), 10), " |||"...)
		for _, word := range t.Words {
			dst = appendWord(append(dst, ' '), word)
		}
		dst = append(dst, " |||"...)
		d.values = d.model.convert(d.Features(d.values))
		for feature, value := range d.values {
			if value != 0 {
				dst = append(append(append(dst, ' '), d.model.Features[feature]...), '=')
				dst = appendNumber(dst, value)
			}
		}
		dst = append(appendNumber(append(dst, " ||| "...), t.Score), '\n')
	}
	return dst, nil
}

// appendNumber writes the five decimals that sums of float32 values can be trusted to.
func appendNumber(dst []byte, value float64) []byte {
	return strconv.AppendFloat(dst, math.Round(value*1e5)/1e5, 'f', -1, 64)
}
