package irtg

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// Interpretation finds an interpretation by its name.
func (g *Grammar) Interpretation(name string) (*Interpretation, error) {
	var names []string
	for i := range g.Interpretations {
		if g.Interpretations[i].Name == name {
			return &g.Interpretations[i], nil
		}
		names = append(names, g.Interpretations[i].Name)
	}
	return nil, fmt.Errorf("no interpretation %q: the grammar has [%s]", name, strings.Join(names, ", "))
}

// fault puts the rule's line, if it has one, on an error.
func (r *Rule) fault(err error) error {
	if r.Line == 0 {
		return err
	}
	return &lines.Error{Line: r.Line, Err: err}
}

func (in *Interpretation) fault(label string, err error) error {
	return fmt.Errorf("the [%s] term of %s: %w", in.Name, label, err)
}

var errNoTerm = errors.New("it is missing")

// Check returns the first fault of a grammar, as a *lines.Error if the rule at fault has a line.
func (g *Grammar) Check() error {
	named := map[string]bool{}
	symbolArities := make([]map[string]int, len(g.Interpretations))
	for i := range g.Interpretations {
		in := &g.Interpretations[i]
		if !slices.Contains(algebras(), in.Algebra) {
			return fmt.Errorf("interpretation %s has the unknown algebra %s", in.Name, in.Algebra)
		}
		if named[in.Name] {
			return fmt.Errorf("two interpretations are named %s", in.Name)
		}
		named[in.Name], symbolArities[i] = true, map[string]int{}
	}
	arities := make(map[string]int, len(g.Rules))
	for r := range g.Rules {
		rule := &g.Rules[r]
		if !(rule.Weight >= 0) || math.IsInf(rule.Weight, 1) {
			return rule.fault(fmt.Errorf("%s weighs %v, but weights are finite and not negative", rule.Label, rule.Weight))
		}
		if arity, seen := arities[rule.Label]; seen {
			if arity != len(rule.Children) {
				return rule.fault(fmt.Errorf("%s has %d children here and %d in an earlier rule", rule.Label, len(rule.Children), arity))
			}
			continue
		}
		arities[rule.Label] = len(rule.Children)
		for i := range g.Interpretations {
			in := &g.Interpretations[i]
			if err := in.Algebra.checkTerm(in.Homomorphism[rule.Label], len(rule.Children), symbolArities[i]); err != nil {
				return rule.fault(in.fault(rule.Label, err))
			}
		}
	}
	return nil
}

func (a Algebra) checkTerm(term *tree.Tree, rank int, arities map[string]int) error {
	switch {
	case term == nil:
		return errNoTerm
	case term.Variable > rank:
		return fmt.Errorf("there is no child ?%d", term.Variable)
	case term.Variable > 0:
		return nil
	}
	if _, err := a.meaning(term); err != nil {
		return err
	}
	if a == Trees {
		if arity, seen := arities[term.Label]; seen && arity != len(term.Children) {
			return fmt.Errorf("%q has %d arguments here and %d before, which only %s allows", term.Label, len(term.Children), arity, TreesWithArities)
		}
		arities[term.Label] = len(term.Children)
	}
	for _, child := range term.Children {
		if err := a.checkTerm(child, rank, arities); err != nil {
			return err
		}
	}
	return nil
}

// Operation returns the normal form of a label's term, given the widths of the label's children.
func (in *Interpretation) Operation(label string, widths []int) (Operation, error) {
	return in.operationIn(nil, label, widths)
}

// operationIn is Operation in the memory of room.
func (in *Interpretation) operationIn(room Operation, label string, widths []int) (Operation, error) {
	term := in.Homomorphism[label]
	if term == nil {
		return nil, in.fault(label, errNoTerm)
	}
	operation, err := in.Algebra.appendTerm(room[:0], term, widths)
	if err != nil {
		return nil, in.fault(label, err)
	}
	return operation, nil
}

// Operations returns the normal form of each rule, and the width of each state's values.
// A state that derives nothing has width 0, and the rules that use it have no operation.
// A state whose values differ in width is refused.
func (g *RTG) Operations(in *Interpretation) (operations []Operation, widths []int, err error) {
	operations, widths = make([]Operation, len(g.Rules)), make([]int, len(g.States))
	type known struct {
		widths    []int
		operation Operation
	}
	byLabel := make(map[string]known, min(len(g.Rules), len(in.Homomorphism)))
	var below []int
	var room Operation
	for _, r := range g.graph().productive() {
		rule := &g.Rules[r]
		below = below[:0]
		for _, child := range rule.Children {
			below = append(below, widths[child])
		}
		k, ok := byLabel[rule.Label]
		if !ok || !slices.Equal(k.widths, below) {
			if room, err = in.operationIn(room, rule.Label, below); err != nil {
				return nil, nil, rule.fault(err)
			}
			k = known{slices.Clone(below), slices.Clone(room)}
			byLabel[rule.Label] = k
		}
		width := k.operation.Width()
		if before := widths[rule.State]; before != 0 && before != width {
			return nil, nil, rule.fault(fmt.Errorf("the [%s] values of state %s have %d components by %s and %d by another rule: give each width a state of its own",
				in.Name, g.States[rule.State], width, rule.Label, before))
		}
		operations[r], widths[rule.State] = k.operation, width
	}
	return operations, widths, nil
}
