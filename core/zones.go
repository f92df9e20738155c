package core

import "github.com/treeling-mt/treeling/core/text"

// zones numbers the insides of a sentence's brackets and quotations, as its tokens go by.
type zones struct {
	open []int32
	last int32
}

func (z *zones) reset() { z.open, z.last = append(z.open[:0], 0), 0 }

func (z *zones) current() int32 { return z.open[len(z.open)-1] }

func (z *zones) pass(kind text.Kind) {
	switch closes := kind == text.Close || kind == text.CloseQuote; {
	case kind == text.Open || kind == text.OpenQuote:
		z.last++
		z.open = append(z.open, z.last)
	case closes && len(z.open) > 1:
		z.open = z.open[:len(z.open)-1]
	case closes: // it was opened in an earlier sentence
		z.last++
		z.open[0] = z.last
	}
}
