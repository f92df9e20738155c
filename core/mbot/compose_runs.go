package mbot

import (
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// maxRuns is the most ways to read a part of a rule's output that are multiplied out. If there are more, or a cycle
// of silent moves gives endless ones, the part is left to further rules, which keeps the composition finite and small.
const maxRuns = 32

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
	held := run{weight: 1, left: goals}
	for i, g := range goals {
		held.output = append(held.output, fragmentsOf(i, r.readers[g.reader].width)...)
	}
	return held
}

// all returns the runs for several goals at once.
func (r runner) all(goals []goal) []run {
	choices, count := make([][]run, len(goals)), 1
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
	if !g.open() && !r.mayRead(g) {
		runs = nil
	} else if !g.open() || r.readers[g.reader].loops {
		runs = []run{r.hold(g)}
	} else if runs = r.step(g); len(runs) > maxRuns {
		runs = []run{r.hold(g)}
	}
	r.found[g] = runs
	return runs
}

// mayRead looks one node past a variable, which spares most of the states that would derive nothing.
func (r runner) mayRead(g goal) bool {
	child, fragment := Ref(g.node)
	key := lookahead{r.rule.Children[child], g.reader, fragment}
	may, found := r.readable[key]
	if !found {
		may = len(r.readers[g.reader].silent) > 0 || slices.ContainsFunc(r.rulesOf[key.state], func(below *Rule) bool {
			root := below.Output[fragment]
			return !r.try() || root.Variable > 0 || r.moves[readingKey{g.reader, root.Label, len(root.Children)}] != nil
		})
		r.readable[key] = may
	}
	return may
}

type lookahead struct {
	state, reader State
	fragment      int
}

// step returns the runs that make at least one move on an open goal. Silent moves over a node are thus made in
// the rule that writes the node, and nowhere else, so no pair of derivations is counted twice.
func (r runner) step(g goal) (runs []run) {
	follow := func(moves []move, nodes []*tree.Tree) {
		goals, starts := make([]goal, len(nodes)), make([]int, len(nodes)+1)
		for _, m := range moves {
			if !r.try() {
				return
			}
			for i, node := range nodes {
				goals[i], starts[i+1] = goal{m.below[i], node}, starts[i]+r.readers[m.below[i]].width
			}
			for _, below := range r.all(goals) {
				moved := run{weight: m.weight * below.weight, left: below.left}
				moved.output = Substitute(m.output, func(i, fragment int) *tree.Tree { return below.output[starts[i]+fragment] })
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
					fragment = relink(fragment, func(i, fragment int) *tree.Tree { return Var(before+i, fragment) })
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
