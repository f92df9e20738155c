package irtg

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/internal/notation"
	"github.com/treeling-mt/treeling/core/tree"
)

// ReadTiburon reads a regular tree grammar in Tiburon's .rtg format. Its rules get the labels
// r1, r2 and so on, whose terms in the one interpretation, "tree", are the right sides.
func ReadTiburon(r io.Reader) (*Grammar, error) {
	g, states := &Grammar{Ties: map[string]int{}}, stateNames{}
	var rightSides []*tree.Tree
	start, startLine, err := notation.ReadTiburon(r, "RTG", func(number int, left *tree.Tree, line *notation.TiburonLine) error {
		right, err := line.Tree()
		if err != nil {
			return err
		}
		weight, tie, err := line.Ending()
		rule := Rule{State: states.intern(&g.RTG, left.Label), Label: "r" + strconv.Itoa(len(g.Rules)+1), Weight: weight, Line: number}
		if tie >= 0 {
			g.Ties[rule.Label] = tie
		}
		g.Rules, rightSides = append(g.Rules, rule), append(rightSides, right)
		return err
	})
	if err != nil {
		return nil, err
	} else if _, found := states[start]; !found {
		return nil, errorAt(startLine, "the start state %.30q has no rule", start)
	}
	g.Final = []State{states[start]}
	terms := make(Homomorphism, len(g.Rules))
	for i := range g.Rules {
		terms[g.Rules[i].Label] = AppendArities(g.Rules[i].takeStates(rightSides[i], states))
	}
	for i, name := range g.States {
		g.States[i] = notation.TiburonUnquote(name)
	}
	g.Interpretations = []Interpretation{{Name: "tree", Algebra: TreesWithArities, Homomorphism: terms}}
	return checked(g)
}

// takeStates makes the states in a right side the rule's children, and returns it with variables in their place.
func (r *Rule) takeStates(right *tree.Tree, states stateNames) *tree.Tree {
	if state, found := states[right.Label]; found && len(right.Children) == 0 {
		r.Children = append(r.Children, state)
		return tree.Var(len(r.Children))
	}
	term := tree.New(notation.TiburonUnquote(right.Label))
	for _, child := range right.Children {
		term.Children = append(term.Children, r.takeStates(child, states))
	}
	return term
}

// WriteTiburon writes in Tiburon's .rtg format a grammar that ReadTiburon gave, or a chart or product of one.
func (g *Grammar) WriteTiburon(w io.Writer) error {
	if len(g.Interpretations) != 1 || g.Interpretations[0].Algebra != TreesWithArities {
		return fmt.Errorf("an .rtg file holds one interpretation, in the %s", TreesWithArities)
	}
	if !slices.ContainsFunc(g.Rules, g.startsWith()) {
		return errNothingToWrite
	}
	terms := g.Interpretations[0].Homomorphism
	terminals, hasRules := map[string]bool{}, make([]bool, len(g.States))
	for _, rule := range g.Rules {
		hasRules[rule.State] = true
		for _, leaf := range terms[rule.Label].Leaves(nil) {
			terminals[strings.TrimSuffix(leaf.Label, "_0")] = true
		}
	}
	p := printer{quote: tiburonQuote}
	states := p.stateNames(append(slices.Clip(g.States), "start"), terminals)
	state := func(q State) string {
		if !hasRules[q] && p.err == nil {
			p.err = fmt.Errorf("the state %q has no rule, so it would be read as a terminal", g.States[q])
		}
		return states[q]
	}
	p.print("% TYPE RTG\n")
	if len(g.Final) == 1 {
		p.print(state(g.Final[0]), "\n")
	} else {
		start := states[len(g.States)]
		p.print(start, "\n")
		for _, final := range g.Final {
			p.print(start, " -> ", state(final), " # 1\n")
		}
	}
	for _, rule := range g.Rules {
		p.print(states[rule.State], " -> ")
		p.tiburonTerm(terms[rule.Label], func(variable int) string { return state(rule.Children[variable-1]) })
		p.print(" # ", strings.ToUpper(formatWeight(rule.Weight)))
		if tie, tied := g.Ties[rule.Label]; tied {
			p.print(" @ ", strconv.Itoa(tie))
		}
		p.print("\n")
	}
	return p.flush(w)
}

func (p *printer) tiburonTerm(term *tree.Tree, variable func(int) string) {
	if term.Variable > 0 {
		p.print(variable(term.Variable))
		return
	}
	p.print(p.name(strings.TrimSuffix(term.Label, "_"+strconv.Itoa(len(term.Children)))))
	p.list(len(term.Children), " ", func(i int) { p.tiburonTerm(term.Children[i], variable) })
}

func tiburonQuote(name string) (string, error) {
	switch {
	case name != `"` && strings.ContainsAny(name, "\"\n"):
		return "", fmt.Errorf("the symbol %q cannot be quoted in Tiburon's format", name)
	case name == "" || strings.ContainsAny(name, " \t\r\"().,#@%>:"):
		return `"` + name + `"`, nil
	}
	return name, nil
}

// ReadValue is ParseValue, but also takes a tree as Tiburon writes it, f(a b), or in a treebank's brackets, (f a b).
func (a Algebra) ReadValue(text string) (Value, error) {
	value, err := a.ParseValue(text)
	if err == nil || !a.OfTrees() {
		return value, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "(") {
		if parsed, _ := tree.ReadPenn(strings.NewReader(text)); len(parsed) == 1 && parsed[0].Tree != nil {
			return Value{Algebra: a, Trees: []*tree.Tree{parsed[0].Tree}}, nil
		}
	}
	line := notation.NewTiburonLine(text)
	if t, failed := line.Tree(); failed == nil && !line.More() {
		return Value{Algebra: a, Trees: []*tree.Tree{new(Rule).takeStates(t, nil)}}, nil
	}
	return value, err
}
