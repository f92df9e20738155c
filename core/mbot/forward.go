package mbot

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// DefaultImageLimit is the most rules that Forward gives an image, unless another limit is given.
const DefaultImageLimit = 500_000

// An image that no property shows to be regular may still be so, and gets this much effort.
const (
	trialRounds = 8
	trialRules  = 20_000
)

// An IrregularError refuses an image that is not known to be regular.
type IrregularError struct {
	Verdict Verdict // on being copy-free
}

func (e *IrregularError) Error() string {
	return fmt.Sprintf("the image need not be regular: the grammar is not copy-free, and the language lets it copy without bound (%s)", e.Verdict.Cycle[0])
}

// Forward returns the regular tree grammar of the outputs that g makes of a language, which is the values of one
// of a grammar's interpretations. An output t weighs the sum over all s of the language's weight of s times g(s, t).
// The result has one interpretation, "tree", and no rules if there is no such output.
//
// It succeeds if g is copy-free, or is so on this language, as on one with finitely many derivations. Otherwise
// it may return an *IrregularError. Past limit rules, or DefaultImageLimit for 0, the error is irtg.ErrTooLarge.
func Forward(g *Grammar, language *irtg.Grammar, in *irtg.Interpretation, limit int) (*irtg.Grammar, error) {
	if limit == 0 {
		limit = DefaultImageLimit
	}
	identity, err := acceptorOf(language, in)
	if err != nil {
		return nil, &OperandError{1, err}
	}
	for i, rule := range identity.Rules {
		identity.Rules[i].Output = rule.Input
	}
	if g, err = wholeInputs(g); err != nil {
		return nil, &OperandError{0, err}
	}
	for _, rule := range g.Rules {
		if len(rule.Output) != 1 && slices.Contains(g.Final, rule.State) {
			return nil, &OperandError{0, rule.blame(errors.New("the output of a start state is no single tree"))}
		}
	}
	restricted, err := Compose(identity, g)
	if operand := (*OperandError)(nil); errors.As(err, &operand) {
		return nil, &OperandError{1 - operand.Operand, operand.Err}
	} else if err != nil {
		return nil, err
	}
	verdict := Regularity(g).Verdicts[CopyFree]
	regular, rounds := verdict.Holds() || Regularity(restricted).Verdicts[CopyFree].Holds(), 2*tree.MaxDepth
	if !regular {
		rounds, limit = trialRounds, min(limit, trialRules)
	}
	image, err := singleTrees(restricted, rounds, limit)
	if err != nil && !regular {
		return nil, &OperandError{0, &IrregularError{verdict}}
	} else if err != nil {
		return nil, err
	}
	if image, err = sumOutDeleted(image); err != nil {
		return nil, err
	}
	return inputLanguage(image.Inverse()), nil
}

// singleTrees returns the output side of g with at most one fragment to a state.
func singleTrees(g *Grammar, rounds, limit int) (*Grammar, error) {
	g, err := liveOutput(g, limit)
	if err == nil {
		g, err = withoutCarriers(g, limit)
	}
	for round := 0; err == nil && slices.ContainsFunc(g.Rules, func(r Rule) bool { return len(r.Output) > 1 }); round++ {
		if round == rounds {
			return nil, tooLargeError(fmt.Sprintf("the image has fragments that depend on each other through more than %d rules", rounds))
		}
		g, err = splitFragments(g, limit)
	}
	return g, err
}

// withoutCarriers takes into the rules above them the states that only hand on several fragments. Composition makes
// one for each node inside a rule's input, and it would tie together children that are independent.
func withoutCarriers(g *Grammar, limit int) (*Grammar, error) {
	byState, room := g.rulesOfStates(), limit
	_, widths := g.Widths()
	writes := make([]bool, len(g.States))
	for _, rule := range g.Rules {
		writes[rule.State] = writes[rule.State] || slices.ContainsFunc(rule.Output, func(t *tree.Tree) bool { return t.Variable == 0 })
	}
	result, started := &Grammar{States: g.States, Final: g.Final}, make([]bool, len(g.States))
	expanded := make([][]*Rule, len(g.States)) // nil while a state is under way, so that one on a cycle stays
	var expand func(state State)
	expand = func(state State) {
		if started[state] {
			return
		}
		started[state] = true
		var rules []*Rule
		for _, rule := range byState[state] {
			choices := make([][]*Rule, len(rule.Children))
			for i, child := range rule.Children {
				if widths[child] > 1 && !writes[child] {
					expand(child)
					choices[i] = expanded[child]
				}
				if choices[i] == nil {
					choices[i] = []*Rule{{Children: []State{child}, Weight: 1, Output: fragmentsOf(0, widths[child])}}
				}
			}
			for below := range eachChoice(choices) {
				if room--; room < 0 {
					return
				}
				grafted := rule.graft(below)
				rules, result.Rules = append(rules, &grafted), append(result.Rules, grafted)
			}
		}
		expanded[state] = rules
	}
	for state := range g.States {
		expand(State(state))
	}
	if room < 0 {
		return nil, imageTooLarge(limit)
	}
	return liveOutput(result, limit)
}

// sumOutDeleted replaces each child without fragments by the summed weight of its derivations.
func sumOutDeleted(g *Grammar) (*Grammar, error) {
	_, widths := g.Widths()
	deleted := &irtg.Grammar{RTG: irtg.RTG{States: g.States}}
	for state, width := range widths {
		if width == 0 {
			deleted.Final = append(deleted.Final, State(state))
		}
	}
	for i, rule := range g.Rules {
		if len(rule.Output) == 0 {
			deleted.Rules = append(deleted.Rules, irtg.Rule{State: rule.State, Label: ruleLabel(i), Children: rule.Children, Weight: rule.Weight})
		}
	}
	inside, _, err := deleted.InsideOutside(forest.Log)
	if err != nil {
		return nil, fmt.Errorf("an output comes from inputs whose weights have no finite sum: %w", err)
	}
	result := &Grammar{States: g.States, Final: g.Final}
	for _, rule := range g.Rules {
		if len(rule.Output) == 0 {
			continue
		}
		summed, position := Rule{State: rule.State, Weight: rule.Weight}, make([]int, len(rule.Children))
		for i, child := range rule.Children {
			if position[i] = len(summed.Children); widths[child] > 0 {
				summed.Children = append(summed.Children, child)
			} else {
				summed.Weight *= math.Exp(inside[child])
			}
		}
		summed.Output = substitute(rule.Output, func(child, _ int) *tree.Tree { return Var(position[child], 0) })
		result.Rules = append(result.Rules, summed)
	}
	return usefulPart(result), nil
}
