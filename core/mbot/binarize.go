package mbot

import (
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// MaxBinarizedRank is the most states of a rule that Binarize takes. The rules that replace it can have the square of its size.
const MaxBinarizedRank = 256

// Binarize returns a grammar with at most two states a rule, and one derivation of the same weight for each of g's.
// Two states at a time move to a new one, which hands up as many output fragments as their order needs.
//
// A node of the input with states below three of its children cannot be built from two whole trees. If join is
// empty, a new state reads several siblings, which keeps the trees but makes the grammar an STSSG. Otherwise the
// siblings get a parent labelled join, which keeps the class and the input's yield.
func Binarize(g *Grammar, join string) (*Grammar, error) {
	b := &Grammar{States: slices.Clone(g.States), Final: slices.Clone(g.Final)}
	for _, rule := range g.Rules {
		if len(rule.Children) > MaxBinarizedRank {
			return nil, rule.blame(fmt.Errorf("the rule has %d states, and at most %d can be binarized", len(rule.Children), MaxBinarizedRank))
		}
		if join != "" {
			rule.Input = slices.Clone(rule.Input)
			for i, fragment := range rule.Input {
				rule.Input[i], _ = joinSiblings(fragment, join)
			}
		}
		for len(rule.Children) > 2 {
			rule = splitOff(b, rule, nearestPair(rule.Input))
		}
		b.Rules = append(b.Rules, rule)
	}
	return b, nil
}

// joinSiblings leaves no node with variables below more than two of its children.
func joinSiblings(t *tree.Tree, join string) (joined *tree.Tree, hasVariable bool) {
	if len(t.Children) == 0 {
		return t, t.Variable > 0
	}
	var children []*tree.Tree
	var first, last, count int
	for _, child := range t.Children {
		child, open := joinSiblings(child, join)
		if open {
			if count == 0 {
				first = len(children)
			} else if count >= 2 {
				children = slices.Replace(children, first, last+1, tree.New(join, slices.Clone(children[first:last+1])...))
			}
			last, count = len(children), count+1
		}
		children = append(children, child)
	}
	return tree.New(t.Label, children...), count > 0
}

// nearestPair returns the first two children that meet at a node of the input, in rising order.
func nearestPair(input []*tree.Tree) [2]int {
	var meet func(siblings []*tree.Tree) []int
	meet = func(siblings []*tree.Tree) (children []int) {
		for _, t := range siblings {
			below := meet(t.Children)
			if t.Variable > 0 {
				child, _ := Ref(t)
				below = []int{child}
			}
			if len(below) == 2 {
				return below
			}
			if len(children) < 2 && len(below) == 1 && !slices.Contains(children, below[0]) {
				children = append(children, below[0])
			}
		}
		return children
	}
	if pair := meet(input); len(pair) == 2 {
		return [2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}
	}
	return [2]int{0, 1}
}

// splitOff adds a rule for the parts of a rule that hold only a pair of its children, and returns the rest.
func splitOff(b *Grammar, rule Rule, pair [2]int) Rule {
	part := Rule{
		State:    b.AddState(b.States[rule.State]),
		Children: []State{rule.Children[pair[0]], rule.Children[pair[1]]},
		Weight:   1,
		Line:     rule.Line,
	}
	rule.Input, part.Input = separate(rule.Input, pair)
	rule.Output, part.Output = separate(rule.Output, pair)
	rule.Children = slices.Delete(slices.Clone(rule.Children), pair[1], pair[1]+1)
	rule.Children[pair[0]] = part.State
	b.Rules = append(b.Rules, padded(part))
	return rule
}

// separate cuts out of one side of a rule the largest subtrees whose variables all belong to the pair.
// In what is kept they are the fragments of one child, which takes the place of the pair's first.
func separate(side []*tree.Tree, pair [2]int) (kept, parts []*tree.Tree) {
	const ofPair, ofOthers = 1, 2
	owners := map[*tree.Tree]int{}
	var mark func(t *tree.Tree) int
	mark = func(t *tree.Tree) (owner int) {
		if t.Variable > 0 {
			owner = ofOthers
			if child, _ := Ref(t); slices.Contains(pair[:], child) {
				owner = ofPair
			}
		}
		for _, child := range t.Children {
			owner |= mark(child)
		}
		owners[t] = owner
		return owner
	}
	var cut func(t *tree.Tree) *tree.Tree
	cut = func(t *tree.Tree) *tree.Tree {
		switch {
		case owners[t] == 0:
			return t
		case owners[t] == ofPair:
			parts = append(parts, relink(t, func(child, fragment int) *tree.Tree { return Var(slices.Index(pair[:], child), fragment) }))
			return Var(pair[0], len(parts)-1)
		case t.Variable > 0:
			if child, fragment := Ref(t); child > pair[1] {
				return Var(child-1, fragment)
			}
			return t
		}
		node := tree.New(t.Label)
		for _, child := range t.Children {
			node.Children = append(node.Children, cut(child))
		}
		return node
	}
	for _, fragment := range side {
		mark(fragment)
		kept = append(kept, cut(fragment))
	}
	return kept, parts
}
