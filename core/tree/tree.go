// Package tree is the one kind of tree that the grammars share: parse trees, derivations, and terms with variables.
//
// A [Tree] is a label over children, and a term is a tree with variables among its leaves. [Parse] and [Tree.String]
// read and write it as f(a, ?1); the formats that embed such terms read them with [Scan]. [Read] takes a parser's
// output, in Penn brackets or CoNLL-U, whose dependencies it turns into phrases. Rule extraction wants
// those as labelled spans over its own tokens, which [Match] gives.
package tree

import "slices"

// MaxDepth is the deepest nesting that any reader of trees accepts.
const MaxDepth = 1000

// A Tree is a label over ordered children. Trees are never changed once built, so they may share subtrees.
type Tree struct {
	Label    string
	Children []*Tree
	// Variable, from 1, makes a leaf of a term stand for that argument.
	Variable int
}

// New returns a node over children.
func New(label string, children ...*Tree) *Tree { return &Tree{Label: label, Children: children} }

// Var returns the leaf that stands for the n-th argument, from 1.
func Var(n int) *Tree { return &Tree{Variable: n} }

// Equal reports whether two trees have the same shape, labels and variables.
func (t *Tree) Equal(other *Tree) bool {
	return t.Label == other.Label && t.Variable == other.Variable && slices.EqualFunc(t.Children, other.Children, (*Tree).Equal)
}

// Size is the number of nodes in some trees.
func Size(trees ...*Tree) int {
	size := len(trees)
	for _, t := range trees {
		size += Size(t.Children...)
	}
	return size
}

// Leaves appends the leaves to dst, from left to right.
func (t *Tree) Leaves(dst []*Tree) []*Tree {
	if len(t.Children) == 0 {
		return append(dst, t)
	}
	for _, child := range t.Children {
		dst = child.Leaves(dst)
	}
	return dst
}

// Yield returns the labels of the leaves.
func (t *Tree) Yield() []string {
	var words []string
	for _, leaf := range t.Leaves(nil) {
		words = append(words, leaf.Label)
	}
	return words
}

// Substitute returns the term with each variable replaced by the tree that it is given.
func (t *Tree) Substitute(value func(variable *Tree) *Tree) *Tree {
	if t.Variable > 0 {
		return value(t)
	}
	if len(t.Children) == 0 {
		return t
	}
	children := make([]*Tree, len(t.Children))
	for i, child := range t.Children {
		children[i] = child.Substitute(value)
	}
	return New(t.Label, children...)
}
