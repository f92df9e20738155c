package lm

import (
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// A fitted model is the back-off model on a subset's n-grams under which the
// expected counts are likeliest. Each slice has an entry for each n-gram.
type fitted struct {
	subset
	probs   [][]float32
	uses    [][]float32 // how often it is the longest match
	leaving [][]float32 // how often, as a context, it is backed off from
}

// fit finds that model from the highest order down, in a number of passes each.
func (s subset) fit(passes int) fitted {
	orders := len(s.trie)
	m := fitted{s, make([][]float32, orders), make([][]float32, orders), make([][]float32, orders)}
	m.uses[orders-1] = s.expected[orders-1]
	for k := range orders - 1 {
		m.uses[k], m.leaving[k] = s.traffic(k)
	}
	m.uses[0][ngram.Begin] = tiny // never predicted
	for k := range orders {
		m.probs[k] = make([]float32, len(m.uses[k]))
		blocked := make([]float32, len(m.uses[k]))
		m.maximise(k, blocked)
		for pass := 1; pass < passes && k+1 < orders; pass++ {
			m.countBlocked(k, blocked)
			m.maximise(k, blocked)
		}
	}
	return m
}

// traffic splits the expected counts of level k: what longer n-grams do not
// predict is left to their suffixes, and leaves their contexts.
func (s subset) traffic(k int) (uses, leaving []float32) {
	uses, leaving = slices.Clone(s.expected[k]), slices.Clone(s.expected[k])
	longer, expected := &s.trie[k+1], s.expected[k+1]
	for i, suffix := range longer.suffix {
		uses[suffix] -= expected[i]
	}
	for i, all := range s.expected[k] {
		// The orders are smoothed apart, so the longer ones can claim too much.
		uses[i] = max(uses[i], minUses*min(all, 1))
	}
	longer.eachContext(func(context int32, from, to int) {
		all := float64(leaving[context])
		leaving[context] = float32(max(all-sum(expected[from:to]), all*minUnlisted))
	})
	return uses, leaving
}

// minUses is the share of one occurrence that is always left to an n-gram.
const minUses = 0.3

// minUnlisted is the least probability left for backing off: float32 cannot tell less from none.
const minUnlisted = 1e-6

// unlisted is the probability, among probs of the level below, of the words that n-grams from:to do not list.
func (l *level) unlisted(from, to int, probs []float32) float64 {
	rest := 1.0
	for _, suffix := range l.suffix[from:to] {
		rest -= float64(probs[suffix])
	}
	return max(rest, minUnlisted)
}

// countBlocked finds, for each n-gram of level k, how many draws from its
// context could not have given its word. Backing off is like drawing from the
// shorter context until a word comes that the longer one does not list.
func (m fitted) countBlocked(k int, blocked []float32) {
	clear(blocked)
	longer := &m.trie[k+1]
	longer.eachContext(func(context int32, from, to int) {
		draws := float32(float64(m.leaving[k][context]) / longer.unlisted(from, to, m.probs[k]))
		for _, suffix := range longer.suffix[from:to] {
			blocked[suffix] += draws
		}
	})
}

// maximise sets each probability of level k to its uses over the draws that
// could have given it. A context's number of draws is that which makes its
// probabilities sum to one, and Newton's method climbs to it from below.
func (m fitted) maximise(k int, blocked []float32) {
	m.trie[k].eachContext(func(context int32, from, to int) {
		uses, blocked, leaving := m.uses[k][from:to], blocked[from:to], 0.0
		if k > 0 {
			leaving = float64(m.leaving[k-1][context])
		}
		// Draws are counted beyond those of the most blocked word, to keep small differences exact.
		most := float64(slices.Max(blocked))
		draws := leaving - most
		for i, use := range uses {
			draws = max(draws, float64(use)-(most-float64(blocked[i])))
		}
		for range 100 {
			total := leaving / (draws + most)
			slope := total / (draws + most)
			for i, use := range uses {
				open := draws + (most - float64(blocked[i]))
				prob := float64(use) / open
				m.probs[k][from+i], total, slope = float32(prob), total+prob, slope+prob/open
			}
			if total < 1+1e-8 {
				return
			}
			draws += total * (total - 1) / slope
		}
	})
}

// estimates adds the back-off weights that normalise the model.
func (m fitted) estimates() (estimates []estimate) {
	for k, probs := range m.probs {
		estimates = append(estimates, newEstimate(probs))
		if k > 0 {
			m.trie[k].eachContext(func(context int32, from, to int) {
				rest := max(1-sum(probs[from:to]), minUnlisted)
				estimates[k-1].backoffs[context] = float32(rest / m.trie[k].unlisted(from, to, m.probs[k-1]))
			})
		}
	}
	m.probs[0][ngram.Begin] = m.probs[0][ngram.Unknown] // unused; as in the whole model
	return estimates
}

func sum(values []float32) (total float64) {
	for _, value := range values {
		total += float64(value)
	}
	return total
}
