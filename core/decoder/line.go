package decoder

import (
	"errors"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/lines"
)

// MaxTokens is the longest line that AppendLine takes.
const MaxTokens = 20_000

// ErrTooLong is the error for a line past MaxTokens.
var ErrTooLong = errors.New("more than " + strconv.Itoa(MaxTokens) + " tokens in one line")

// line holds the buffers of AppendLine.
type line struct {
	text    []byte
	tokens  [][]byte
	lattice lattice.Lattice
	values  []float64
}

// AppendLine decodes tokens that are parted by spaces, and appends AppendEntries for the k best.
func (d *Decoder) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	l := &d.line
	l.text = append(l.text[:0], text...)
	if l.tokens = lines.Fields(l.tokens[:0], l.text); len(l.tokens) > MaxTokens {
		return dst, ErrTooLong
	}
	l.lattice.Reset()
	for i, token := range l.tokens {
		word, copied := d.model.Words(token)
		l.lattice.Add(lattice.Arc{From: int32(i), To: int32(i + 1), Word: word, Copy: copied, Token: int32(i)})
	}
	return d.AppendEntries(dst, id, &l.lattice, k, func(dst []byte, w Word) []byte {
		if w.Copied {
			return append(dst, l.tokens[w.Arc]...)
		}
		return append(dst, d.model.Grammar.Target.Word(w.ID)...)
	})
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
		d.line.values = d.Features(d.line.values)
		for feature, value := range d.line.values {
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
