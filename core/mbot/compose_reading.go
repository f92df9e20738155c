package mbot

import (
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// A reading is an MBOT whose rules are cut into moves that read at most one node each, so that a deep input
// fragment can match across the rules of another MBOT. A reader is a state, or a subtree of an input
// fragment; the latter hands up all fragments of the states in it.
type reading struct {
	readers  []reader
	final    []State
	moves    map[readingKey][]move
	subtrees map[string]State
}

type reader struct {
	name   string
	width  int
	silent []move // read nothing
	loops  bool   // silent moves lead from here to a cycle of them
}

type readingKey struct {
	reader State
	label  string
	arity  int
}

type move struct {
	weight float64
	below  []State      // a reader for each child of the node; if silent, one for the node itself
	output []*tree.Tree // its variables stand for the fragments of below
}

func newReading(g *Grammar) (*reading, error) {
	g, err := wholeInputs(g)
	if err != nil {
		return nil, err
	}
	r := &reading{final: g.Final, moves: map[readingKey][]move{}, subtrees: map[string]State{}}
	for _, name := range g.States {
		r.readers = append(r.readers, reader{name: name})
	}
	for _, rule := range g.Rules {
		r.readers[rule.State].width = len(rule.Output)
	}
	for _, rule := range g.Rules {
		r.addRule(&rule)
	}
	r.findLoops()
	return r, nil
}

func (r *reading) addRule(rule *Rule) {
	input := rule.Input[0]
	subtrees := input.Children
	if input.Variable > 0 {
		subtrees = rule.Input
	}
	m := move{weight: rule.Weight}
	holder, offset := make([]int, len(rule.Children)), make([]int, len(rule.Children))
	for i, subtree := range subtrees {
		m.below = append(m.below, r.readerOf(subtree, rule))
		width := 0
		for _, variable := range variablesOf(subtree) {
			child, _ := Ref(variable)
			holder[child], offset[child] = i, width
			width += r.readers[rule.Children[child]].width
		}
	}
	m.output = substitute(rule.Output, func(child, fragment int) *tree.Tree { return Var(holder[child], offset[child]+fragment) })
	if input.Variable > 0 {
		r.readers[rule.State].silent = append(r.readers[rule.State].silent, m)
	} else {
		key := readingKey{rule.State, input.Label, len(subtrees)}
		r.moves[key] = append(r.moves[key], m)
	}
}

// readerOf returns the reader of a subtree of a rule's input. Equal subtrees share one.
func (r *reading) readerOf(t *tree.Tree, rule *Rule) State {
	if t.Variable > 0 {
		child, _ := Ref(t)
		return rule.Children[child]
	}
	m := move{weight: 1}
	for _, child := range t.Children {
		m.below = append(m.below, r.readerOf(child, rule))
	}
	key := fmt.Sprint(m.below, t.Label)
	if known, found := r.subtrees[key]; found {
		return known
	}
	for i, below := range m.below {
		m.output = append(m.output, fragmentsOf(i, r.readers[below].width)...)
	}
	added := State(len(r.readers))
	r.subtrees[key], r.readers = added, append(r.readers, reader{name: t.Label, width: len(m.output)})
	r.moves[readingKey{added, t.Label, len(m.below)}] = []move{m}
	return added
}

func (r *reading) findLoops() {
	visited := make([]bool, len(r.readers))
	var loops func(State) bool
	loops = func(state State) bool {
		if reader := &r.readers[state]; !visited[state] {
			visited[state], reader.loops = true, true // as those below find it, if they lead back here
			reader.loops = slices.ContainsFunc(reader.silent, func(m move) bool { return loops(m.below[0]) })
		}
		return r.readers[state].loops
	}
	for state := range r.readers {
		loops(State(state))
	}
}
