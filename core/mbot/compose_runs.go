package mbot

import (
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// maxRuns is the most ways to read a part of a rule's output that are multiplied out. If there are more, or a cycle
// of silent moves gives endless ones, the part is left to further rules, which keeps the composition finite and small.
const maxRuns = 4

// A goal asks a reader to read a subtree of a rule's output.
type goal struct {
	reader State
	node   *tree.Tree
}

// open reports whether the goal is for this rule to meet, and not for one below.
func (g goal) open() bool { return g.node.Variable == 0 }

// A run is one way to meet some goals, wholly or in part.
type run struct {
	weight float64
	left   []goal
	output []*tree.Tree // its variables stand for the fragments of left
}

// A runner finds the runs over the output of one rule.
type runner struct {
	*composer
	rule  *Rule
	found map[goal][]run
}

func (c *composer) runner(rule *Rule) runner { return runner{c, rule, map[goal][]run{}} }

// hold returns the run that leaves goals as they are.
func (r runner) hold(goals ...goal) run {
	held := run{weight: 1, left: goals, output: make([]*tree.Tree, 0, len(goals))}
	for i, g := range goals {
		held.output = append(held.output, r.variables(i, r.readers[g.reader].width)...)
	}
	return held
}

// all returns the runs for several goals at once.
func (r runner) all(goals []goal) []run {
	choices, count := make([][]run, len(goals)), 1
	if slices.ContainsFunc(goals, func(g goal) bool { return !r.mayRead(r.rule, g) }) {
		return nil
	}
	for i, g := range goals {
		if choices[i] = r.one(g); len(choices[i]) == 0 {
			return nil
		} else if count*len(choices[i]) > maxRuns {
			choices[i] = []run{r.hold(g)}
		}
		count *= len(choices[i])
	}
	return r.product(choices)
}

func (r runner) one(g goal) []run {
	runs, found := r.found[g]
	if found {
		return runs
	}
	if !g.open() || r.readers[g.reader].loops {
		runs = []run{r.hold(g)}
	} else if runs = r.step(g); len(runs) > maxRuns {
		runs = []run{r.hold(g)}
	}
	r.found[g] = runs
	return runs
}

// mayRead reports whether a goal can be met by some choice of rules below, taking each fragment by itself and
// trusting cycles. That spares nearly all the states that would derive nothing.
func (c *composer) mayRead(rule *Rule, g goal) bool {
	if !c.try() {
		return false
	}
	silent := c.readers[g.reader].silent
	if !g.open() {
		child, fragment := Ref(g.node)
		state := rule.Children[child]
		return remembered(c.fragmentsRead, fragmentGoal{state, g.reader, fragment}, func() bool {
			return slices.ContainsFunc(c.rulesOf[state], func(below *Rule) bool { return c.mayRead(below, goal{g.reader, below.Output[fragment]}) })
		})
	}
	moves := c.moves[readingKey{g.reader, g.node.Label, len(g.node.Children)}]
	if len(moves)+len(silent) == 0 {
		return false
	}
	some := func(moves []move, nodes ...*tree.Tree) bool {
		return slices.ContainsFunc(moves, func(m move) bool { return c.mayFollow(rule, m, nodes) })
	}
	if len(moves) == 1 && len(silent) == 0 { // too cheap to remember
		return some(moves, g.node.Children...)
	}
	return remembered(c.nodesRead, nodeGoal{rule, g}, func() bool {
		return c.spend(0) && (some(moves, g.node.Children...) || some(silent, g.node))
	})
}

func (c *composer) mayFollow(rule *Rule, m move, nodes []*tree.Tree) bool {
	for i, node := range nodes {
		if !c.mayRead(rule, goal{m.below[i], node}) {
			return false
		}
	}
	return true
}

type fragmentGoal struct {
	state, reader State
	fragment      int
}

type nodeGoal struct {
	rule *Rule
	goal
}

// remembered finds an answer once. A question that comes up again while it is being answered gets yes.
func remembered[Key comparable](answers map[Key]bool, key Key, find func() bool) bool {
	answer, found := answers[key]
	if !found {
		answers[key] = true
		answer = find()
		answers[key] = answer
	}
	return answer
}

// step returns the runs that make at least one move on an open goal. Silent moves over a node are thus made in
// the rule that writes the node, and nowhere else, so no pair of derivations is counted twice.
func (r runner) step(g goal) (runs []run) {
	follow := func(moves []move, nodes []*tree.Tree) {
		goals, starts := make([]goal, len(nodes)), make([]int, len(nodes)+1)
		for _, m := range moves {
			for i, node := range nodes {
				goals[i], starts[i+1] = goal{m.below[i], node}, starts[i]+r.readers[m.below[i]].width
			}
			for _, below := range r.all(goals) {
				moved := run{weight: m.weight * below.weight, left: below.left}
				moved.output = substitute(m.output, func(i, fragment int) *tree.Tree { return below.output[starts[i]+fragment] })
				runs = append(runs, moved)
			}
		}
	}
	follow(r.moves[readingKey{g.reader, g.node.Label, len(g.node.Children)}], g.node.Children)
	follow(r.readers[g.reader].silent, []*tree.Tree{g.node})
	return runs
}

// product returns each way to put one run of each choice side by side.
func (r runner) product(choices [][]run) (runs []run) {
	count := 1
	for _, choice := range choices {
		count *= len(choice)
	}
	for n := range count {
		joined := run{weight: 1}
		for _, choice := range choices {
			part, before := choice[n%len(choice)], len(joined.left)
			n /= len(choice)
			joined.weight, joined.left = joined.weight*part.weight, append(joined.left, part.left...)
			for _, fragment := range part.output {
				if before > 0 {
					fragment = relink(fragment, func(i, fragment int) *tree.Tree { return r.variable(before+i, fragment) })
				}
				joined.output = append(joined.output, fragment)
			}
		}
		if !r.spend(len(joined.left) + len(joined.output)) {
			return nil
		}
		runs = append(runs, joined)
	}
	return runs
}
