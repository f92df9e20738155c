package mbot

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/tree"
)

// ErrNoTreeRead is the fault of the stage at which a cascade ends early.
var ErrNoTreeRead = errors.New("no parse: the grammar reads none of the trees that it is given")

// Cascade returns the MBOT of all ways to take one tree through several grammars in turn. Only what the tree can
// reach is composed, and nothing is pruned between the stages, so its best derivations are those of the whole.
func Cascade(input *tree.Tree, stages ...*Grammar) (g *Grammar, err error) {
	g = identityOf(input)
	for i, stage := range stages {
		if g, err = Compose(g, stage); err != nil {
			if at := new(OperandError); errors.As(err, &at) {
				at.Operand += i - 1
			}
			return nil, err
		} else if len(g.Rules) == 0 {
			return nil, &OperandError{i, ErrNoTreeRead}
		}
	}
	return g, nil
}

// identityOf returns the MBOT that takes one tree to itself. Its states number the nodes in preorder.
func identityOf(t *tree.Tree) *Grammar {
	g := &Grammar{Final: []State{0}}
	var add func(t *tree.Tree) State
	add = func(t *tree.Tree) State {
		rule, node := Rule{State: State(len(g.States)), Weight: 1}, tree.New(t.Label)
		g.States = append(g.States, "n"+strconv.Itoa(len(g.States)))
		for i, child := range t.Children {
			rule.Children, node.Children = append(rule.Children, add(child)), append(node.Children, Var(i, 0))
		}
		rule.Input, rule.Output = []*tree.Tree{node}, []*tree.Tree{node}
		g.Rules = append(g.Rules, rule)
		return rule.State
	}
	add(t)
	return g
}
