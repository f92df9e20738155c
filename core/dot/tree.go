package dot

import (
	"strings"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

const treeLayout = "nodesep=0.15, ranksep=0.25, splines=line"

// Tree draws a tree or a term.
func Tree(t *tree.Tree) string {
	g := newGraph(treeLayout)
	g.tree(t)
	return g.close()
}

// Pair draws a source tree beside the trees that it becomes.
func Pair(source *tree.Tree, target ...*tree.Tree) string {
	g := newGraph(treeLayout)
	g.panel("source", irtg.Value{Trees: []*tree.Tree{source}})
	g.panel("target", irtg.Value{Trees: target})
	return g.close()
}

// Derivation draws a derivation beside its value in each of the grammar's interpretations.
func Derivation(grammar *irtg.Grammar, derivation *tree.Tree) (string, error) {
	g := newGraph(treeLayout)
	g.panel("derivation", irtg.Value{Trees: []*tree.Tree{derivation}})
	for _, in := range grammar.Interpretations {
		value, err := in.Evaluate(derivation)
		if err != nil {
			return "", err
		}
		g.panel(in.Name, value)
	}
	return g.close(), nil
}

func (g *graph) panel(title string, value irtg.Value) {
	g.printf(`subgraph cluster%d {`, g.nodes)
	g.printf(`  graph [label="%s", labeljust=l, style="rounded,filled", fillcolor="%s", color="%s", penwidth=0.6, margin=12]`, escape(title), paper, grey)
	for _, t := range value.Trees {
		g.tree(t)
	}
	for _, words := range value.Strings {
		g.node(wrap(words), paleAmber, "")
	}
	g.printf("}")
}

// wrap sets words in lines of about forty bytes.
func wrap(words []string) string {
	var label strings.Builder
	width := 0
	for i, word := range words {
		if width > 40 {
			label.WriteString(`\n`)
			width = 0
		} else if i > 0 {
			label.WriteString(" ")
		}
		label.WriteString(escape(word))
		width += len(word) + 1
	}
	return label.String()
}

func (g *graph) tree(t *tree.Tree) int {
	if t.Variable > 0 {
		return g.node(t.String(), blue, ", fontcolor=white")
	} else if len(t.Children) == 0 {
		return g.node(escape(t.Label), paleAmber, "")
	}
	parent := g.node(escape(t.Label), paleBlue, "")
	for _, child := range t.Children {
		g.printf("  n%d -> n%d [arrowhead=none]", parent, g.tree(child))
	}
	return parent
}
