package irtg

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
)

var logZero = math.Inf(-1)

// Total returns the logarithm of the derivations' summed weight (forest.Log) or best weight
// (forest.Viterbi). A cycle that makes it infinite is refused by its states.
func (f *Forest) Total(s forest.Semiring) (float64, error) {
	inside, err := f.inside(s)
	if err != nil || f.Empty() {
		return logZero, err
	}
	return inside[f.edges.Goal()], nil
}

// Count is the number of derivations, whatever they weigh: +Inf if there is a cycle.
func (f *Forest) Count() float64 {
	if len(f.cycles) > 0 {
		return math.Inf(1)
	}
	f.widen(allRules)
	return f.edges.Count()
}

// addCounts adds to counts, by the rules of the grammar that the forest was made from, how often a
// derivation is expected to use each. It returns Total(forest.Log), and adds nothing if that is -Inf.
func (f *Forest) addCounts(counts []float64) (logTotal float64, err error) {
	inside, outside, err := f.insideOutside(forest.Log)
	if err != nil || f.Empty() || inside[f.edges.Goal()] == logZero {
		return logZero, err
	}
	logTotal = inside[f.edges.Goal()]
	for node := range f.edges.Nodes() {
		for edge, end := f.edges.Incoming(node); edge < end; edge++ {
			if e := &f.edges.Edges[edge]; e.Label != none {
				counts[f.origin(e.Label)] += math.Exp(outside[node] + f.edges.Below(e, inside) - logTotal)
			}
		}
	}
	return logTotal, nil
}

// InsideOutside returns, by state, the log weights of its derivations and of the contexts that
// complete them. Both are -Inf for a state that no derivation of the grammar uses.
func (g *Grammar) InsideOutside(s forest.Semiring) (inside, outside []float64, err error) {
	f := g.Forest()
	below, above, err := f.insideOutside(s)
	if err != nil {
		return nil, nil, err
	}
	inside = slices.Repeat([]float64{logZero}, len(g.States))
	outside = slices.Clone(inside)
	for node := range f.edges.Goal() {
		inside[f.state(node)], outside[f.state(node)] = below[node], above[node]
	}
	return inside, outside, nil
}

func (f *Forest) inside(s forest.Semiring) ([]float64, error) {
	if s == forest.Log {
		f.widen(allRules)
	}
	if len(f.cycles) == 0 {
		return f.edges.Inside(s, nil), nil
	}
	var solved solution
	err := f.refuse(s, f.solve(s, &solved))
	return solved.inside, err
}

func (f *Forest) insideOutside(s forest.Semiring) (inside, outside []float64, err error) {
	if inside, err = f.inside(s); err != nil {
		return nil, nil, err
	}
	if len(f.cycles) == 0 {
		return inside, f.edges.Outside(s, inside, logZero, nil), nil
	}
	// Outside weights are the inside weights of the graph whose edges lead from heads to tails.
	reverse := graph{nodes: f.edges.Nodes()}
	reverse.addEdge(f.edges.Goal(), none, 0)
	all := reverse.addNode()
	for node := range f.edges.Nodes() {
		reverse.addEdge(all, none, 0, node)
		reverse.addEdge(node, none, logZero)
		for edge, end := f.edges.Incoming(node); edge < end; edge++ {
			e := &f.edges.Edges[edge]
			if below := f.edges.Below(e, inside); below != logZero {
				for _, tail := range f.edges.Tails(e) {
					reverse.addEdge(tail, none, below-inside[tail], node)
				}
			}
		}
	}
	contexts := reverse.sort(all)
	var solved solution
	divergent := contexts.solve(s, &solved)
	for i, node := range divergent {
		divergent[i] = contexts.was[node]
	}
	if err := f.refuse(s, divergent); err != nil {
		return nil, nil, err
	}
	outside = make([]float64, all+1)
	for node, weight := range solved.inside {
		outside[contexts.was[node]] = weight
	}
	return inside, outside[:all], nil
}

// refuse names the states of a cycle, if there is one.
func (f *Forest) refuse(s forest.Semiring, divergent []int32) error {
	if len(divergent) == 0 {
		return nil
	}
	var names []string
	for _, node := range divergent {
		if f.state(node) != none {
			names = append(names, f.name(node))
		}
	}
	slices.Sort(names)
	const shown = 8
	list := strings.Join(names[:min(len(names), shown)], ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	if s == forest.Viterbi {
		return fmt.Errorf("no derivation is best: a cycle through %s multiplies the weight by more than 1", list)
	}
	return fmt.Errorf("the sum of the weights does not converge on the cycle through %s", list)
}
