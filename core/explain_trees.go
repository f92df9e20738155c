package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
)

// TreesBlob is the name of the optional blob that OpenTrees takes.
const TreesBlob = decoder.TreesBlob

// OpenTrees checks the model's TreesBlob, from which Explain then gives each sentence's trees.
// The bytes are used in place, and must not change.
func (t *Translator) OpenTrees(data []byte) error {
	shapes, err := t.model.OpenTrees(data)
	if err == nil {
		t.shapes.Store(shapes)
	}
	return err
}

// A Node is a phrase in the tree of a sentence or, without children, a word as the text spells it.
type Node struct {
	Label string
	Span  Span
	// Discontiguous marks the root of one of the several fragments that a rule wrote.
	Discontiguous bool
	Children      []Node
}

// String writes the tree in brackets, for people to read: (NP (DT the) (NN house)).
func (n *Node) String() string {
	if n.Children == nil {
		return n.Label
	}
	text := "(" + n.Label
	for i := range n.Children {
		text += " " + n.Children[i].String()
	}
	return text + ")"
}

// spanOf covers the nodes, or is empty at none if there are none.
func spanOf(nodes []Node, none int) Span {
	if len(nodes) == 0 {
		return Span{none, none}
	}
	span := nodes[0].Span
	for i := range nodes {
		span.cover(nodes[i].Span)
	}
	return span
}

// rooted returns the only tree of a sentence, or else its pieces under one root.
func rooted(pieces []Node, sentence Span) *Node {
	if len(pieces) == 1 && pieces[0].Children != nil {
		return &pieces[0]
	}
	return &Node{Label: "GLUE", Span: sentence, Children: pieces}
}

// A side puts what stands for a rule's words and gaps, one by one, below the nodes of its shape.
type side struct {
	shape  grammar.Shape
	trees  []Node   // those that are complete and have no parent yet
	labels []string // of the nodes that are open
	firsts []int    // where their children start in trees
}

// add takes the next leaf, which may be nothing or several trees. Nodes with no word below them are left out.
func (s *side) add(leaf []Node) {
	for label, ok := s.shape.Open(); ok; label, ok = s.shape.Open() {
		s.labels, s.firsts = append(s.labels, label), append(s.firsts, len(s.trees))
	}
	s.trees = append(s.trees, leaf...)
	for top := len(s.firsts) - 1; top >= 0 && s.shape.Close(); top-- {
		if first := s.firsts[top]; first < len(s.trees) {
			children := s.trees[first:]
			s.trees = append(s.trees[:first:first], Node{Label: s.labels[top], Span: spanOf(children, 0), Children: children})
		}
		s.labels, s.firsts = s.labels[:top], s.firsts[:top]
	}
}
