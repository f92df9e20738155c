package treerules

import (
	"math"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/internal/parallel"
)

// Train runs so many passes of inside-outside EM over all the derivations of the pairs, and returns the
// pairs' log likelihood before each. Afterwards a rule's count is its expected number of uses.
func (t *Table) Train(passes int) (likelihoods []float64) {
	if passes <= 0 {
		return nil
	}
	forests := t.forests()
	for range passes {
		likelihoods = append(likelihoods, t.expect(forests))
		t.normalise()
	}
	return likelihoods
}

// forests returns the derivations of each pair. An edge's label is its rule.
func (t *Table) forests() []*forest.Forest {
	forests := make([]*forest.Forest, len(t.pairs))
	parallel.Each(len(forests), func() func(int) {
		d := deriver{Table: t, items: map[string]int32{}}
		return func(i int) { forests[i] = d.derivations(t.pairs[i]) }
	})
	return forests
}

// expect sets the counts to what the weights expect. It adds up in the order of the pairs, so threads change no digit.
func (t *Table) expect(forests []*forest.Forest) (likelihood float64) {
	weights := make([]float64, len(t.rules))
	for i := range t.rules {
		weights[i], t.rules[i].count = math.Log(t.rules[i].weight), 0
	}
	uses, totals := make([][]float64, len(forests)), make([]float64, len(forests))
	parallel.Chunks(len(forests), func(from, to int) {
		for i := from; i < to; i++ {
			for e := range forests[i].Edges {
				edge := &forests[i].Edges[e]
				edge.Weight = weights[edge.Label]
			}
			uses[i], totals[i] = forests[i].Posteriors()
		}
	})
	for i, f := range forests {
		for e, edge := range f.Edges {
			t.rules[edge.Label].count += uses[i][e]
		}
		likelihood += totals[i]
	}
	return likelihood
}
