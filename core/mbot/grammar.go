package mbot

import (
	"slices"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// A State is an index into Grammar.States.
type State = irtg.State

// A Grammar relates sequences of trees. A pair weighs the sum of its derivations from final states.
type Grammar struct {
	States []string // their names
	Final  []State
	Rules  []Rule
}

// A Rule builds a state's input and output fragments from those of its children. All rules of a state have
// the same numbers of fragments, at least one a side. A child's fragment is used at most once.
type Rule struct {
	State         State
	Children      []State
	Weight        float64
	Input, Output []*tree.Tree // whose variables come from Var
	Tie           int          // from 1: a class of rules that share their counts in training
	Line          int          // of the file that it was read from, or 0
}

const childBits = 20

// Var returns the leaf that stands for a fragment of a child, both from 0. Var(i, 0) is tree.Var(i+1).
func Var(child, fragment int) *tree.Tree { return tree.Var(1 + child + fragment<<childBits) }

// Ref undoes Var. A variable's label means nothing.
func Ref(variable *tree.Tree) (child, fragment int) {
	return (variable.Variable - 1) & (1<<childBits - 1), (variable.Variable - 1) >> childBits
}

// variablesOf returns the variables of some fragments, from left to right.
func variablesOf(fragments ...*tree.Tree) []*tree.Tree {
	var leaves []*tree.Tree
	for _, fragment := range fragments {
		leaves = fragment.Leaves(leaves)
	}
	return slices.DeleteFunc(leaves, func(leaf *tree.Tree) bool { return leaf.Variable == 0 })
}

// substitute returns fragments with each variable replaced by the tree that it is given.
func substitute(fragments []*tree.Tree, value func(child, fragment int) *tree.Tree) []*tree.Tree {
	filled := make([]*tree.Tree, len(fragments))
	for i, fragment := range fragments {
		filled[i] = fragment.Substitute(func(variable *tree.Tree) *tree.Tree { return value(Ref(variable)) })
	}
	return filled
}

// AddState adds a state and returns it. Names need not differ: Write numbers those that recur.
func (g *Grammar) AddState(name string) State {
	g.States = append(g.States, name)
	return State(len(g.States) - 1)
}

// Widths returns the numbers of input and output fragments of each state, or 0 for one without rules.
func (g *Grammar) Widths() (input, output []int) {
	input, output = make([]int, len(g.States)), make([]int, len(g.States))
	for _, rule := range slices.Backward(g.Rules) {
		input[rule.State], output[rule.State] = len(rule.Input), len(rule.Output)
	}
	return input, output
}

// Inverse returns the grammar with its sides exchanged.
func (g *Grammar) Inverse() *Grammar {
	inverse := g.clone()
	for i, rule := range g.Rules {
		inverse.Rules[i].Input, inverse.Rules[i].Output = rule.Output, rule.Input
	}
	return inverse
}

func (g *Grammar) clone() *Grammar {
	return &Grammar{States: slices.Clone(g.States), Final: slices.Clone(g.Final), Rules: slices.Clone(g.Rules)}
}
