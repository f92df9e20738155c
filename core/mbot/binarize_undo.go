package mbot

import (
	"errors"
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

var errNoMBOT = errors.New("the rule does not read one tree that holds each of its states once, so the grammar is an STSSG and no MBOT")

// wholeInputs returns the useful part of g as an MBOT. It takes back into the rules above them the states that
// read several trees by a single rule, as those of Binarize do, and refuses any other STSSG.
func wholeInputs(g *Grammar) (*Grammar, error) {
	g = usefulPart(g)
	parts := make([]*Rule, len(g.States))
	for i := range g.Rules {
		if rule := &g.Rules[i]; len(rule.Input) != 1 {
			if parts[rule.State] != nil || slices.Contains(g.Final, rule.State) {
				return nil, rule.blame(errNoMBOT)
			}
			parts[rule.State] = rule
		}
	}
	whole, work := &Grammar{States: g.States, Final: g.Final}, 0
	for _, rule := range g.Rules {
		if parts[rule.State] != nil {
			continue
		}
		for child := 0; child < len(rule.Children); {
			if part := parts[rule.Children[child]]; part == nil {
				child++
			} else if work += len(rule.Children); work > MaxComposedRules {
				return nil, errLargeComposition
			} else {
				rule = takeBack(rule, child, part)
			}
		}
		if rule.Class() == STSSG {
			return nil, rule.blame(errNoMBOT)
		}
		whole.Rules = append(whole.Rules, rule)
	}
	return whole, nil
}

// takeBack replaces a child of a rule by the rule that derives it.
func takeBack(rule Rule, child int, part *Rule) Rule {
	side := func(above, below []*tree.Tree) (fragments []*tree.Tree) {
		for _, t := range above {
			fragments = append(fragments, relink(t, func(i, fragment int) *tree.Tree {
				if i == child {
					return relink(below[fragment], func(i, fragment int) *tree.Tree { return Var(child+i, fragment) })
				} else if i > child {
					i += len(part.Children) - 1
				}
				return Var(i, fragment)
			}))
		}
		return fragments
	}
	rule.Input, rule.Output = side(rule.Input, part.Input), side(rule.Output, part.Output)
	rule.Children = slices.Concat(rule.Children[:child], part.Children, rule.Children[child+1:])
	rule.Weight *= part.Weight
	return rule
}
