package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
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
	return "(" + n.Label + brackets(n.Children) + ")"
}

// brackets writes each tree after a space.
func brackets(nodes []Node) (text string) {
	for i := range nodes {
		text += " " + nodes[i].String()
	}
	return text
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

// A side is what stands for each word and gap of one side of a rule. That may be nothing, or several trees.
type side struct {
	leaves    [][]Node
	fragments []int // by leaf: the one that it lies in
	last      int   // the number of breaks
}

func (s *side) add(leaf []Node) {
	s.leaves, s.fragments = append(s.leaves, leaf), append(s.fragments, s.last)
}

// build puts the leaves below the rule's trees, if it has any, and returns the trees of each fragment.
func (s *side) build(trees []*tree.Tree) [][]Node {
	built := make([][]Node, s.last+1)
	if trees == nil {
		for i, leaf := range s.leaves {
			built[s.fragments[i]] = append(built[s.fragments[i]], leaf...)
		}
	}
	next := 0
	for _, t := range trees {
		if next < len(s.leaves) {
			fragment := &built[s.fragments[next]]
			*fragment = s.fill(*fragment, t, &next)
		}
	}
	return built
}

// fill appends a tree over the next leaves, without the nodes that have no word below them.
func (s *side) fill(dst []Node, t *tree.Tree, next *int) []Node {
	if t.Variable > 0 {
		*next++
		return append(dst, s.leaves[t.Variable-1]...)
	}
	var children []Node
	for _, child := range t.Children {
		children = s.fill(children, child, next)
	}
	if children == nil {
		return dst
	}
	return append(dst, Node{Label: t.Label, Span: spanOf(children, 0), Children: children})
}

// bracketRule writes a rule's trees over its own words and gaps.
func bracketRule(step *decoder.Step, trees *grammar.Trees) string {
	return (bracketSide(step.Source, trees.Source) + " |||" + bracketSide(step.Target, trees.Target))[1:]
}

func bracketSide(symbols []string, trees []*tree.Tree) (text string) {
	var s side
	for _, symbol := range symbols {
		if symbol == "||" {
			s.last++
		} else {
			s.add([]Node{{Label: symbol}})
		}
	}
	for i, fragment := range s.build(trees) {
		if i > 0 {
			text += " ||"
		}
		text += brackets(fragment)
	}
	return text
}
