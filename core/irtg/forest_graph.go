package irtg

import "math"

// none is the absent node, and the label of an edge that stands for no rule.
const none = -1

// A graph collects edges in any order, with cycles and dead ends, until it is sorted into a forest.
type graph struct {
	nodes  int32
	edges  []graphEdge
	tails  []int32
	sorter sorter
}

type graphEdge struct {
	weight           float64
	head, label      int32
	firstTail, limit int32
}

func (h *graph) addNode() int32 {
	h.nodes++
	return h.nodes - 1
}

// addEdge skips the tails that are none.
func (h *graph) addEdge(head, label int32, weight float64, tails ...int32) {
	first := int32(len(h.tails))
	for _, tail := range tails {
		if tail != none {
			h.tails = append(h.tails, tail)
		}
	}
	h.edges = append(h.edges, graphEdge{})
	e := &h.edges[len(h.edges)-1] // filled in place: copying a struct that was just written stalls
	e.weight, e.head, e.label, e.firstTail, e.limit = weight, head, label, first, int32(len(h.tails))
}

func (h *graph) tailsOf(edge int32) []int32 {
	return h.tails[h.edges[edge].firstTail:h.edges[edge].limit]
}

// graph has a node for each state and an edge for each rule, under the same numbers.
func (g *RTG) graph() *graph {
	h := &graph{nodes: int32(len(g.States)), edges: make([]graphEdge, 0, len(g.Rules)+len(g.Final))}
	for r, rule := range g.Rules {
		h.addEdge(rule.State, int32(r), math.Log(rule.Weight), rule.Children...)
	}
	return h
}

// An edgeIndex lists edges by node.
type edgeIndex struct{ starts, edges []int32 }

func (x edgeIndex) of(node int32) []int32 { return x.edges[x.starts[node]:x.starts[node+1]] }

// newEdgeIndex sorts the pairs that each gives, twice over, by counting.
func newEdgeIndex(nodes int32, each func(add func(node, edge int32))) edgeIndex {
	starts := make([]int32, nodes+2)
	each(func(node, _ int32) { starts[node+2]++ })
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	edges := make([]int32, starts[nodes+1])
	each(func(node, edge int32) {
		edges[starts[node+1]] = edge
		starts[node+1]++
	})
	return edgeIndex{starts, edges}
}

// productive lists the edges that start some derivation, each after an edge into every one of its tails.
func (h *graph) productive() []int32 {
	users := newEdgeIndex(h.nodes, func(add func(node, edge int32)) {
		for edge := range int32(len(h.edges)) {
			for _, tail := range h.tailsOf(edge) {
				add(tail, edge)
			}
		}
	})
	ready, missing := make([]int32, 0, len(h.edges)), make([]int32, len(h.edges))
	for edge, e := range h.edges {
		if missing[edge] = e.limit - e.firstTail; missing[edge] == 0 {
			ready = append(ready, int32(edge))
		}
	}
	derived := make([]bool, h.nodes)
	for i := 0; i < len(ready); i++ {
		head := h.edges[ready[i]].head
		if derived[head] {
			continue
		}
		derived[head] = true
		for _, user := range users.of(head) {
			if missing[user]--; missing[user] == 0 {
				ready = append(ready, user)
			}
		}
	}
	return ready
}

// prune drops the edges that start no derivation.
func (h *graph) prune() {
	keep := make([]bool, len(h.edges))
	for _, edge := range h.productive() {
		keep[edge] = true
	}
	kept := h.edges[:0]
	for edge, e := range h.edges {
		if keep[edge] {
			kept = append(kept, e)
		}
	}
	h.edges = kept
}
