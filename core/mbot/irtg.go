package mbot

import (
	"strconv"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

// The interpretations of a grammar's IRTG.
const (
	InputTrees  = "input"
	OutputTrees = "output"
	InputWords  = "input_words"
	OutputWords = "output_words"
)

func ruleLabel(rule int) string { return "r" + strconv.Itoa(rule+1) }

// IRTG returns the grammar with the same states and rules, which are labelled r1, r2 and so on.
// Its interpretations are InputTrees and OutputTrees, then their yields InputWords and OutputWords, all tuples.
func (g *Grammar) IRTG() *irtg.Grammar {
	interpreted := &irtg.Grammar{
		RTG:  irtg.RTG{States: g.States, Final: g.Final, Rules: make([]irtg.Rule, len(g.Rules))},
		Ties: map[string]int{},
		Interpretations: []irtg.Interpretation{
			{Name: InputTrees, Algebra: irtg.TreeTuples}, {Name: OutputTrees, Algebra: irtg.TreeTuples},
			{Name: InputWords, Algebra: irtg.StringTuples}, {Name: OutputWords, Algebra: irtg.StringTuples},
		},
	}
	in := interpreted.Interpretations
	for i := range in {
		in[i].Homomorphism = make(irtg.Homomorphism, len(g.Rules))
	}
	for i, rule := range g.Rules {
		label := ruleLabel(i)
		interpreted.Rules[i] = irtg.Rule{State: rule.State, Label: label, Children: rule.Children, Weight: rule.Weight, Line: rule.Line}
		if rule.Tie > 0 {
			interpreted.Ties[label] = rule.Tie
		}
		for side, fragments := range [][]*tree.Tree{rule.Input, rule.Output} {
			terms := substitute(fragments, projection)
			in[side].Homomorphism[label] = joinTerms("**", terms)
			yields := make([]*tree.Tree, len(fragments))
			for f, fragment := range fragments {
				yields[f] = joinTerms("*", substitute(fragment.Leaves(nil), projection))
			}
			in[2+side].Homomorphism[label] = joinTerms("**", yields)
		}
	}
	return interpreted
}

func projection(child, fragment int) *tree.Tree {
	return tree.New("proj_"+strconv.Itoa(fragment+1), tree.Var(child+1))
}

// joinTerms puts a balanced tree of a binary symbol over terms.
func joinTerms(symbol string, terms []*tree.Tree) *tree.Tree {
	if len(terms) == 1 {
		return terms[0]
	}
	return tree.New(symbol, joinTerms(symbol, terms[:len(terms)/2]), joinTerms(symbol, terms[len(terms)/2:]))
}
