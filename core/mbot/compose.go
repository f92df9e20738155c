package mbot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// MaxComposedRules bounds the rules and parts of rules that a composition builds, useless ones included.
// One with many states counts as several, and 16 attempts to match a rule as one.
const MaxComposedRules = 4_000_000

var errLargeComposition = fmt.Errorf("the result is too large: it passes the limit of %d rules and parts of rules", MaxComposedRules)

// unread takes the place of a reader for a fragment that the first grammar deletes further up. The second never
// sees it, so it must neither weigh nor reject it.
const unread State = -1

// An OperandError is a fault of one of the grammars that an operation was given.
type OperandError struct {
	Operand int // from 0
	Err     error
}

func (e *OperandError) Error() string { return e.Err.Error() }
func (e *OperandError) Unwrap() error { return e.Err }

// Compose returns the MBOT that does first and then second. It has one derivation for each pair of theirs that
// agree on the tree between them, with the product of their weights. It has no rules if there is no such pair.
func Compose(first, second *Grammar) (*Grammar, error) {
	r, err := newReading(second)
	if err != nil {
		return nil, &OperandError{1, err}
	}
	c := &composer{first: usefulPart(first), reading: r, known: map[string]State{}, nodes: map[*tree.Tree]int{}}
	c.fragmentsRead, c.nodesRead = map[fragmentGoal]bool{}, map[nodeGoal]bool{}
	c.rulesOf = make([][]*Rule, len(c.first.States))
	for i := range c.first.Rules {
		rule := &c.first.Rules[i]
		c.rulesOf[rule.State] = append(c.rulesOf[rule.State], rule)
	}
	for _, state := range c.first.Final {
		if rule := c.rulesOf[state][0]; len(rule.Output) != 1 {
			return nil, &OperandError{0, rule.blame(errors.New("a final state must make one tree for the next grammar to read"))}
		}
		for _, reader := range r.final {
			c.Final = append(c.Final, c.pair(state, []State{reader}))
		}
	}
	for n := 0; n < len(c.agenda) && c.err == nil; n++ {
		c.agenda[n]()
		c.agenda[n] = nil
	}
	if c.err != nil {
		return nil, c.err
	}
	return usefulPart(&c.Grammar), nil
}

// A composer builds a composition from the top down, by running the second grammar over the outputs of the first's rules.
type composer struct {
	Grammar
	*reading
	first         *Grammar
	rulesOf       [][]*Rule
	known         map[string]State
	nodes         map[*tree.Tree]int // numbers, for the keys of known
	agenda        []func()           // each adds the rules of one state
	fragmentsRead map[fragmentGoal]bool
	nodesRead     map[nodeGoal]bool
	leaves        [][]*tree.Tree // by child and fragment
	work, tries   int
	err           error
}

// variables returns those for a child's first fragments. All rules share them, as they are most of what is built.
func (c *composer) variables(child, width int) []*tree.Tree {
	for len(c.leaves) <= child {
		c.leaves = append(c.leaves, nil)
	}
	for len(c.leaves[child]) < width {
		c.leaves[child] = append(c.leaves[child], Var(child, len(c.leaves[child])))
	}
	return c.leaves[child][:width:width]
}

func (c *composer) variable(child, fragment int) *tree.Tree {
	return c.variables(child, fragment+1)[fragment]
}

func (c *composer) spend(states int) bool {
	if c.work += 1 + states/4; c.work > MaxComposedRules {
		c.err = errLargeComposition
	}
	return c.err == nil
}

// try counts a match, which may fail and build nothing, as a small part of a rule.
func (c *composer) try() bool {
	c.tries++
	return c.err == nil && (c.tries%16 != 0 || c.spend(0))
}

// pair returns the state that is a state of the first grammar with a reader for each of its fragments.
// Its fragments are those of the readers, in order.
func (c *composer) pair(state State, readers []State) State {
	key := binary.AppendVarint([]byte{'p'}, int64(state))
	for _, reader := range readers {
		key = binary.AppendVarint(key, int64(reader))
	}
	if known, found := c.known[string(key)]; found {
		return known
	}
	name := c.first.States[state]
	for _, reader := range readers {
		if name += "/"; reader != unread {
			name += c.readers[reader].name
		}
	}
	added := c.AddState(name)
	c.known[string(key)] = added
	c.agenda = append(c.agenda, func() {
		for _, rule := range c.rulesOf[state] {
			var goals []goal
			for i, reader := range readers {
				if reader != unread {
					goals = append(goals, goal{reader, rule.Output[i]})
				}
			}
			if c.spend(0) {
				c.addRules(added, rule, c.runner(rule).all(goals))
			}
		}
	})
	return added
}

// halfway returns the state in which goals remain of a rule's output. Its fragments are theirs, in order.
func (c *composer) halfway(rule *Rule, goals []goal) State {
	key := fmt.Appendf(nil, "h%p", rule)
	for _, g := range goals {
		if c.nodes[g.node] == 0 {
			c.nodes[g.node] = len(c.nodes) + 1
		}
		key = binary.AppendVarint(binary.AppendVarint(append(key, ' '), int64(g.reader)), int64(c.nodes[g.node]))
	}
	if known, found := c.known[string(key)]; found {
		return known
	}
	next := slices.IndexFunc(goals, goal.open)
	added := c.AddState(c.first.States[rule.State] + "/" + c.readers[goals[next].reader].name)
	c.known[string(key)] = added
	c.agenda = append(c.agenda, func() {
		r := c.runner(rule)
		c.addRules(added, rule, r.product([][]run{{r.hold(goals[:next]...)}, r.step(goals[next]), {r.hold(goals[next+1:]...)}}))
	})
	return added
}

// addRules makes a rule of each run. One that has not come down to the variables reads no input yet.
func (c *composer) addRules(state State, rule *Rule, runs []run) {
	for _, run := range runs {
		if !c.spend(len(rule.Children)) {
			return
		}
		composed := Rule{State: state, Weight: run.weight}
		holder, offset := make([]int, len(run.left)), make([]int, len(run.left))
		if slices.ContainsFunc(run.left, goal.open) {
			composed.Children, composed.Input = []State{c.halfway(rule, run.left)}, c.variables(0, len(rule.Input))
			for i := 1; i < len(offset); i++ {
				offset[i] = offset[i-1] + c.readers[run.left[i-1].reader].width
			}
		} else {
			composed.Children, composed.Input = c.children(rule, run.left, holder, offset), rule.Input
			composed.Weight *= rule.Weight
		}
		composed.Output = substitute(run.output, func(i, fragment int) *tree.Tree { return c.variable(holder[i], offset[i]+fragment) })
		c.Rules = append(c.Rules, padded(composed))
	}
}

// children pairs a rule's children with the readers that reached their variables.
// For each goal it notes the child that has its fragments, and where they start.
func (c *composer) children(rule *Rule, goals []goal, holder, offset []int) (children []State) {
	readers := make([][]State, len(rule.Children))
	for child, state := range rule.Children {
		readers[child] = slices.Repeat([]State{unread}, len(c.rulesOf[state][0].Output))
	}
	for _, g := range goals {
		child, fragment := Ref(g.node)
		readers[child][fragment] = g.reader
	}
	for i, g := range goals {
		child, fragment := Ref(g.node)
		holder[i] = child
		for _, before := range readers[child][:fragment] {
			if before != unread {
				offset[i] += c.readers[before].width
			}
		}
	}
	for child, state := range rule.Children {
		children = append(children, c.pair(state, readers[child]))
	}
	return children
}
