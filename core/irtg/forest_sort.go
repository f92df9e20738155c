package irtg

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
)

// A cycle is a range of nodes that all derive one another.
type cycle struct{ first, end int32 }

// A sorted graph is a forest whose tails come before their heads, except within its cycles.
type sorted struct {
	edges  forest.Forest
	cycles []cycle
	was    []int32 // by node: its number in the graph
}

// A sorter is the memory of sorting.
type sorter struct {
	nodes []sortNode
	edges []int32 // grouped by head
	tails []int32 // of those edges
	open  []int32 // the nodes whose component is not complete
	path  []visit
}

type sortNode struct {
	edge, tail int32 // where its own start; the next node's end them
	depth      int32 // its place in open from 1, or the lowest that it leads to; 0 before, and placed after
	number     int32
}

const placed = math.MaxInt32

type visit struct {
	node, depth, tail int32
	low               int32 // the lowest depth of an open node that it leads to, or placed
}

// resized returns n elements, in the memory of s if they fit. They are not cleared.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// sort keeps what the goal reaches. No edge may have the goal as a tail.
func (h *graph) sort(goal int32) (s sorted) {
	h.sortInto(&s, goal)
	h.sorter = sorter{}
	return s
}

func (h *graph) sortInto(s *sorted, goal int32) {
	s.edges.Reset()
	s.cycles, s.was = s.cycles[:0], slices.Grow(s.was[:0], int(h.nodes))
	h.sorter.group(h)
	nodes, edges, tails := h.sorter.nodes, h.sorter.edges, h.sorter.tails
	if nodes[goal].edge == nodes[goal+1].edge {
		return
	}
	h.sorter.order(s, goal)
	s.edges.Grow(len(s.was), len(edges), len(tails))
	for _, head := range s.was {
		own := tails[nodes[head].tail:nodes[head+1].tail]
		for i, tail := range own {
			own[i] = nodes[tail].number
		}
		for _, edge := range edges[nodes[head].edge:nodes[head+1].edge] {
			e := &h.edges[edge]
			s.edges.AddEdge(e.label, e.weight, own[:e.limit-e.firstTail]...)
			own = own[e.limit-e.firstTail:]
		}
		s.edges.AddNode()
	}
}

// group sorts the edges and their tails by head, by counting.
func (t *sorter) group(h *graph) {
	nodes, edges, tails := resized(t.nodes, int(h.nodes)+2), resized(t.edges, len(h.edges)), resized(t.tails, len(h.tails))
	clear(nodes)
	for i := range h.edges {
		e := &h.edges[i]
		nodes[e.head+2].edge++
		nodes[e.head+2].tail += e.limit - e.firstTail
	}
	for i := range h.nodes + 1 {
		nodes[i+1].edge += nodes[i].edge
		nodes[i+1].tail += nodes[i].tail
	}
	for i := range h.edges {
		e := &h.edges[i]
		next := &nodes[e.head+1]
		edges[next.edge] = int32(i)
		next.edge++
		for _, tail := range h.tails[e.firstTail:e.limit] {
			tails[next.tail] = tail
			next.tail++
		}
	}
	t.nodes, t.edges, t.tails = nodes, edges, tails
}

// order numbers the nodes by Tarjan's strongly connected components.
func (t *sorter) order(s *sorted, goal int32) {
	nodes, open, path := t.nodes, append(t.open[:0], goal), t.path[:0]
	nodes[goal].depth = 1
	for v := (visit{goal, 1, nodes[goal].tail, placed}); ; {
		if v.tail < nodes[v.node+1].tail {
			tail := t.tails[v.tail]
			if depth := nodes[tail].depth; depth > 0 {
				v.low, v.tail = min(v.low, depth), v.tail+1
			} else {
				open, path = append(open, tail), append(path, v)
				depth = int32(len(open))
				nodes[tail].depth, v = depth, visit{tail, depth, nodes[tail].tail, placed}
			}
			continue
		}
		nodes[v.node].depth = v.low
		if first := int32(len(s.was)); v.low >= v.depth {
			for ; int32(len(open)) >= v.depth; open = open[:len(open)-1] {
				member := open[len(open)-1]
				nodes[member].depth, nodes[member].number = placed, int32(len(s.was))
				s.was = append(s.was, member)
			}
			if v.low == v.depth {
				s.cycles = append(s.cycles, cycle{first, int32(len(s.was))})
			}
		}
		if len(path) == 0 {
			break
		}
		v, path = path[len(path)-1], path[:len(path)-1]
	}
	t.open, t.path = open, path
}
