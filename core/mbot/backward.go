package mbot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// Backward returns the regular tree grammar of the inputs that g takes into a language, which is the values of one
// of a grammar's interpretations. An input s weighs the sum over all t of g(s, t) times the language's weight of t.
// The result has one interpretation, "tree", and no rules if there is no such input.
func Backward(g *Grammar, language *irtg.Grammar, in *irtg.Interpretation) (*irtg.Grammar, error) {
	acceptor, err := acceptorOf(language, in)
	if err != nil {
		return nil, &OperandError{1, err}
	}
	return inputsOf(g, acceptor)
}

// BackwardTree is Backward for the language of one tree.
func BackwardTree(g *Grammar, output *tree.Tree) (*irtg.Grammar, error) {
	return inputsOf(g, identityOf(output))
}

// inputsOf returns the input side of g composed with an acceptor. Each copy of a subtree is a fragment of its own,
// with a state of the acceptor of its own, so copying needs no care.
func inputsOf(g, acceptor *Grammar) (*irtg.Grammar, error) {
	g, err := wholeInputs(g)
	if err != nil {
		return nil, &OperandError{0, err}
	}
	for i := range acceptor.Rules {
		acceptor.Rules[i].Output = nil
	}
	if g, err = Compose(g, acceptor); err != nil {
		return nil, err
	}
	return inputLanguage(g), nil
}

// inputLanguage returns the input side of an MBOT as a regular tree grammar.
func inputLanguage(g *Grammar) *irtg.Grammar {
	terms := irtg.Homomorphism{}
	inputs := &irtg.Grammar{
		RTG:             irtg.RTG{States: g.States, Final: g.Final},
		Interpretations: []irtg.Interpretation{{Name: "tree", Algebra: irtg.TreesWithArities, Homomorphism: terms}},
	}
	for i, rule := range g.Rules {
		label := ruleLabel(i)
		terms[label] = irtg.AppendArities(relink(rule.Input[0], func(child, _ int) *tree.Tree { return tree.Var(child + 1) }))
		inputs.Rules = append(inputs.Rules, irtg.Rule{State: rule.State, Label: label, Children: rule.Children, Weight: rule.Weight})
	}
	return inputs
}

// acceptorOf returns the MBOT that reads a regular tree language with its weights, and writes nothing.
func acceptorOf(language *irtg.Grammar, in *irtg.Interpretation) (*Grammar, error) {
	if !in.Algebra.OfTrees() {
		return nil, fmt.Errorf("the interpretation %s makes strings, not trees", in.Name)
	}
	operations, _, err := language.Operations(in)
	if err != nil {
		return nil, err
	}
	acceptor := &Grammar{States: language.States, Final: language.Final}
	for i, operation := range operations {
		if operation == nil {
			continue
		}
		r := language.Rules[i]
		rule := Rule{State: r.State, Children: r.Children, Weight: r.Weight, Line: r.Line}
		if operation.Width() != 1 {
			err = errors.New("its value is no single tree")
		} else {
			err = operation.Linear(slices.Repeat([]int{1}, len(r.Children)))
		}
		if err != nil {
			return nil, rule.blame(fmt.Errorf("the rule is not that of a regular tree grammar: %w", err))
		}
		rule.Input = operationFragments(operation)
		acceptor.Rules = append(acceptor.Rules, rule)
	}
	return acceptor, nil
}
