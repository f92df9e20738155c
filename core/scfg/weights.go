package scfg

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// ReadWeights reads lines of "name value" or "name=value". Lines that start with # are comments.
func ReadWeights(r io.Reader) (map[string]float64, error) {
	weights := map[string]float64{}
	return weights, lines.Each(r, func(line []byte) error {
		fields := strings.FieldsFunc(string(line), func(c rune) bool { return c == ' ' || c == '\t' || c == '=' })
		if len(fields) == 0 || fields[0][0] == '#' {
			return nil
		}
		if len(fields) != 2 {
			return errors.New(`a weight is "name value"`)
		}
		value, err := number(fields[1])
		if err != nil {
			return fmt.Errorf("weight %s: %w", fields[0], err)
		}
		if earlier, ok := weights[fields[0]]; ok && earlier != value {
			return fmt.Errorf("weight %s was already given as %g", fields[0], earlier)
		}
		weights[fields[0]] = value
		return nil
	})
}
