package irtg

import "github.com/treeling-mt/treeling/core/tree"

// A State is an index into RTG.States.
type State = int32

// A Rule rewrites a state to a label over further states.
type Rule struct {
	State    State
	Label    string
	Children []State
	Weight   float64 // weights multiply along a derivation
	Line     int     // of the file that it was read from, or 0
	Origin   int     // in a chart: the index of the rule that it comes from, in the grammar that was parsed
}

// An RTG is a weighted regular tree grammar in normal form: each rule makes one node.
type RTG struct {
	States []string // their names
	Final  []State  // where derivations start
	Rules  []Rule
}

// A Homomorphism maps each label to a term, whose variables stand for the label's children.
// Terms may share nodes: replace a term rather than change it.
type Homomorphism map[string]*tree.Tree

// An Interpretation gives each derivation a value: that of its image under the homomorphism, in the algebra.
type Interpretation struct {
	Name         string
	Algebra      Algebra
	Homomorphism Homomorphism
}

// A Grammar is an interpreted regular tree grammar. A tuple of values weighs the sum of its derivations.
type Grammar struct {
	RTG
	Interpretations []Interpretation
	Features        []string       // Alto's feature declarations, which are only kept to be written again
	Ties            map[string]int // by label: Tiburon's classes of rules that share their counts in training
}
