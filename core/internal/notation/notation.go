// Package notation holds what the readers of tree grammars and transducers share: lines, weights, and Tiburon's syntax.
package notation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// ErrTooDeep refuses a term that is deeper than tree.MaxDepth.
var ErrTooDeep = errors.New("the term is nested deeper than the limit of " + strconv.Itoa(tree.MaxDepth))

// EachLine is lines.Each for formats in which a lone CR ends a line too, and would else let a comment hide the rest.
func EachLine(r io.Reader, use func(number int, line []byte) error) error {
	number := 0
	var fault error
	err := lines.Each(r, func(text []byte) error {
		for line := range bytes.SplitSeq(bytes.TrimRight(text, "\r"), []byte{'\r'}) {
			number++
			if err := use(number, line); err != nil {
				fault = &lines.Error{Line: number, Err: err}
				return fault
			}
		}
		return nil
	})
	return cmp.Or(fault, err)
}

// ParseWeight reads a finite number from 0 up.
func ParseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !(weight >= 0) || math.IsInf(weight, 0) {
		return 0, fmt.Errorf("a weight is a number from 0 up, not %.30q", text)
	}
	return weight, nil
}
