package mbot

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
)

type textWriter struct {
	strings.Builder
	names []string // of the states, quoted and distinct
}

// Write writes the grammar as Read reads it, less the rules that wait for a state without rules.
func (g *Grammar) Write(w io.Writer) error {
	g = g.withoutDeadEnds()
	if len(g.Final) == 0 {
		return errors.New("the grammar has no derivation, so it cannot be written")
	}
	t, taken := textWriter{}, map[string]bool{}
	for i, name := range g.States {
		for taken[name] {
			name += "_" + strconv.Itoa(i)
		}
		taken[name], t.names = true, append(t.names, quoteName(name, endsState))
	}
	for _, final := range g.Final {
		t.WriteString("start " + t.names[final] + "\n")
	}
	input, output := g.Widths()
	for i := range g.Rules {
		start := t.Len()
		if err := t.rule(&g.Rules[i], input, output); err != nil {
			return g.Rules[i].blame(err)
		} else if line := t.String()[start:]; strings.ContainsAny(line, "\r\n") {
			return fmt.Errorf("a name in the rule %.60q holds a line break", line)
		}
		t.WriteByte('\n')
	}
	_, err := io.WriteString(w, t.String())
	return err
}

func (g *Grammar) withoutDeadEnds() *Grammar {
	g = g.clone()
	for before := -1; before != len(g.Rules); {
		before = len(g.Rules)
		widths, _ := g.Widths()
		dead := func(state State) bool { return widths[state] == 0 }
		g.Final = slices.DeleteFunc(g.Final, dead)
		g.Rules = slices.DeleteFunc(g.Rules, func(rule Rule) bool { return slices.ContainsFunc(rule.Children, dead) })
	}
	return g
}

func (t *textWriter) rule(rule *Rule, input, output []int) error {
	children, met := make([]string, len(rule.Children)), map[State]int{}
	for _, variable := range variablesOf(slices.Concat(rule.Input, rule.Output)...) {
		if child, _ := Ref(variable); children[child] == "" {
			state := rule.Children[child]
			children[child] = "?" + t.names[state]
			if met[state]++; met[state] > 1 {
				children[child] += ":" + strconv.Itoa(met[state])
			}
		}
	}
	if child := slices.Index(children, ""); child >= 0 {
		return fmt.Errorf("the child %s is on neither side, which the text format cannot say", t.names[rule.Children[child]])
	}
	t.WriteString(t.names[rule.State] + " -> ")
	t.side(rule, rule.Input, input, children)
	t.WriteString(" => ")
	t.side(rule, rule.Output, output, children)
	if rule.Weight != 1 || rule.Tie > 0 {
		t.WriteString(" [" + strconv.FormatFloat(rule.Weight, 'g', -1, 64) + "]")
	}
	if rule.Tie > 0 {
		t.WriteString(" @ " + strconv.Itoa(rule.Tie))
	}
	return nil
}

// side numbers the fragments of a child unless it takes them all, in order.
func (t *textWriter) side(rule *Rule, side []*tree.Tree, widths []int, children []string) {
	times, shuffled := make([]int, len(children)), make([]bool, len(children))
	for _, variable := range variablesOf(side...) {
		child, fragment := Ref(variable)
		shuffled[child] = shuffled[child] || fragment != times[child]
		times[child]++
	}
	t.trees(side, func(child, fragment int) {
		if t.WriteString(children[child]); shuffled[child] || times[child] != widths[rule.Children[child]] {
			t.WriteString("." + strconv.Itoa(fragment+1))
		}
	})
}

func (t *textWriter) trees(trees []*tree.Tree, variable func(child, fragment int)) {
	for i, node := range trees {
		if i > 0 {
			t.WriteString(", ")
		}
		if node.Variable > 0 {
			variable(Ref(node))
			continue
		}
		if t.WriteString(quoteName(node.Label, endsWord)); len(node.Children) > 0 {
			t.WriteByte('(')
			t.trees(node.Children, variable)
			t.WriteByte(')')
		}
	}
}
