package scfg

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// Weights are those of features, by name.
type Weights map[string]float64

// ReadWeights reads lines of "name value" or "name=value". Lines that start with # are comments.
func ReadWeights(r io.Reader) (map[string]float64, error) {
	weights := Weights{}
	return weights, lines.Numbered(r, func(_ int, line []byte) error { return weights.readLine(string(line)) })
}

func (w Weights) readLine(line string) error {
	fields := strings.FieldsFunc(line, func(c rune) bool { return c == ' ' || c == '\t' || c == '=' })
	if len(fields) == 0 || fields[0][0] == '#' {
		return nil
	}
	if len(fields) != 2 {
		return errors.New(`a weight is "name value"`)
	}
	return w.set(fields[0], fields[1])
}

func (w Weights) set(name, text string) error {
	value, err := number(text)
	if err != nil {
		return fmt.Errorf("weight %s: %w", name, err)
	}
	if earlier, ok := w[name]; ok && earlier != value {
		return fmt.Errorf("weight %s was already given as %g", name, earlier)
	}
	w[name] = value
	return nil
}
