package lm

import (
	"math"
	"slices"
	"sort"

	"github.com/treeling-mt/treeling/core/ngram"
)

// Pruned returns the best model that it finds of at most limit n-grams, except
// that every word keeps its unigram. The context and suffix of each n-gram are
// listed too. Later calls reuse the work of earlier ones, with the same results.
//
// What an n-gram is worth depends on which others are left, so they go in
// stages, and the model is estimated again after each.
func (c *Counts) Pruned(limit int) *ngram.Table {
	limit = max(limit, len(c.words))
	if limit >= c.Len() {
		return c.Table()
	}
	t := c.stages[0]
	for stage := 1; nextSize(t) > limit; stage++ {
		if stage == len(c.stages) {
			c.stages = append(c.stages, c.shrink(t, nextSize(t)))
		}
		t = c.stages[stage]
	}
	t = c.shrink(t, limit)
	return c.table(t, c.interpolate(t))
}

func nextSize(t trie) int { return t.size() * 3 / 5 }

// shrink returns the size n-grams of t that are worth most.
func (c *Counts) shrink(t trie, size int) trie {
	worth := c.worth(t)
	// An n-gram is worth as much as any that needs it as context or suffix.
	for k := len(t) - 1; k > 1; k-- {
		for i, value := range worth[k] {
			context, suffix := t[k].context[i], t[k].suffix[i]
			worth[k-1][context] = max(worth[k-1][context], value)
			worth[k-1][suffix] = max(worth[k-1][suffix], value)
		}
	}
	return t.keep(best(worth, size))
}

// worth says how much log-likelihood each n-gram's removal would lose: the
// relative entropy of Stolcke (1998), but with contexts weighed by their counts
// and with the suffix taking over the n-gram's occurrences.
func (c *Counts) worth(t trie) [][]float32 {
	estimates := c.interpolate(t)
	worth := make([][]float32, len(t))
	worth[0] = slices.Repeat([]float32{float32(math.Inf(1))}, len(c.words))
	totalsBelow := []float32{float32(t.total(0, 0, len(c.words)))}
	for k := 1; k < len(t); k++ {
		l, below := &t[k], estimates[k-1]
		worth[k] = make([]float32, len(l.word))
		totals := make([]float32, len(t[k-1].word))
		l.eachContext(func(context int32, from, to int) {
			total, backoff := t.total(k, from, to), float64(below.backoffs[context])
			totals[context] = float32(total)
			totalBelow := float64(totalsBelow[t[k-1].suffix[context]])
			for i := from; i < to; i++ {
				freed := float64(l.freed(i))
				lower := (float64(below.probs[l.suffix[i]])*totalBelow + freed) / (totalBelow + freed)
				with := float64(estimates[k].probs[i])
				without := (backoff + c.discounts[k].own(l, i)/total) * lower
				worth[k][i] = float32(total * divergence(with, without))
			}
		})
		totalsBelow = totals
	}
	return worth
}

// freed is the mass that the suffix of n-gram i gains if i is pruned: it
// counted all of i's occurrences as one, and then counts each.
func (l *level) freed(i int) float32 { return l.mass[i] - l.mass[i]/float32(l.count[i]) }

// divergence is the relative entropy between two coins.
func divergence(p, q float64) float64 {
	const nearlyOne = 1 - 1e-9
	p, q = min(p, nearlyOne), min(q, nearlyOne)
	return max(0, p*math.Log(p/q)+(1-p)*math.Log((1-p)/(1-q)))
}

// best marks the size highest values, none of which is negative. Ties go to the
// lower order, so that no n-gram outlasts its context or suffix.
func best(worth [][]float32, size int) [][]bool {
	above := func(threshold float32) (n int) {
		for _, values := range worth {
			for _, value := range values {
				if value > threshold {
					n++
				}
			}
		}
		return n
	}
	// Floats that are not negative sort as their bits do.
	threshold := math.Float32frombits(uint32(sort.Search(int(math.Float32bits(math.MaxFloat32)), func(bits int) bool {
		return above(math.Float32frombits(uint32(bits))) <= size
	})))
	ties := size - above(threshold)
	kept := make([][]bool, len(worth))
	for k, values := range worth {
		kept[k] = make([]bool, len(values))
		for i, value := range values {
			if value == threshold {
				ties--
			}
			kept[k][i] = value > threshold || value == threshold && ties >= 0
		}
	}
	return kept
}

// keep returns the marked n-grams. As in the revised Kneser pruning of Siivola,
// Hirsimäki and Virpioja (2007), the counts of the others pass to their suffixes,
// and their contexts remember the mass that now backs off.
func (t trie) keep(kept [][]bool) trie {
	result := make(trie, len(t))
	moved := make([][]int32, len(t)) // where each n-gram that is kept now lies
	for k := range t {
		moved[k] = make([]int32, len(kept[k]))
		size := 0
		for i, stays := range kept[k] {
			if moved[k][i] = int32(size); stays {
				size++
			}
		}
		result[k] = newLevel(size)
	}
	count, mass := t[len(t)-1].count, t[len(t)-1].mass
	var pruned []float32
	for k := len(t) - 1; k >= 0; k-- {
		from, to := t[k], &result[k]
		from.count, from.mass, from.pruned = count, mass, pruned
		if k > 0 {
			count, mass = slices.Clone(t[k-1].count), slices.Clone(t[k-1].mass)
			pruned = make([]float32, len(count))
			copy(pruned, t[k-1].pruned)
		}
		if from.pruned != nil {
			to.pruned = make([]float32, len(to.word))
		}
		for i, stays := range kept[k] {
			context, suffix := from.context[i], from.suffix[i]
			if !stays {
				count[suffix] += from.count[i] - 1
				mass[suffix] += from.freed(i)
				pruned[context] += from.mass[i]
				continue
			}
			j := moved[k][i]
			to.word[j], to.count[j], to.mass[j] = from.word[i], from.count[i], from.mass[i]
			if k > 0 {
				to.context[j], to.suffix[j] = moved[k-1][context], moved[k-1][suffix]
			}
			if from.pruned != nil {
				to.pruned[j] = from.pruned[i]
			}
		}
	}
	return result
}
