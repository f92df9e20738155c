// Package notation holds what the readers of tree grammars and transducers share: weights, a cursor in a line, and Tiburon's syntax.
package notation

import (
	"fmt"
	"math"
	"strconv"
)

// ParseWeight reads a finite number from 0 up.
func ParseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !(weight >= 0) || math.IsInf(weight, 0) {
		return 0, fmt.Errorf("a weight is a number from 0 up, not %.30q", text)
	}
	return weight, nil
}
