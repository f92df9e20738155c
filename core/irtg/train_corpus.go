package irtg

import (
	"fmt"
	"io"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// An Instance is what is known of one derivation: the derivation itself, or some of its values.
type Instance struct {
	Values     map[string]Value // by interpretation
	Derivation *tree.Tree       // nil unless the corpus is annotated
	Line       int              // where it starts
}

type corpusReader struct {
	g         *Grammar
	comment   string // what a comment starts with, once a header is seen
	annotated bool
	columns   []*Interpretation // the order of an instance's lines
	position  int               // the next line's, in its instance
	instances []Instance
}

// ReadCorpus reads instances for g in Alto's corpus format, annotated or not.
// If the header names no interpretations, an instance has a line for each of g's, in their order.
func (g *Grammar) ReadCorpus(r io.Reader) ([]Instance, error) {
	c := corpusReader{g: g}
	err := lines.Numbered(r, func(number int, text []byte) error {
		line := strings.TrimSpace(string(text))
		if c.instances == nil {
			if isHeader, err := c.header(line); isHeader {
				return err
			}
		}
		if line == "" || c.comment != "" && strings.HasPrefix(line, c.comment) {
			return nil
		}
		return c.add(line, number)
	})
	switch {
	case err != nil:
		return nil, err
	case c.instances == nil:
		return nil, errorAt(1, "the corpus has no instance")
	case c.position > 0:
		return nil, errorAt(c.instances[len(c.instances)-1].Line, "the file ends in the middle of this instance")
	}
	return c.instances, nil
}

// header takes in a line if it is a comment that comes before the instances.
func (c *corpusReader) header(line string) (bool, error) {
	text := strings.TrimLeft(line, "#/%")
	if text == line {
		return false, nil
	}
	keyword, rest, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	name, _, isDeclaration := strings.Cut(rest, ":")
	kind, _, isTitle := strings.Cut(strings.ToLower(rest), " corpus file")
	if isTitle && strings.EqualFold(keyword, "IRTG") {
		c.comment, c.annotated = line[:len(line)-len(text)], kind == "annotated"
	} else if isDeclaration && strings.EqualFold(keyword, "interpretation") {
		in, err := c.g.Interpretation(strings.TrimSpace(name))
		c.comment, c.columns = line[:len(line)-len(text)], append(c.columns, in)
		return true, err
	}
	// Without a header, a first sentence may start with one of these signs.
	return c.comment != "" && strings.HasPrefix(line, c.comment) || line[0] == '#' || strings.HasPrefix(line, "//"), nil
}

func (c *corpusReader) add(line string, number int) (err error) {
	if c.columns == nil {
		for i := range c.g.Interpretations {
			c.columns = append(c.columns, &c.g.Interpretations[i])
		}
	}
	if c.position == 0 {
		c.instances = append(c.instances, Instance{Values: map[string]Value{}, Line: number})
	}
	instance := &c.instances[len(c.instances)-1]
	if c.position == len(c.columns) {
		c.position = 0
		if instance.Derivation, err = tree.Parse(line); err != nil {
			return fmt.Errorf("the derivation: %w", err)
		}
		return nil
	}
	in := c.columns[c.position]
	if c.position++; c.position == len(c.columns) && !c.annotated {
		c.position = 0
	}
	if instance.Values[in.Name], err = in.Algebra.ReadValue(line); err != nil {
		return fmt.Errorf("the value of %s: %w", in.Name, err)
	}
	return nil
}
