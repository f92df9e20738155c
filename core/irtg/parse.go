package irtg

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A parser finds the derivations that have given values in some of a grammar's interpretations.
// It indexes the grammar once, weights included, and any number of goroutines may share it.
type parser struct {
	inputs []*Interpretation
	first  int // the input that is parsed first
	index  *ruleIndex
}

// newParser returns a Parser for values in the named interpretations.
func (g *Grammar) newParser(interpretations ...string) (*parser, error) {
	if len(interpretations) == 0 {
		return nil, errors.New("no interpretation to parse from")
	}
	p := &parser{}
	for _, name := range interpretations {
		in, err := g.Interpretation(name)
		if err != nil {
			return nil, err
		}
		p.inputs = append(p.inputs, in)
	}
	// A tree leaves a smaller chart than a string does.
	p.first = max(0, slices.IndexFunc(p.inputs, func(in *Interpretation) bool { return in.Algebra.OfTrees() }))
	var err error
	if p.index, err = newRuleIndex(g, p.inputs[p.first]); err != nil {
		return nil, err
	}
	return p, nil
}

// Parse returns the derivations that have all the values, one for each of the parser's interpretations.
// A string of n words takes time in n³, whatever the rank of the rules. Each further value is parsed
// with the unpacked chart of those before it.
func (p *parser) Parse(values ...Value) (*Forest, error) {
	f := &Forest{}
	if err := p.parseInto(f, values...); err != nil {
		return nil, err
	}
	return f, nil
}

// parseInto is Parse in the memory of a forest that is no longer needed, or of a new(Forest).
func (p *parser) parseInto(f *Forest, values ...Value) error {
	if len(values) != len(p.inputs) {
		return fmt.Errorf("%d values for %d interpretations", len(values), len(p.inputs))
	}
	err := p.index.parse(f, values[p.first])
	for i, in := range p.inputs {
		if i != p.first && err == nil {
			err = f.restrict(in, values[i])
		}
	}
	return err
}

func (f *Forest) restrict(in *Interpretation, v Value) error {
	chart, err := f.Grammar()
	if err != nil {
		return err
	}
	index, err := newRuleIndex(chart, in)
	if err != nil {
		return err
	}
	if err := index.parse(f, v); err != nil {
		return err
	}
	f.nested = true
	return nil
}

// ParseForest returns the derivations that have the values, given by their interpretations' names.
func (g *Grammar) ParseForest(inputs map[string]Value) (*Forest, error) {
	if len(inputs) == 0 {
		return g.Forest(), nil
	}
	names := slices.Sorted(maps.Keys(inputs))
	p, err := g.newParser(names...)
	if err != nil {
		return nil, err
	}
	values := make([]Value, len(names))
	for i, name := range names {
		values[i] = inputs[name]
	}
	return p.Parse(values...)
}

// Parse is ParseForest, unpacked into a grammar. That has no final state if there is no derivation.
func (g *Grammar) Parse(inputs map[string]Value) (*Grammar, error) {
	f, err := g.ParseForest(inputs)
	if err != nil {
		return nil, err
	}
	return f.Grammar()
}
