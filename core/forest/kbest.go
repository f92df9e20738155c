package forest

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/internal/queue"
)

// A Derivation is a tree of edges. Its root is the first step.
type Derivation []Step

// A Step is one use of an edge. The steps for its tails stand side by side, from Children on.
type Step struct {
	Edge     int32
	Children int32
}

// KBest lists a forest's derivations, best first, and does the work for each only
// when it is asked for (Huang and Chiang 2005, algorithm 3). The first is the Viterbi derivation.
type KBest struct {
	forest  *Forest
	inside  []float64
	nodes   []ranking
	choices []choice
	ranks   []int32
	given   int32
	pending []int32 // the choice for each step of the derivation being spelt out
	filter  filter  // or nil
	best    []int32 // by node: its best edge, after ResetSolved
}

// A choice is a derivation of a node: an edge, and for each tail the rank of its derivation.
type choice struct {
	weight float64
	edge   int32
	ranks  int32 // where they start in KBest.ranks
}

type ranking struct {
	found      []int32 // choices, best first
	candidates queue.Queue
	last       int32 // 1 + the choice whose successors are still to be queued, or 0
}

// Reset starts on f, keeping the memory of earlier forests.
func (k *KBest) Reset(f *Forest) {
	k.reset(f, f.Inside(Viterbi, k.inside), nil)
}

func (k *KBest) reset(f *Forest, inside []float64, best []int32) {
	k.forest, k.inside, k.best = f, inside, best
	k.nodes = slices.Grow(k.nodes[:0], len(k.inside))[:len(k.inside)]
	for i := range k.nodes {
		r := &k.nodes[i]
		r.found, r.candidates, r.last = r.found[:0], r.candidates[:0], 0
	}
	k.choices, k.ranks, k.given = k.choices[:0], k.ranks[:0], 0
	if k.filter != nil {
		k.filter.reset()
	}
}

// Next returns the next best derivation, built in dst, and its weight.
func (k *KBest) Next(dst Derivation) (d Derivation, weight float64, ok bool) {
	if len(k.nodes) == 0 {
		return dst[:0], 0, false
	}
	top, ok := k.choose(k.forest.Goal(), k.given)
	if !ok {
		return dst[:0], 0, false
	}
	k.given++
	d, k.pending = dst[:0], append(k.pending[:0], top)
	for i := 0; i < len(k.pending); i++ {
		c := k.choices[k.pending[i]]
		d = append(d, Step{c.edge, int32(len(k.pending))})
		for t, tail := range k.forest.Tails(&k.forest.Edges[c.edge]) {
			child, _ := k.choose(tail, k.ranks[int(c.ranks)+t])
			k.pending = append(k.pending, child)
		}
	}
	return d, k.choices[top].weight, true
}

// Weight is that of the derivation of the given rank, counted from 0, or -Inf if there are not so many.
func (k *KBest) Weight(rank int) float64 {
	if len(k.nodes) > 0 {
		if id, ok := k.choose(k.forest.Goal(), int32(min(rank, math.MaxInt32))); ok {
			return k.choices[id].weight
		}
	}
	return impossible
}

// choose returns the node's derivation of the given rank, if it has that many.
func (k *KBest) choose(node, rank int32) (id int32, ok bool) {
	r := &k.nodes[node]
	if len(r.found) == 0 && k.best != nil {
		k.startSolved(node)
	} else if len(r.found) == 0 {
		for edge, end := k.forest.Incoming(node); edge < end; edge++ {
			e := &k.forest.Edges[edge]
			k.offer(r, choice{k.forest.Below(e, k.inside), edge, int32(len(k.ranks))})
			for range e.Rank {
				k.ranks = append(k.ranks, 0)
			}
		}
	}
	for len(r.found) <= int(rank) {
		if r.last != 0 {
			k.offerSuccessors(r, k.choices[r.last-1])
			r.last = 0
		}
		if len(r.candidates) == 0 {
			return 0, false
		}
		id = r.candidates.Pop().ID
		if r.last = id + 1; k.filter == nil || k.filter.admits(node, id) {
			r.found = append(r.found, id)
		}
	}
	return r.found[rank], true
}

// offerSuccessors queues the choices that differ from c by the next rank at one tail.
// Stopping at the first tail that has moved gives each choice one predecessor.
func (k *KBest) offerSuccessors(r *ranking, c choice) {
	tails := k.forest.Tails(&k.forest.Edges[c.edge])
	for t, tail := range tails {
		rank := k.ranks[int(c.ranks)+t]
		if next, ok := k.choose(tail, rank+1); ok {
			loss := k.choices[k.nodes[tail].found[rank]].weight - k.choices[next].weight
			ranks := len(k.ranks)
			k.ranks = append(k.ranks, k.ranks[c.ranks:][:len(tails)]...)
			k.ranks[ranks+t]++
			k.offer(r, choice{c.weight - loss, c.edge, int32(ranks)})
		}
		if rank > 0 {
			break
		}
	}
}

func (k *KBest) offer(r *ranking, c choice) {
	r.candidates.Push(queue.Entry{Priority: c.weight, ID: int32(len(k.choices))})
	k.choices = append(k.choices, c)
}
