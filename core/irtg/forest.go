package irtg

import (
	"fmt"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
)

// MaxChartSize bounds the items and edges of a chart, and so its memory, to about a gigabyte.
const MaxChartSize = 1 << 23

var errLargeChart = fmt.Errorf("the chart is too large: it passes the limit of %d items and edges", MaxChartSize)

// A Forest holds the derivations of a grammar, or those that have given values. It has only what
// some derivation uses. In a chart a rule of any rank is spread over edges of rank two, so besides
// the nodes that are states there are those that stand for a part of a rule.
// It is for one goroutine at a time.
type Forest struct {
	sorted
	grammar *Grammar
	// nested says that grammar is itself a chart, and that callers know its rules by their Origin.
	nested bool
	uses   []use   // by edge label; nil if the labels are rules
	states []State // by node: its state in grammar, or none
	spans  []int32 // by node of a chart: where it lies in the input
	lists  spanLists
	// Rules that read the same have a node in common. It starts with an edge for the best alone, and widen adds more.
	alike  []alikeRules
	ranker ranker // Best's
}

type alikeRules struct {
	node int32
	uses []int32 // best first
}

const allRules = math.MaxInt

// widen gives each node of alike rules edges for its k best, which is all that the k best derivations can use.
func (f *Forest) widen(k int) {
	if !slices.ContainsFunc(f.alike, func(a alikeRules) bool {
		first, end := f.edges.Incoming(a.node)
		return int(end-first) < min(k, len(a.uses))
	}) {
		return
	}
	var wide forest.Forest
	alike := f.alike
	for node := range f.edges.Nodes() {
		if len(alike) > 0 && alike[0].node == node {
			for _, u := range alike[0].uses[:min(k, len(alike[0].uses))] {
				wide.AddEdge(u, f.uses[u].logWeight)
			}
			alike = alike[1:]
		} else {
			for edge, end := f.edges.Incoming(node); edge < end; edge++ {
				e := &f.edges.Edges[edge]
				wide.AddEdge(e.Label, e.Weight, f.edges.Tails(e)...)
			}
		}
		wide.AddNode()
	}
	f.edges = wide
}

// A use is a rule, with the order in which the forest meets its children.
type use struct {
	rule      int32
	order     []int32
	logWeight float64
}

// Forest returns all derivations of the grammar.
func (g *Grammar) Forest() *Forest {
	h := g.graph()
	h.prune()
	f := &Forest{grammar: g}
	derived := make([]bool, h.nodes)
	for _, e := range h.edges {
		derived[e.head] = true
	}
	goal := h.addNode()
	for _, final := range g.Final {
		if derived[final] {
			h.addEdge(goal, none, 0, final)
			derived[final] = false
		}
	}
	if f.sorted = h.sort(goal); !f.Empty() {
		f.states = slices.Clone(f.was)
		f.states[f.edges.Goal()] = none
	}
	return f
}

// Empty reports whether there is no derivation.
func (f *Forest) Empty() bool { return f.edges.Nodes() == 0 }

func (f *Forest) state(node int32) State { return f.states[node] }

func (f *Forest) name(node int32) string {
	if f.spans == nil {
		return f.grammar.States[f.state(node)]
	}
	return f.grammar.States[f.state(node)] + f.lists.text(f.spans[node])
}

func (f *Forest) use(label int32) use {
	if f.uses == nil {
		return use{rule: label}
	}
	return f.uses[label]
}

// origin is the index of an edge's rule in the grammar that the caller knows.
func (f *Forest) origin(label int32) int {
	if f.nested {
		return f.grammar.Rules[f.use(label).rule].Origin
	}
	return int(f.use(label).rule)
}

// arrange returns a rule's children in their own order, given that of the forest.
func arrange[T any](met []T, order []int32) []T {
	children := append([]T(nil), met...)
	for i, child := range order {
		children[child] = met[i]
	}
	return children
}

// reweigh takes new weights from the rules of the grammar that the forest was made from.
func (f *Forest) reweigh(rules []Rule) {
	f.widen(allRules)
	for i := range f.edges.Edges {
		if e := &f.edges.Edges[i]; e.Label != none {
			e.Weight = math.Log(rules[f.origin(e.Label)].Weight)
		}
	}
}

// Grammar unpacks the forest into a grammar with the same labels and interpretations, and the
// weights of the grammar that it was made from. A rule of rank r can become n^(r+1) rules.
func (f *Forest) Grammar() (*Grammar, error) {
	rules := f.Size()
	if rules > MaxChartSize {
		return nil, fmt.Errorf("%w once its %.0f rules are written out", errLargeChart, rules)
	}
	chart := *f.grammar
	chart.RTG = RTG{Rules: make([]Rule, 0, int(rules))}
	numbers := make([]State, f.edges.Nodes())
	for node := f.edges.Goal(); node >= 0; node-- {
		if f.state(node) != none {
			numbers[node] = State(len(chart.States))
			chart.States = append(chart.States, f.name(node))
		}
	}
	for node := f.edges.Goal(); node >= 0; node-- {
		if node != f.edges.Goal() && f.state(node) == none {
			continue
		}
		f.unpack(node, none, nil, nil, func(label int32, children []int32) {
			if label == none {
				chart.Final = append(chart.Final, numbers[children[0]])
				return
			}
			u := f.use(label)
			rule := f.grammar.Rules[u.rule]
			rule.State, rule.Children, rule.Origin = numbers[node], arrange(children, u.order), f.origin(label)
			for i, child := range rule.Children {
				rule.Children[i] = numbers[child]
			}
			chart.Rules = append(chart.Rules, rule)
		})
	}
	return &chart, nil
}

// unpack visits each way of expanding a node, and then the pending nodes, down to states.
func (f *Forest) unpack(node, label int32, children, pending []int32, visit func(label int32, children []int32)) {
	for edge, end := f.edges.Incoming(node); edge < end; edge++ {
		e := &f.edges.Edges[edge]
		met, rest := children, f.edges.Tails(e)
		if len(pending) > 0 {
			rest = slices.Concat(rest, pending)
		}
		for len(rest) > 0 && f.state(rest[0]) != none {
			met, rest = append(met, rest[0]), rest[1:]
		}
		if len(rest) == 0 {
			visit(max(label, e.Label), met)
		} else {
			f.unpack(rest[0], max(label, e.Label), met, rest[1:], visit)
		}
	}
}

// Size is the number of rules that Grammar would write out.
func (f *Forest) Size() (rules float64) {
	f.widen(allRules)
	ways := make([]float64, f.edges.Nodes())
	var count func(node int32) float64
	count = func(node int32) float64 {
		if ways[node] > 0 {
			return ways[node]
		}
		for edge, end := f.edges.Incoming(node); edge < end; edge++ {
			product := 1.0
			for _, tail := range f.edges.Tails(&f.edges.Edges[edge]) {
				if f.state(tail) == none {
					product *= count(tail)
				}
			}
			ways[node] += product
		}
		return ways[node]
	}
	for node := range f.edges.Nodes() {
		if f.state(node) != none {
			rules += count(node)
		}
	}
	return rules
}
