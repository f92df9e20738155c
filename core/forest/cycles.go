package forest

import "slices"

// ResetSolved is Reset for a caller that has found each node's Viterbi weight and the first edge of
// its best derivation. Then f may have cycles, if the best edges form none and none gains weight.
// Derivations that weigh -Inf are left out.
func (k *KBest) ResetSolved(f *Forest, inside []float64, best []int32) {
	if k.reset(f, inside, best); f.Goal() >= 0 && inside[f.Goal()] == impossible {
		k.nodes = k.nodes[:0]
	}
}

// startSolved ranks a node's best edge first: a tie left to the queue could go round a cycle for ever.
func (k *KBest) startSolved(node int32) {
	r := &k.nodes[node]
	edge, end := k.forest.Incoming(node)
	r.candidates = slices.Grow(r.candidates, int(end-edge-1))
	for ; edge < end; edge++ {
		e := &k.forest.Edges[edge]
		c := choice{k.forest.Below(e, k.inside), edge, int32(len(k.ranks))}
		k.ranks = append(k.ranks, make([]int32, e.Rank)...)
		if edge == k.best[node] {
			r.found, k.choices = append(r.found, int32(len(k.choices))), append(k.choices, c)
			r.last = int32(len(k.choices))
		} else if c.weight != impossible {
			k.offer(r, c)
		}
	}
}

// NextExceeds reports whether the next derivation has more steps than limit. It can have
// exponentially many, if one derivation may use a node more than once.
func (k *KBest) NextExceeds(limit int) bool {
	if k.Weight(int(k.given)) == impossible {
		return false
	}
	top, _ := k.choose(k.forest.Goal(), k.given)
	for k.pending = append(k.pending[:0], top); len(k.pending) > 0 && len(k.pending) <= limit; limit-- {
		c := k.choices[k.pending[len(k.pending)-1]]
		k.pending = k.pending[:len(k.pending)-1]
		for t, tail := range k.forest.Tails(&k.forest.Edges[c.edge]) {
			child, _ := k.choose(tail, k.ranks[int(c.ranks)+t])
			k.pending = append(k.pending, child)
		}
	}
	return len(k.pending) > 0
}
