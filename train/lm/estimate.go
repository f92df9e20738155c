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

// An estimate holds a level's probabilities and back-off weights, not as logarithms.
type estimate struct{ probs, backoffs []float32 }

func newEstimate(probs []float32) estimate {
	return estimate{probs, slices.Repeat([]float32{1}, len(probs))}
}

// Table returns the whole model.
func (c *Counts) Table() *ngram.Table { return c.table(c.trie, c.kneserNey(len(c.trie))) }

// kneserNey estimates the lowest orders of the whole model.
func (c *Counts) kneserNey(orders int) (estimates []estimate) {
	below := c.uniform()
	for k := range orders {
		below = newEstimate(c.trie[k].interpolate(c.continuations(k), below))
		estimates = append(estimates, below)
	}
	return estimates
}

// uniform is the order below unigrams. It has no room for <s>, which is never predicted.
func (c *Counts) uniform() estimate { return newEstimate([]float32{1 / float32(len(c.words)-1)}) }

// continuations counts the distinct words that come before each n-gram of level k.
// Those of the highest order, and those that start with <s>, keep their own counts.
func (c *Counts) continuations(k int) tally {
	if k+1 == len(c.trie) {
		return c.tallies[k]
	}
	t, longer := tally{slices.Clone(c.tallies[k].count), slices.Clone(c.tallies[k].mass)}, c.tallies[k+1]
	for _, suffix := range c.trie[k+1].suffix {
		t.count[suffix], t.mass[suffix] = 0, 0
	}
	for i, suffix := range c.trie[k+1].suffix {
		t.count[suffix]++
		t.mass[suffix] += longer.mass[i] / float32(longer.count[i])
	}
	return t
}

// interpolate gives each n-gram its discounted share of its context's mass, and
// spreads the rest as the order below does, whose back-off weights it sets.
func (l *level) interpolate(t tally, below estimate) (probs []float32) {
	d := estimateDiscounts(t.count)
	discount := func(i int) float64 { return d[min(t.count[i], 3)] * float64(t.mass[i]) / float64(max(t.count[i], 1)) }
	probs = make([]float32, len(l.word))
	l.eachContext(func(context int32, from, to int) {
		total, spared := tiny, tiny // an empty corpus has no mass at all
		for i := from; i < to; i++ {
			total, spared = total+float64(t.mass[i]), spared+discount(i)
		}
		below.backoffs[context] = float32(spared / total)
		for i := from; i < to; i++ {
			probs[i] = float32((float64(t.mass[i]) - discount(i) + float64(spared*float64(below.probs[l.suffix[i]]))) / total)
		}
	})
	return probs
}

// tiny keeps a divisor above zero.
const tiny = 1e-20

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
