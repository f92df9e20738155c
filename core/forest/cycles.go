package forest

import "slices"

// ResetSolved is Reset for a caller that has found each node's Viterbi weight and the first edge of
// its best derivation. Then f may have cycles, if the best edges form none and none gains weight.
// Derivations that weigh -Inf are left out.
func (k *KBest) ResetSolved(f *Forest, inside []float64, best []int32) {
	*k = KBest{forest: f, inside: inside, choices: make([]choice, 0, len(f.Edges))}
	if f.Goal() < 0 || inside[f.Goal()] == impossible {
		return
	}
	k.nodes = make([]ranking, f.Nodes())
	for node := range f.Nodes() {
		r := &k.nodes[node]
		edge, end := f.Incoming(node)
		r.candidates = slices.Grow(r.candidates, int(end-edge-1))
		for ; edge < end; edge++ {
			e := &f.Edges[edge]
			for len(k.ranks) < int(e.Rank) { // all first choices share these zeros
				k.ranks = append(k.ranks, 0)
			}
			if weight := f.Below(e, inside); edge == best[node] {
				r.found = append(r.found, int32(len(k.choices)))
				k.choices = append(k.choices, choice{weight, edge, 0})
			} else if weight != impossible {
				k.offer(r, choice{weight, edge, 0})
			}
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
