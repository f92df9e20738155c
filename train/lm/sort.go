package lm

import (
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// none marks a position that is too near its sentence's start to end an n-gram.
const none = -1

// ngrams lists the n-grams of the text with their counts, each level from
// the one below in linear time: positions that are in order of their word need
// only a stable sort by context to bring equal n-grams together.
func (t text) ngrams(vocabulary, order int) (trie, []tally) {
	byWord := make([]int32, len(t.tokens))
	sorted := make([]int32, len(t.tokens))
	for position := range sorted {
		sorted[position] = int32(position)
	}
	starts := countingSort(byWord, sorted, t.tokens, vocabulary)
	unigrams, counts := newLevel(vocabulary), newTally(vocabulary)
	for word := range int32(vocabulary) {
		unigrams.word[word] = word
		if word != ngram.Begin { // never predicted
			t.record(counts, word, byWord[starts[word]:starts[word+1]])
		}
	}
	levels, tallies := trie{unigrams}, []tally{counts}

	// The latest level's n-gram that ends at each position, and the one just before it.
	ending := slices.Clone(t.tokens)
	contexts := make([]int32, len(t.tokens))
	for len(levels) < order {
		for position, word := range t.tokens {
			contexts[position] = none
			if word != ngram.Begin {
				contexts[position] = ending[position-1]
			}
		}
		starts = countingSort(sorted, byWord, contexts, len(levels[len(levels)-1].word))
		next, counts := t.nextLevel(sorted, starts, ending, contexts)
		if len(next.word) == 0 {
			break
		}
		levels, tallies = append(levels, next), append(tallies, counts)
	}
	return levels, tallies
}

// nextLevel makes an n-gram of each run of positions with one context and one
// word, and updates ending. The runs of context c begin at sorted[starts[c]].
func (t text) nextLevel(sorted, starts, ending, scratch []int32) (level, tally) {
	// Equal suffixes mean equal words. One gathering pass hides the cache misses.
	suffixes := scratch[:starts[len(starts)-1]]
	for i := range suffixes {
		suffixes[i] = ending[sorted[i]]
	}
	eachRun := func(visit func(context, from, to int32)) {
		for context := range int32(len(starts) - 1) {
			for from, end := starts[context], starts[context+1]; from < end; {
				to := from + 1
				for to < end && suffixes[to] == suffixes[from] {
					to++
				}
				visit(context, from, to)
				from = to
			}
		}
	}
	size := 0
	eachRun(func(_, _, _ int32) { size++ })
	l, counts := newLevel(size), newTally(size)
	for position := range ending {
		ending[position] = none
	}
	gram := int32(0)
	eachRun(func(context, from, to int32) {
		l.word[gram], l.context[gram], l.suffix[gram] = t.tokens[sorted[from]], context, suffixes[from]
		t.record(counts, gram, sorted[from:to])
		for _, position := range sorted[from:to] {
			ending[position] = gram
		}
		gram++
	})
	return l, counts
}

func (t text) record(counts tally, gram int32, positions []int32) {
	mass := float64(len(positions))
	if t.weights != nil {
		mass = 0
		for _, position := range positions {
			mass += float64(t.weights[position])
		}
	}
	counts.count[gram], counts.mass[gram] = int32(len(positions)), float32(mass)
}

// countingSort puts the positions of src, which are all those of keys, into dst
// by their key, stably, leaving out those whose key is none. Key k then has
// dst[starts[k]:starts[k+1]].
func countingSort(dst, src, keys []int32, keyCount int) (starts []int32) {
	starts = make([]int32, keyCount+2)
	for _, key := range keys {
		if key != none {
			starts[key+2]++
		}
	}
	for k := 2; k < len(starts); k++ {
		starts[k] += starts[k-1]
	}
	for _, position := range src {
		if key := keys[position]; key != none {
			dst[starts[key+1]] = position
			starts[key+1]++
		}
	}
	return starts[:keyCount+1]
}
