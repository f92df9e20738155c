package mbot

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

const (
	// MaxPower is the highest power that is built.
	MaxPower = tree.MaxDepth
	// DefaultPowerLimit is the most nodes of trees that Power builds, unless another limit is given.
	DefaultPowerLimit = 5_000_000
)

// Power returns Mᵏ. Each of its rules is a rule of g with every child replaced by a rule of Mᵏ⁻¹, so it takes
// k levels of a derivation at once, and every pair keeps its weight. Rules that no derivation uses are left out.
// Past limit nodes, or DefaultPowerLimit for 0, the error is irtg.ErrTooLarge.
func Power(g *Grammar, k, limit int) (*Grammar, error) {
	if k < 1 || k > MaxPower {
		return nil, fmt.Errorf("the power must be from 1 to %d, not %d", MaxPower, k)
	}
	if limit == 0 {
		limit = DefaultPowerLimit
	}
	base := usefulPart(g)
	power, room := base, limit
	for exponent := 2; exponent <= k; exponent++ {
		byState := power.rulesOfStates()
		power = &Grammar{States: base.States, Final: base.Final}
		for _, rule := range base.Rules {
			choices := make([][]*Rule, len(rule.Children))
			for i, child := range rule.Children {
				choices[i] = byState[child]
			}
			for below := range eachChoice(choices) {
				grafted := rule.graft(below)
				if room -= tree.Size(grafted.Input...) + tree.Size(grafted.Output...) + len(grafted.Children); room < 0 {
					return nil, tooLargeError(fmt.Sprintf("power %d takes more than %d nodes", exponent, limit))
				}
				if math.IsInf(grafted.Weight, 0) || grafted.Weight == 0 && rule.Weight != 0 && !slices.ContainsFunc(below, weighsNothing) {
					return nil, fmt.Errorf("power %d has a weight beyond the range of 64-bit numbers", exponent)
				} else if max(levels(grafted.Input), levels(grafted.Output)) > tree.MaxDepth {
					return nil, fmt.Errorf("power %d has a tree more than %d deep", exponent, tree.MaxDepth)
				}
				power.Rules = append(power.Rules, grafted)
			}
		}
	}
	return power, nil
}

// graft returns the rule with each child replaced by a rule.
func (r *Rule) graft(below []*Rule) Rule {
	grafted := Rule{State: r.State, Weight: r.Weight, Line: r.Line}
	offsets := make([]int, len(below))
	for i, rule := range below {
		offsets[i] = len(grafted.Children)
		grafted.Children = append(grafted.Children, rule.Children...)
		grafted.Weight *= rule.Weight
	}
	shifted := func(fragment *tree.Tree, offset int) *tree.Tree {
		return fragment.Substitute(func(variable *tree.Tree) *tree.Tree {
			child, fragment := Ref(variable)
			return Var(offset+child, fragment)
		})
	}
	grafted.Input = substitute(r.Input, func(c, f int) *tree.Tree { return shifted(below[c].Input[f], offsets[c]) })
	grafted.Output = substitute(r.Output, func(c, f int) *tree.Tree { return shifted(below[c].Output[f], offsets[c]) })
	return grafted
}

func (g *Grammar) rulesOfStates() [][]*Rule {
	byState := make([][]*Rule, len(g.States))
	for i, rule := range g.Rules {
		byState[rule.State] = append(byState[rule.State], &g.Rules[i])
	}
	return byState
}

// eachChoice yields, in one reused slice, every way to take an element of each list.
func eachChoice[T any](lists [][]T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		if slices.ContainsFunc(lists, func(list []T) bool { return len(list) == 0 }) {
			return
		}
		chosen := make([]T, len(lists))
		var from func(i int) bool
		from = func(i int) bool {
			if i == len(lists) {
				return yield(chosen)
			}
			for _, chosen[i] = range lists[i] {
				if !from(i + 1) {
					return false
				}
			}
			return true
		}
		from(0)
	}
}

func weighsNothing(r *Rule) bool { return r.Weight == 0 }

func levels(trees []*tree.Tree) (most int) {
	for _, t := range trees {
		most = max(most, 1+levels(t.Children))
	}
	return most
}

// A tooLargeError is an irtg.ErrTooLarge in words of its own.
type tooLargeError string

func (e tooLargeError) Error() string { return string(e) }
func (tooLargeError) Unwrap() error   { return irtg.ErrTooLarge }
