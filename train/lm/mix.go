package lm

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// Mix interpolates two models as one that lists the n-grams of both. The second has
// the given share of all text, and after any context the share that it has of that
// context's occurrences (Allauzen and Riley 2011). So where only one of them knows
// the subject, the mixture says what that one says. The first one's words keep their numbers.
func Mix(first, second *ngram.Table, share float64) *ngram.Table {
	mixed := &ngram.Table{Words: slices.Clone(first.Words), Orders: make([]ngram.Listing, max(len(first.Orders), len(second.Orders)))}
	u := union{nodes: []mixNode{{}}, children: map[[2]int32]int32{}, levels: make([][]int32, len(mixed.Orders))}
	u.nodes[0].parts = [2]part{{mass: 1 - share}, {mass: share}}
	ids := map[string]int32{}
	for id, word := range first.Words {
		ids[word] = int32(id)
	}
	for side, table := range []*ngram.Table{first, second} {
		renumber := make([]int32, len(table.Words))
		for i, word := range table.Words {
			if _, known := ids[word]; !known {
				ids[word], mixed.Words = int32(len(mixed.Words)), append(mixed.Words, word)
			}
			renumber[i] = ids[word]
		}
		u.add(side, table, renumber)
	}
	for _, level := range u.levels {
		for _, n := range level {
			u.complete(&u.nodes[n])
		}
	}
	for k, level := range u.levels {
		gram := make([]int32, k+1)
		for _, n := range level {
			for i, at := k, n; i >= 0; i, at = i-1, u.nodes[at].context {
				gram[i] = u.nodes[at].word
			}
			prob, backoff := u.mix(&u.nodes[n])
			mixed.Orders[k].Add(gram, float32(math.Log10(prob)), float32(math.Log10(backoff)))
		}
	}
	return mixed
}

// A union is the trie of two models' n-grams. Node 0 is the empty one.
type union struct {
	nodes    []mixNode
	children map[[2]int32]int32 // by context and word
	levels   [][]int32
}

type mixNode struct {
	word, context, suffix int32
	continued             bool
	parts                 [2]part
}

// A part is what one model says of an n-gram, not as logarithms.
type part struct {
	listed        bool
	prob, backoff float64
	mass          float64 // its share of all text, times the probability of all the words
	covered       float64 // the probability, after the suffix, of the words that continue the n-gram in the union
}

func (u *union) add(side int, table *ngram.Table, renumber []int32) {
	for _, listing := range table.Orders {
		for i := range listing.Len() {
			var n int32
			for k, word := range listing.Gram(i) {
				n = u.child(n, renumber[word], k)
			}
			u.nodes[n].parts[side] = part{listed: true, prob: exp10(listing.Probs[i]), backoff: exp10(listing.Backoffs[i])}
		}
	}
}

func exp10(x float32) float64 { return math.Exp(float64(x) * math.Ln10) }

// child finds or adds an n-gram of level k, and with it its suffixes.
func (u *union) child(context, word int32, k int) int32 {
	n, found := u.children[[2]int32{context, word}]
	if !found {
		node := mixNode{word: word, context: context}
		if k > 0 {
			node.suffix = u.child(u.nodes[context].suffix, word, k-1)
		}
		n, u.nodes = int32(len(u.nodes)), append(u.nodes, node)
		u.children[[2]int32{context, word}], u.levels[k] = n, append(u.levels[k], n)
	}
	return n
}

// complete backs off where a model does not list the n-gram. A word that it lacks has no probability.
func (u *union) complete(n *mixNode) {
	context := &u.nodes[n.context]
	context.continued = true
	for side := range n.parts {
		p, before, shorter := &n.parts[side], &context.parts[side], u.nodes[n.suffix].parts[side].prob
		if !p.listed {
			p.prob, p.backoff = before.backoff*shorter, 1
		}
		p.mass = before.mass * p.prob
		if n.context == 0 && n.word == ngram.Begin { // never predicted, but as frequent in one as in the other
			p.mass = before.mass
		}
		before.covered += shorter
	}
}

// shares weighs the models after an n-gram. If neither could have written it, its suffix decides.
func (u *union) shares(n *mixNode) [2]float64 {
	total := n.parts[0].mass + n.parts[1].mass
	if total == 0 {
		return u.shares(&u.nodes[n.suffix])
	}
	return [2]float64{n.parts[0].mass / total, n.parts[1].mass / total}
}

// mix takes what is left for backing off from the models' own weights: rounded probabilities may sum to over 1.
func (u *union) mix(n *mixNode) (prob, backoff float64) {
	before, after, shorter := u.shares(&u.nodes[n.context]), u.shares(n), u.shares(&u.nodes[n.suffix])
	var left, unlisted float64
	for side, p := range n.parts {
		rest := max(1-p.covered, minUnlisted)
		prob += float64(before[side] * p.prob)
		left += float64(after[side] * p.backoff * rest)
		unlisted += float64(shorter[side] * rest)
	}
	if !n.continued {
		return max(prob, tiny), 1
	}
	return max(prob, tiny), left / unlisted
}
