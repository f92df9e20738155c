package mbot

import (
	"fmt"
	"io"
	"slices"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// ReadAlto reads a grammar in Alto's .irtg format that has two interpretations in trees or their tuples.
// The first of them is the input.
func ReadAlto(r io.Reader) (*Grammar, error) {
	interpreted, err := irtg.ReadAlto(r)
	if err != nil {
		return nil, err
	}
	var sides [][]irtg.Operation
	for _, in := range interpreted.Interpretations {
		if in.Algebra.OfTrees() && in.Algebra != irtg.TagTrees {
			operations, _, err := interpreted.Operations(&in)
			if err != nil {
				return nil, err
			}
			sides = append(sides, operations)
		}
	}
	if len(sides) != 2 {
		return nil, fmt.Errorf("a transducer has 2 interpretations in trees or tuples of trees, not %d", len(sides))
	}
	g := &Grammar{States: interpreted.States, Final: interpreted.Final}
	for i, rule := range interpreted.Rules {
		if sides[0][i] != nil { // or it derives nothing
			g.Rules = append(g.Rules, Rule{
				State: rule.State, Children: rule.Children, Weight: rule.Weight, Line: rule.Line,
				Input: operationFragments(sides[0][i]), Output: operationFragments(sides[1][i]),
			})
		}
	}
	return g, g.Check()
}

func operationFragments(operation irtg.Operation) []*tree.Tree {
	open := []*tree.Tree{{}}
	for _, piece := range operation {
		parent := open[len(open)-1]
		switch piece.Kind {
		case irtg.Word:
			parent.Children = append(parent.Children, tree.New(piece.Text))
		case irtg.Fragment:
			parent.Children = append(parent.Children, Var(piece.Child, piece.Fragment))
		case irtg.Open:
			open = append(open, tree.New(piece.Text))
			parent.Children = append(parent.Children, open[len(open)-1])
		case irtg.Close:
			open = open[:len(open)-1]
		case irtg.Break:
		}
	}
	return open[0].Children
}

// WriteAlto writes the grammar in Alto's .irtg format, with the interpretations InputTrees and OutputTrees.
func (g *Grammar) WriteAlto(w io.Writer) error {
	interpreted := g.IRTG()
	interpreted.Interpretations = slices.DeleteFunc(interpreted.Interpretations, func(in irtg.Interpretation) bool { return !in.Algebra.OfTrees() })
	return interpreted.WriteAlto(w)
}
