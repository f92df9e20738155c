package forest

import (
	"cmp"
	"slices"
)

// Intersect returns the forest of exactly those derivations whose output a accepts (Bar-Hillel's
// construction, bottom up), or false past MaxSize. Its edges are labelled with the edges of f
// that they come from. Each output must be one fragment that has every tail once.
func (f *Forest) Intersect(outputs Outputs, a *Acceptor) (*Forest, bool) {
	x := intersection{acceptor: a, stretches: make([][]stretch, f.Nodes())}
	for node := range f.Nodes() {
		x.matches, x.matchTails = x.matches[:0], x.matchTails[:0]
		for edge, end := f.Incoming(node); edge < end; edge++ {
			x.matchEdge(edge, f.Tails(&f.Edges[edge]), outputs)
		}
		if x.tooLarge() {
			return nil, false
		}
		if node == f.Goal() {
			x.matches = slices.DeleteFunc(x.matches, func(m match) bool { return m.from != 0 || !a.final[m.to] })
			for i := range x.matches {
				x.matches[i].to = 0 // one goal for all final states
			}
		}
		x.stretches[node] = x.addNodes(f)
	}
	if len(x.matches) == 0 {
		return &Forest{}, true
	}
	x.result.Trim()
	return &x.result, true
}

type intersection struct {
	acceptor  *Acceptor
	result    Forest
	stretches [][]stretch // by node of the first forest, in the order of their starts
	steps     int

	// The edge being matched.
	edge          int32
	output        []Symbol
	tails, chosen []int32

	// What the edges of one node have matched.
	matches    []match
	matchTails []int32
}

// A stretch is a node of the result: the derivations of a node that lead from one state to another.
type stretch struct{ from, to, node int32 }

type match struct{ from, to, edge, firstTail int32 }

// tooLarge also counts dead ends, of which a rule of high rank has many.
func (x *intersection) tooLarge() bool {
	return len(x.result.Edges)+len(x.matches) > MaxSize || x.steps > 32*MaxSize
}

func (x *intersection) matchEdge(edge int32, tails []int32, outputs Outputs) {
	if slices.ContainsFunc(tails, func(tail int32) bool { return len(x.stretches[tail]) == 0 }) {
		return
	}
	x.edge, x.tails, x.chosen, x.output = edge, tails, append(x.chosen[:0], tails...), outputs(x.output[:0], edge)
	switch {
	case len(x.output) == 0:
		for state := range int32(len(x.acceptor.next)) {
			x.match(state, state, nil)
		}
	case x.output[0].IsWord():
		for _, state := range x.acceptor.before[x.output[0]] {
			x.match(state, state, x.output)
		}
	default:
		child, _ := x.output[0].Child()
		for _, s := range x.stretches[tails[child]] {
			x.chosen[child] = s.node
			x.match(s.from, s.to, x.output[1:])
		}
	}
}

// match reads the rest of an output, which has so far led from one state to another.
func (x *intersection) match(from, to int32, rest []Symbol) {
	if x.steps++; x.tooLarge() {
		return
	}
	for ; len(rest) > 0 && rest[0].IsWord(); rest = rest[1:] {
		var ok bool
		if to, ok = x.acceptor.step(to, rest[0]); !ok {
			return
		}
	}
	if len(rest) == 0 {
		x.matches = append(x.matches, match{from, to, x.edge, int32(len(x.matchTails))})
		x.matchTails = append(x.matchTails, x.chosen...)
		return
	}
	child, _ := rest[0].Child()
	stretches := x.stretches[x.tails[child]]
	i, _ := slices.BinarySearchFunc(stretches, to, func(s stretch, from int32) int { return cmp.Compare(s.from, from) })
	for ; i < len(stretches) && stretches[i].from == to; i++ {
		x.chosen[child] = stretches[i].node
		x.match(from, stretches[i].to, rest[1:])
	}
}

// addNodes makes one of the matches between each pair of states.
func (x *intersection) addNodes(f *Forest) (stretches []stretch) {
	slices.SortFunc(x.matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(a.edge, b.edge), cmp.Compare(a.firstTail, b.firstTail))
	})
	for i, m := range x.matches {
		e := &f.Edges[m.edge]
		x.result.AddEdge(m.edge, e.Weight, x.matchTails[m.firstTail:][:e.Rank]...)
		if i+1 == len(x.matches) || x.matches[i+1].from != m.from || x.matches[i+1].to != m.to {
			stretches = append(stretches, stretch{m.from, m.to, x.result.AddNode()})
		}
	}
	return stretches
}
