package irtg

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/treeling-mt/treeling/core/lines"
)

// An NGramTable is the plain n-gram model of the paper. A string weighs the product of its n-grams.
// There are no boundaries and no backing off: an unlisted n-gram weighs 0, and a string shorter than n weighs 1.
// A word is the same whether its accents are composed or apart.
type NGramTable struct {
	n       int
	weights map[phrase]float64
}

// A phrase is a string of words, each followed by wordEnd, which no UTF-8 text contains.
type phrase string

const wordEnd = "\xff"

func (p phrase) words() []string {
	words := strings.Split(string(p), wordEnd)
	return words[:len(words)-1]
}

// ReadNGrams reads lines of "w1 ... wn<TAB>weight", all with the same n. A weight may be a fraction, such as 2/5.
func ReadNGrams(r io.Reader) (*NGramTable, error) {
	t := &NGramTable{weights: map[phrase]float64{}}
	var fault error
	err := lines.Numbered(r, func(number int, line []byte) error {
		switch fields := tableRow(norm.NFC.String(strings.TrimPrefix(string(line), "\ufeff"))); {
		case len(fields) == 0:
		case t.n == 0 && strings.EqualFold(fields[len(fields)-1], "weight"):
			fault = nil // what precedes a header is a title
		case fault == nil:
			if err := t.add(fields); err != nil {
				fault = &lines.Error{Line: number, Err: err}
			}
		}
		return nil
	})
	if err := cmp.Or(fault, err); err != nil {
		return nil, err
	} else if t.n == 0 {
		return nil, errors.New("the table lists no n-grams")
	}
	return t, nil
}

// tableRow returns a line's words and its weight, without the quotes that a spreadsheet puts around a cell.
func tableRow(line string) (fields []string) {
	for cell := range strings.SplitSeq(line, "\t") {
		if len(cell) > 2 && cell[0] == '"' && cell[1] != ' ' && cell[len(cell)-1] == '"' {
			if inner := cell[1 : len(cell)-1]; !strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
				cell = strings.ReplaceAll(inner, `""`, `"`)
			}
		}
		fields = lines.Fields(fields, cell)
	}
	return fields
}

func (t *NGramTable) add(fields []string) error {
	words, last := fields[:len(fields)-1], fields[len(fields)-1]
	if last == `\data\` {
		return errors.New("this is an ARPA model, not a table of n-grams and weights")
	}
	weight, ok := parseRatio(last)
	switch {
	case len(words) == 0:
		return fmt.Errorf("want words, a tab and a weight, but there is only %q", last)
	case !ok:
		return fmt.Errorf("want words, a tab and a weight such as 0.4 or 2/5, but the line ends in %q", last)
	case weight < 0:
		return fmt.Errorf("the weight %s is negative: weights are factors, not logarithms", last)
	case t.n != 0 && len(words) != t.n:
		return fmt.Errorf("a %d-gram in a table of %d-grams", len(words), t.n)
	}
	gram := phrase(strings.Join(words, wordEnd) + wordEnd)
	if earlier, listed := t.weights[gram]; listed && earlier != weight {
		return fmt.Errorf("%q is listed before, with the weight %g", strings.Join(words, " "), earlier)
	}
	t.n, t.weights[gram] = len(words), weight
	return nil
}

func parseRatio(text string) (float64, bool) {
	above, below, isFraction := strings.Cut(text, "/")
	value, err := strconv.ParseFloat(above, 64)
	if err == nil && isFraction {
		var divisor float64
		divisor, err = strconv.ParseFloat(below, 64)
		value /= divisor
	}
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// tableMargins are a string shorter than n, held in both ends, or the first and last n−1 words of a long one.
type tableMargins struct {
	left, right phrase
	long        bool
}

func (t *NGramTable) automaton() Automaton[Operation] { return newNGramRTG[tableMargins](t) }

func (t *NGramTable) word(word string) (tableMargins, float64, bool) {
	p := phrase(norm.NFC.String(word) + wordEnd)
	if t.n == 1 {
		return tableMargins{long: true}, t.weights[p], t.weights[p] != 0
	}
	return tableMargins{left: p, right: p}, 1, true
}

// join weighs the n-grams in the seam. As neither side of it has n words, they are all new.
func (t *NGramTable) join(a, b tableMargins) (tableMargins, float64, bool) {
	var seamSpace [128]byte
	seam := append(append(seamSpace[:0], a.right...), b.left...)
	starts, weight := append(make([]int, 0, 16), 0), 1.0
	for at, c := range seam {
		if c != wordEnd[0] {
			continue
		}
		if starts = append(starts, at+1); len(starts) > t.n {
			factor := t.weights[phrase(seam[starts[len(starts)-1-t.n]:at+1])]
			if factor == 0 {
				return tableMargins{}, 0, false
			}
			weight *= factor
		}
	}
	length := len(starts) - 1
	kept := min(length, t.n-1)
	joined := tableMargins{a.left, b.right, a.long || b.long || length >= t.n}
	// Only a margin of fewer than n−1 words grows.
	if left, right := starts[kept], starts[length-kept]; len(a.right) < left || len(b.left) < len(seam)-right {
		both := phrase(seam)
		if !a.long {
			joined.left = both[:left]
		}
		if !b.long {
			joined.right = both[right:]
		}
	}
	return joined, weight, true
}

func (t *NGramTable) whole(tableMargins) float64 { return 1 }

func (t *NGramTable) spell(m tableMargins) []string {
	if !m.long {
		return m.left.words()
	}
	return append(append(m.left.words(), elision), m.right.words()...)
}
