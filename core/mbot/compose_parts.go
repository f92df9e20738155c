package mbot

import (
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// padded gives a side without fragments one that no rule above will use.
func padded(r Rule) Rule {
	unused := []*tree.Tree{tree.New("_")}
	if len(r.Input) == 0 {
		r.Input = unused
	}
	if len(r.Output) == 0 {
		r.Output = unused
	}
	return r
}

// relink replaces each variable of a fragment.
func relink(t *tree.Tree, to func(child, fragment int) *tree.Tree) *tree.Tree {
	return t.Substitute(func(variable *tree.Tree) *tree.Tree { return to(Ref(variable)) })
}

// fragmentsOf returns the variables for a child's first fragments.
func fragmentsOf(child, width int) (variables []*tree.Tree) {
	for fragment := range width {
		variables = append(variables, Var(child, fragment))
	}
	return variables
}

// usefulPart returns g without the rules and states that no derivation uses. States are numbered from the top.
func usefulPart(g *Grammar) *Grammar {
	missing, users := make([]int, len(g.Rules)), make([][]int, len(g.States))
	var complete []int
	for i, rule := range g.Rules {
		if missing[i] = len(rule.Children); missing[i] == 0 {
			complete = append(complete, i)
		}
		for _, child := range rule.Children {
			users[child] = append(users[child], i)
		}
	}
	rulesOf := make([][]int, len(g.States))
	for n := 0; n < len(complete); n++ {
		state := g.Rules[complete[n]].State
		rulesOf[state] = append(rulesOf[state], complete[n])
		for _, user := range users[state] {
			if missing[user]--; missing[user] == 0 {
				complete = append(complete, user)
			}
		}
		users[state] = nil
	}
	useful, numbers := &Grammar{}, map[State]State{}
	var reached []State
	number := func(states []State) (renumbered []State) {
		for _, state := range states {
			if len(rulesOf[state]) == 0 {
				continue
			}
			if _, found := numbers[state]; !found {
				numbers[state], reached = State(len(reached)), append(reached, state)
				useful.States = append(useful.States, g.States[state])
			}
			renumbered = append(renumbered, numbers[state])
		}
		return renumbered
	}
	useful.Final = number(g.Final)
	for n := 0; n < len(reached); n++ { //nolint:intrange // number makes reached grow
		slices.Sort(rulesOf[reached[n]])
		for _, i := range rulesOf[reached[n]] {
			rule := g.Rules[i]
			rule.State, rule.Children = State(n), number(rule.Children)
			useful.Rules = append(useful.Rules, rule)
		}
	}
	return useful
}
