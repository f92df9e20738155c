// Package json writes JSON by hand, because encoding/json would add 355 KiB to treeling.wasm.
package json

import (
	"math"
	"strconv"
	"unicode/utf8"
)

// A Writer appends one value to Bytes, and places the commas itself. Its methods are not inlined, to keep the module small.
type Writer struct {
	Bytes    []byte
	afterOne bool // the last thing written was a whole value
}

func (w *Writer) begin() {
	if w.afterOne {
		w.Bytes = append(w.Bytes, ',')
	}
	w.afterOne = true
}

// Open starts an object with '{' or an array with '['.
//
//go:noinline
func (w *Writer) Open(bracket byte) *Writer {
	w.begin()
	w.Bytes, w.afterOne = append(w.Bytes, bracket), false
	return w
}

// Close ends an object or an array.
//
//go:noinline
func (w *Writer) Close(bracket byte) *Writer {
	w.Bytes, w.afterOne = append(w.Bytes, bracket), true
	return w
}

// Key names the next value of an object.
//
//go:noinline
func (w *Writer) Key(name string) *Writer {
	w.String(name)
	w.Bytes, w.afterOne = append(w.Bytes, ':'), false
	return w
}

// Number writes a finite number, to six decimals.
func (w *Writer) Number(n float64) *Writer {
	w.begin()
	w.Bytes = strconv.AppendFloat(w.Bytes, math.Round(n*1e6)/1e6, 'f', -1, 64)
	return w
}

// True writes true.
func (w *Writer) True() {
	w.begin()
	w.Bytes = append(w.Bytes, "true"...)
}

// String writes a string that stays text also inside a <script> element.
func (w *Writer) String(s string) *Writer {
	const hex = "0123456789abcdef"
	w.begin()
	w.Bytes = append(w.Bytes, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			w.Bytes = append(w.Bytes, '\\', byte(r))
		case r < ' ' || r == '<':
			w.Bytes = append(w.Bytes, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		default:
			w.Bytes = utf8.AppendRune(w.Bytes, r)
		}
	}
	w.Bytes = append(w.Bytes, '"')
	return w
}
