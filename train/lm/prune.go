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
// The whole model's numbers would suit a pruned one badly, so they are fitted
// anew. What an n-gram is worth depends on which others are left, so they go in
// stages, with a fit for each.
func (c *Counts) Pruned(limit int) *ngram.Table {
	limit = max(limit, len(c.words))
	if limit >= c.Len() {
		return c.Table()
	}
	if c.stages == nil {
		c.stages = []subset{c.expect()}
	}
	s := c.stages[0]
	for stage := 1; s.nextSize() > limit; stage++ {
		if stage == len(c.stages) {
			c.stages = append(c.stages, s.shrink(s.nextSize()))
		}
		s = c.stages[stage]
	}
	s = s.shrink(limit)
	return c.table(s.trie, s.fit(finalPasses).estimates())
}

// A subset holds some of the corpus's n-grams, each with the number of times
// that new text of the corpus's length is expected to have it.
type subset struct {
	trie
	expected [][]float32
}

// expect returns all n-grams. The chance of a word in a context comes from the
// Kneser-Ney model that has no longer contexts: the lower orders of the whole
// model describe only what its higher ones leave over.
func (c *Counts) expect() subset {
	s := subset{trie: c.trie}
	contexts := []float32{float32(max(sum(c.tallies[0].mass), 1))}
	for k, below := range append([]estimate{c.uniform()}, c.kneserNey(len(c.trie)-1)...) {
		expected := c.trie[k].interpolate(c.tallies[k], below)
		for i, context := range c.trie[k].context {
			expected[i] = max(expected[i]*contexts[context], tiny)
		}
		if k == 0 {
			expected[ngram.Begin] = expected[ngram.End]
		}
		s.expected, contexts = append(s.expected, expected), expected
	}
	return s
}

// The passes that fitting makes to rank n-grams, and to give the final model.
const rankingPasses, finalPasses = 2, 6

// nextSize cuts deeper into a large model, whose stages take most time and memory.
func (s subset) nextSize() int {
	if s.size() > 4<<20 {
		return s.size() / 3
	}
	return s.size() * 3 / 5
}

// shrink returns the size n-grams that are worth most.
func (s subset) shrink(size int) subset {
	worth := s.fit(rankingPasses).worth()
	// An n-gram is worth as much as any that needs it as context or suffix.
	for k := len(s.trie) - 1; k > 1; k-- {
		for i, value := range worth[k] {
			context, suffix := s.trie[k].context[i], s.trie[k].suffix[i]
			worth[k-1][context] = max(worth[k-1][context], value)
			worth[k-1][suffix] = max(worth[k-1][suffix], value)
		}
	}
	return s.keep(best(worth, size))
}

// worth says how much log-likelihood the removal of each n-gram would lose. That
// is Stolcke's (1998) relative entropy, with contexts weighed by their real use,
// or less if the suffix is so little used that it can take the n-gram's place.
func (m fitted) worth() [][]float32 {
	worth := make([][]float32, len(m.trie))
	worth[0] = slices.Repeat([]float32{float32(math.Inf(1))}, len(m.probs[0]))
	for k := 1; k < len(m.trie); k++ {
		l, values := &m.trie[k], make([]float32, len(m.probs[k]))
		l.eachContext(func(context int32, from, to int) {
			unlisted, leaving := l.unlisted(from, to, m.probs[k-1]), float64(m.leaving[k-1][context])
			for i := from; i < to; i++ {
				// Longer n-grams that end in this one would have to go first, so all its occurrences count.
				uses, suffixUses := float64(m.expected[k][i]), float64(m.uses[k-1][l.suffix[i]])
				lower := float64(m.probs[k-1][l.suffix[i]])
				without := lower / (lower + unlisted)
				predicted := without * (uses + leaving)
				values[i] = float32(min(divergence(uses, leaving, without), divergence(uses, suffixUses, predicted/(predicted+suffixUses))))
			}
		})
		worth[k] = values
	}
	return worth
}

// divergence is the log-likelihood lost by a coin that came up heads and tails
// so many times, if its chance of heads is taken to be p.
func divergence(heads, tails, p float64) float64 {
	p, all := min(max(p, tiny), 1-1e-9), heads+tails
	return max(0, float64(heads*math.Log(heads/(all*p)))+float64(tails*math.Log(tails/(all*(1-p)))))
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

// keep returns the marked n-grams.
func (s subset) keep(kept [][]bool) (result subset) {
	below := []int32{0} // where each n-gram that the level below kept now lies
	for k, from := range s.trie {
		moved, size := make([]int32, len(kept[k])), 0
		for i, stays := range kept[k] {
			if moved[i] = int32(size); stays {
				size++
			}
		}
		to, expected := newLevel(size), make([]float32, size)
		for i, j := range moved {
			if kept[k][i] {
				to.word[j], to.context[j], to.suffix[j] = from.word[i], below[from.context[i]], below[from.suffix[i]]
				expected[j] = s.expected[k][i]
			}
		}
		result.trie, result.expected, below = append(result.trie, to), append(result.expected, expected), moved
	}
	return result
}
