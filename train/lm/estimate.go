package lm

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// discounts holds what is taken from counts of 0, 1, 2, and 3 or more.
type discounts [4]float64

// fixedDiscounts serve where a corpus is too small or too regular to show its own.
var fixedDiscounts = discounts{0, 0.5, 1, 1.5}

func estimateDiscounts(counts []int32) (d discounts) {
	var having [6]float64 // how many n-grams have each count
	for _, count := range counts {
		having[min(count, 5)]++
	}
	y := having[1] / (having[1] + 2*having[2])
	for k := 1; k < len(d); k++ {
		d[k] = float64(k) - float64(k+1)*y*having[k+1]/having[k]
		if usable := d[k] > 0 && d[k] < float64(k); !usable {
			return fixedDiscounts
		}
	}
	return d
}

// own is the mass that n-gram i keeps for itself after discounting.
func (d *discounts) own(l *level, i int) float64 {
	count := l.count[i]
	return float64(l.mass[i]) * (1 - d[min(count, 3)]/float64(max(count, 1)))
}

// eachContext visits the range of n-grams that each context has.
func (l *level) eachContext(visit func(context int32, from, to int)) {
	for from, to := 0, 0; from < len(l.context); from = to {
		for to < len(l.context) && l.context[to] == l.context[from] {
			to++
		}
		visit(l.context[from], from, to)
	}
}

// An estimate holds a level's probabilities and back-off weights, not as logarithms.
type estimate struct{ probs, backoffs []float32 }

// interpolate gives each n-gram its discounted share of its context's mass, and
// spreads the rest, that of pruned n-grams too, as the order below does.
func (c *Counts) interpolate(t trie) []estimate {
	estimates := make([]estimate, len(t))
	uniform := estimate{probs: []float32{1 / float32(len(c.words)-1)}, backoffs: []float32{1}}
	for k := range t {
		l, d, below := &t[k], &c.discounts[k], uniform
		if k > 0 {
			below = estimates[k-1]
		}
		probs := make([]float32, len(l.word))
		l.eachContext(func(context int32, from, to int) {
			total, own := t.total(k, from, to), 0.0
			for i := from; i < to; i++ {
				own += d.own(l, i)
			}
			backoff := 1 - own/total
			below.backoffs[context] = float32(backoff)
			for i := from; i < to; i++ {
				probs[i] = float32(d.own(l, i)/total + backoff*float64(below.probs[l.suffix[i]]))
			}
		})
		estimates[k] = estimate{probs, slices.Repeat([]float32{1}, len(probs))}
	}
	return estimates
}

// total is the mass of the context whose n-grams lie between from and to in level k.
func (t trie) total(k, from, to int) float64 {
	total := math.SmallestNonzeroFloat32 // an empty corpus has no mass at all
	if k > 0 && t[k-1].pruned != nil {
		total += float64(t[k-1].pruned[t[k].context[from]])
	}
	for _, mass := range t[k].mass[from:to] {
		total += float64(mass)
	}
	return total
}

// Table returns the whole model.
func (c *Counts) Table() *ngram.Table { return c.table(c.stages[0], c.interpolate(c.stages[0])) }

// table takes over the estimates' memory. Orders without n-grams are left out.
func (c *Counts) table(t trie, estimates []estimate) *ngram.Table {
	table := &ngram.Table{Words: slices.Clone(c.words)}
	var contexts []int32
	for k := 0; k < len(t) && len(t[k].word) > 0; k++ {
		grams := make([]int32, 0, (k+1)*len(t[k].word))
		for i, word := range t[k].word {
			grams = append(append(grams, contexts[int(t[k].context[i])*k:][:k]...), word)
		}
		table.Orders = append(table.Orders, ngram.Listing{
			Grams: grams, Probs: toLog10(estimates[k].probs), Backoffs: toLog10(estimates[k].backoffs),
		})
		contexts = grams
	}
	return table
}

func toLog10(values []float32) []float32 {
	for i, value := range values {
		values[i] = float32(math.Log10(float64(value)))
	}
	return values
}
