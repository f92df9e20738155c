package mbot

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/internal/notation"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// An xrState is a state of a top-down transducer, with the label that its input's root must have, if any.
type xrState struct{ name, root string }

type xrRule struct {
	Rule
	children  []xrState
	variables map[string]int
}

// ReadTiburon reads an extended top-down transducer in Tiburon's .xr format. It must neither copy nor delete,
// which makes it an STSG. Where a variable asks state q for the root N, a state "q:N" has those of q's rules.
func ReadTiburon(r io.Reader) (*Grammar, error) {
	g, numbers := &Grammar{}, map[xrState]State{}
	var states []xrState
	var rules []xrRule
	// The numbers of the rules: by state, and by state and the root that they ask for, if any.
	byState, byRoot := map[string][]int{}, map[xrState][]int{}
	number := func(state xrState) State {
		if _, known := numbers[state]; !known {
			numbers[state], states = g.AddState(strings.TrimSuffix(state.name+":"+state.root, ":")), append(states, state)
		}
		return numbers[state]
	}
	start, startLine, err := notation.ReadTiburon(r, "XR", func(line int, left *tree.Tree, rest *notation.TiburonLine) error {
		state, root, found := cutUnquoted(left.Label, '.')
		if !found || root == "" {
			return fmt.Errorf("a rule starts with a state, a dot and a tree, not %.30q", left.Label)
		}
		state = notation.TiburonUnquote(state)
		rule := xrRule{Rule: Rule{State: number(xrState{name: state}), Line: line}, variables: map[string]int{}}
		if err := rule.read(tree.New(root, left.Children...), rest); err != nil {
			return err
		}
		key := xrState{state, rule.root()}
		byState[state], byRoot[key] = append(byState[state], len(rules)), append(byRoot[key], len(rules))
		rules = append(rules, rule)
		return nil
	})
	if err != nil {
		return nil, err
	} else if start = notation.TiburonUnquote(start); byState[start] == nil {
		return nil, &lines.Error{Line: startLine, Err: fmt.Errorf("the start state %.30q has no rule", start)}
	}
	g.Final = []State{number(xrState{name: start})}
	for q := 0; q < len(states); q++ { //nolint:intrange // the rules add states
		state := states[q]
		fitting := byState[state.name]
		if state.root != "" {
			fitting = slices.Sorted(slices.Values(slices.Concat(byRoot[state], byRoot[xrState{name: state.name}])))
		}
		for _, i := range fitting {
			rule, children := rules[i].Rule, rules[i].children
			if rules[i].Input[0].Variable > 0 && rules[i].root() == "" { // it reads nothing, and hands the constraint down
				children = []xrState{{children[0].name, state.root}}
			}
			rule.State = State(q)
			for _, child := range children {
				rule.Children = append(rule.Children, number(child))
			}
			g.Rules = append(g.Rules, rule)
		}
	}
	return g, g.Check()
}

// root is the label that the rule's input must have, or empty for any.
func (r *xrRule) root() string {
	if r.Input[0].Variable > 0 {
		return r.children[0].root
	}
	return r.Input[0].Label
}

func (r *xrRule) read(left *tree.Tree, rest *notation.TiburonLine) error {
	right, err := rest.Tree()
	if err != nil {
		return err
	} else if r.Weight, r.Tie, err = rest.Ending(); err != nil {
		return err
	}
	r.Tie++ // Tiburon counts from 0
	var names []string
	r.Input, err = xrFragment(left, ':', func(name, root string) (*tree.Tree, error) {
		if _, twice := r.variables[name]; twice {
			return nil, fmt.Errorf("the variable %s is twice on the left side", name)
		}
		r.variables[name], r.children, names = len(names), append(r.children, xrState{root: root}), append(names, name)
		return Var(len(names)-1, 0), nil
	})
	if err != nil {
		return err
	}
	r.Output, err = xrFragment(right, '.', func(state, name string) (*tree.Tree, error) {
		child, known := r.variables[name]
		if !known {
			return nil, fmt.Errorf("the left side has no variable %q: a word with a dot needs quotes", name)
		} else if r.children[child].name != "" {
			return nil, fmt.Errorf("the rule copies %s, but only linear rules make an STSG", name)
		}
		r.children[child].name = state
		return Var(child, 0), nil
	})
	for child, state := range r.children {
		if err == nil && state.name == "" {
			err = errors.New("the rule deletes " + names[child] + ", but only non-deleting rules make an STSG")
		}
	}
	return err
}

// xrFragment unquotes a side, in which each leaf that has the mark is a variable.
func xrFragment(side *tree.Tree, mark byte, variable func(before, after string) (*tree.Tree, error)) ([]*tree.Tree, error) {
	if before, after, found := cutUnquoted(side.Label, mark); found && before != "" && len(side.Children) == 0 {
		leaf, err := variable(notation.TiburonUnquote(before), notation.TiburonUnquote(after))
		return []*tree.Tree{leaf}, err
	}
	node := tree.New(notation.TiburonUnquote(side.Label))
	for _, child := range side.Children {
		below, err := xrFragment(child, mark, variable)
		if err != nil {
			return nil, err
		}
		node.Children = append(node.Children, below...)
	}
	return []*tree.Tree{node}, nil
}

func cutUnquoted(symbol string, mark byte) (before, after string, found bool) {
	quoted := false
	for i := range len(symbol) {
		if quoted = quoted != (symbol[i] == '"'); !quoted && symbol[i] == mark {
			return symbol[:i], symbol[i+1:], true
		}
	}
	return symbol, "", false
}
