package dot

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/irtg"
)

// Grammar draws a grammar, or the chart or product that is one, as a hypergraph. A state points
// to its rules, which show their weights and terms, and a rule to its numbered children.
func Grammar(grammar *irtg.Grammar) string {
	g := newGraph("nodesep=0.25, ranksep=0.35")
	final := make([]bool, len(grammar.States))
	for _, state := range grammar.Final {
		final[state] = true
	}
	states := make([]int, len(grammar.States))
	node := func(state irtg.State) int {
		if name := escape(grammar.States[state]); states[state] == 0 && final[state] {
			states[state] = g.node(name, blue, ", fontcolor=white")
		} else if states[state] == 0 {
			states[state] = g.node(name, paleBlue, "")
		}
		return states[state]
	}
	for _, state := range grammar.Final { // first, so that they are on top
		node(state)
	}
	for _, rule := range grammar.Rules {
		label := escape(rule.Label)
		if rule.Weight != 1 {
			label += fmt.Sprintf("  [%.4g]", rule.Weight)
		}
		label += `\n`
		for _, in := range grammar.Interpretations {
			label += escape(in.Name+": "+in.Homomorphism[rule.Label].String()) + `\l`
		}
		fill := paper
		if len(rule.Children) == 0 {
			fill = paleAmber
		}
		box := g.node(label, fill, `, fontsize=10, style=filled, penwidth=0.6, color="`+grey+`"`)
		g.printf("  n%d -> n%d [arrowhead=none, weight=3]", node(rule.State), box)
		for i, child := range rule.Children {
			if len(rule.Children) == 1 {
				g.printf("  n%d -> n%d", box, node(child))
			} else {
				g.printf(`  n%d -> n%d [label=" %d"]`, box, node(child), i+1)
			}
		}
	}
	return g.close()
}
