package mbot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// A Class is a form of rules. Each lies inside the next.
type Class int

// The classes.
const (
	STSG  Class = iota // one fragment a side, each with every child once
	MBOT               // one input fragment, with every child once
	STSSG              // any sequences
)

func (c Class) String() string { return [...]string{"STSG", "MBOT", "STSSG"}[c] }

// Class returns the narrowest class that all the rules are in.
func (g *Grammar) Class() (class Class) {
	for i := range g.Rules {
		class = max(class, g.Rules[i].Class())
	}
	return class
}

// Class returns the narrowest class that the rule is in.
func (r *Rule) Class() Class {
	switch {
	case !r.isPlain(r.Input):
		return STSSG
	case !r.isPlain(r.Output):
		return MBOT
	}
	return STSG
}

// isPlain reports whether a side is one fragment, which has the first fragment of each child and no other.
func (r *Rule) isPlain(side []*tree.Tree) bool {
	variables := variablesOf(side...)
	return len(side) == 1 && len(variables) == len(r.Children) &&
		!slices.ContainsFunc(variables, func(v *tree.Tree) bool { _, fragment := Ref(v); return fragment > 0 })
}

// Check returns the first fault of a grammar, as a *lines.Error if the rule at fault has a line.
func (g *Grammar) Check() error {
	input, output := g.Widths()
	for i := range g.Rules {
		rule := &g.Rules[i]
		err := g.checkSide(rule, "input", rule.Input, input)
		if err == nil {
			err = g.checkSide(rule, "output", rule.Output, output)
		}
		if !(rule.Weight >= 0) || math.IsInf(rule.Weight, 1) {
			err = fmt.Errorf("the rule weighs %v, but weights are finite and not negative", rule.Weight)
		}
		if err != nil {
			return rule.blame(err)
		}
	}
	return nil
}

func (g *Grammar) checkSide(rule *Rule, name string, side []*tree.Tree, widths []int) error {
	if len(side) == 0 {
		return fmt.Errorf("the rule has no %s fragment", name)
	} else if len(side) != widths[rule.State] {
		return fmt.Errorf("state %s has %d %s fragments here and %d in its first rule: give each number a state of its own",
			g.States[rule.State], len(side), name, widths[rule.State])
	}
	if label, found := tupleSymbol(side); found {
		return fmt.Errorf("%s is a symbol of the tuple algebra, so it can be a leaf but cannot have children", label)
	}
	used := map[int]bool{}
	for _, variable := range variablesOf(side...) {
		child, fragment := Ref(variable)
		if child >= len(rule.Children) {
			return fmt.Errorf("the rule has no child %d", child+1)
		}
		switch state := rule.Children[child]; {
		case widths[state] > 0 && fragment >= widths[state]:
			return fmt.Errorf("the %s takes fragment %d of %s, which has only %d", name, fragment+1, g.States[state], widths[state])
		case used[variable.Variable]:
			return fmt.Errorf("the %s copies fragment %d of %s: a copy must be a further fragment of that state", name, fragment+1, g.States[state])
		}
		used[variable.Variable] = true
	}
	return nil
}

func tupleSymbol(trees []*tree.Tree) (label string, found bool) {
	for _, t := range trees {
		number, projects := strings.CutPrefix(t.Label, "proj_")
		if len(t.Children) > 0 && (t.Label == "**" || projects && number != "" && strings.Trim(number, "0123456789") == "") {
			return t.Label, true
		} else if label, found = tupleSymbol(t.Children); found {
			return label, true
		}
	}
	return "", false
}

// blame puts the rule's line, if it has one, on an error.
func (r *Rule) blame(err error) error {
	if r.Line == 0 {
		return err
	}
	return &lines.Error{Line: r.Line, Err: err}
}

// Decompose returns two MBOTs that read g's derivations, and write their inputs and their outputs.
// The inverse of the first, followed by the second, is g. The second has the weights.
func (g *Grammar) Decompose() (toInput, toOutput *Grammar) {
	toInput, toOutput = g.Inverse(), g.clone()
	for i, rule := range g.Rules {
		derivation := []*tree.Tree{tree.New(ruleLabel(i))}
		for child := range rule.Children {
			derivation[0].Children = append(derivation[0].Children, Var(child, 0))
		}
		toInput.Rules[i].Input, toInput.Rules[i].Weight, toOutput.Rules[i].Input = derivation, 1, derivation
	}
	return toInput, toOutput
}
