package mbot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// Known holds what is known of a pair, by the interpretations of a grammar's IRTG.
type Known = map[string]irtg.Value

// Trees is a value of InputTrees or OutputTrees.
func Trees(trees ...*tree.Tree) irtg.Value { return irtg.Value{Algebra: irtg.TreeTuples, Trees: trees} }

// Words is a value of InputWords or OutputWords, with a string for each fragment.
func Words(yields ...[]string) irtg.Value {
	return irtg.Value{Algebra: irtg.StringTuples, Strings: yields}
}

// A Result is a derivation with its value. Several derivations may have the same one.
type Result struct {
	Pair
	irtg.Derivation
}

// Apply returns the k best derivations of an input tree.
func (g *Grammar) Apply(input *tree.Tree, k int) ([]Result, error) {
	return g.Parse(Known{InputTrees: Trees(input)}, k)
}

// Parse returns the k best derivations that agree with all that is known. The n words of an MBOT's input
// take time in |M|·n³. Those of its output take longer the more fragments a rule holds open at once.
func (g *Grammar) Parse(known Known, k int) ([]Result, error) {
	interpreted := g.IRTG()
	chart, err := interpreted.ParseForest(known)
	if err != nil {
		return nil, err
	}
	best, err := chart.Best(k)
	if err != nil {
		return nil, err
	}
	return results(interpreted, best)
}

// Decode is Parse of an input, with each weight multiplied by what a model gives the output's words.
func (g *Grammar) Decode(input Known, model irtg.NGrams, s irtg.Search) ([]Result, error) {
	for name := range input {
		if name != InputTrees && name != InputWords {
			return nil, errors.New("only the input can be known when an n-gram model scores the output")
		}
	}
	linear, origins := g.withoutDeletion()
	if len(linear.Rules) > len(g.Rules)+irtg.DefaultLimit {
		return nil, fmt.Errorf("%w: its deletions add more than %d rules", irtg.ErrTooLarge, irtg.DefaultLimit)
	}
	best, err := linear.IRTG().Decode(input, OutputWords, model, s)
	if err != nil {
		return nil, err
	}
	for i := range best {
		best[i].Tree = relabelled(best[i].Tree, origins)
	}
	return results(g.IRTG(), best)
}

func results(interpreted *irtg.Grammar, best []irtg.Derivation) ([]Result, error) {
	found, nodes := make([]Result, len(best)), 0
	for _, derivation := range best {
		nodes += tree.Size(derivation.Tree)
	}
	for i, derivation := range best {
		found[i].Derivation = derivation
		for side, trees := range []*[]*tree.Tree{&found[i].Input, &found[i].Output} {
			value, err := interpreted.Interpretations[side].Evaluate(derivation.Tree)
			if err != nil {
				return nil, err
			}
			*trees = value.Trees
			nodes += tree.Size(value.Trees...)
		}
		if nodes > irtg.MaxListSize {
			return nil, irtg.ErrLongList
		}
	}
	return found, nil
}

func relabelled(derivation *tree.Tree, labels map[string]string) *tree.Tree {
	node := tree.New(labels[derivation.Label])
	for _, child := range derivation.Children {
		node.Children = append(node.Children, relabelled(child, labels))
	}
	return node
}

// withoutDeletion returns a grammar with the same inputs and output words that deletes nothing, as the
// n-gram product demands, and for each of its labels the one in g. A state is split by which of its fragments
// will be deleted further up. Those are empty from the start, so that they can be kept.
func (g *Grammar) withoutDeletion() (linear *Grammar, origins map[string]string) {
	type split struct {
		state State
		kept  uint32 // a bit for each fragment
	}
	linear, origins = &Grammar{}, map[string]string{}
	var splits []split
	numbers, rules := map[split]State{}, make([][]int, len(g.States))
	number := func(s split) State {
		if _, known := numbers[s]; !known {
			numbers[s], splits = linear.AddState(g.States[s.state]), append(splits, s)
		}
		return numbers[s]
	}
	for i, rule := range g.Rules {
		rules[rule.State] = append(rules[rule.State], i)
	}
	_, widths := g.Widths()
	for _, final := range g.Final {
		linear.Final = append(linear.Final, number(split{final, 1<<widths[final] - 1}))
	}
	for q := 0; q < len(splits) && len(linear.Rules) <= len(g.Rules)+irtg.DefaultLimit; q++ {
		for _, i := range rules[splits[q].state] {
			rule := g.Rules[i]
			rule.State, rule.Children, rule.Output = State(q), nil, slices.Clone(rule.Output)
			for f := range rule.Output {
				if splits[q].kept>>f&1 == 0 {
					rule.Output[f] = tree.New("")
				}
			}
			kept := make([]uint32, len(g.Rules[i].Children))
			for _, variable := range variablesOf(rule.Output...) {
				child, fragment := Ref(variable)
				kept[child] |= 1 << fragment
			}
			rule.Output[0] = tree.New("", rule.Output[0])
			for child, state := range g.Rules[i].Children {
				rule.Children = append(rule.Children, number(split{state, kept[child]}))
				for fragment := range widths[state] {
					if kept[child]>>fragment&1 == 0 {
						rule.Output[0].Children = append(rule.Output[0].Children, Var(child, fragment))
					}
				}
			}
			origins[ruleLabel(len(linear.Rules))], linear.Rules = ruleLabel(i), append(linear.Rules, rule)
		}
	}
	return linear, origins
}
