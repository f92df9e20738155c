// Package lm estimates interpolated modified Kneser-Ney language models (Chen
// and Goodman 1998) and prunes them to a given number of n-grams.
package lm

import (
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// A Corpus is the text to learn from, without sentence boundaries.
type Corpus struct {
	Words     []string               // distinct
	Sentences [][]int32              // indexes into Words
	Weights   []float32              // optional: how much each sentence counts, above 0
	Keep      func(word string) bool // optional: other words become <unk>
}

// Counts holds the n-grams of a corpus, from which models of any size are made.
// It is not safe for concurrent use.
type Counts struct {
	words     []string
	discounts []discounts // for each order
	stages    []trie      // the whole model, then ever smaller ones that Pruned has passed through
}

// A trie holds a level for each order, from unigrams up.
type trie []level

// A level lists the n-grams of one order, sorted by context and then by word.
// Unigram i is word i.
type level struct {
	word    []int32 // the last one
	context []int32 // where the level below lists all words but the last
	suffix  []int32 // where the level below lists all words but the first

	// count is Kneser and Ney's: all occurrences that one longer n-gram of the
	// model accounts for count as one. mass is the same with sentence weights.
	count []int32
	mass  []float32
	// pruned is the mass of the n-grams that had this context and are gone, or nil.
	pruned []float32
}

func newLevel(size int) level {
	return level{
		word: make([]int32, size), context: make([]int32, size), suffix: make([]int32, size),
		count: make([]int32, size), mass: make([]float32, size),
	}
}

func (t trie) size() (n int) {
	for k := range t {
		n += len(t[k].word)
	}
	return n
}

// Count collects the n-grams of up to order words. The vocabulary is that of
// the sentences: a word that never occurs is left out.
func Count(corpus Corpus, order int) *Counts {
	c := &Counts{}
	text := c.encode(corpus)
	t := text.ngrams(len(c.words), order)
	for k := range t {
		if k+1 < len(t) {
			t[k].countContinuations(&t[k+1])
		}
		c.discounts = append(c.discounts, estimateDiscounts(t[k].count))
	}
	c.stages = []trie{t}
	return c
}

// Len is the number of n-grams in the whole model.
func (c *Counts) Len() int { return c.stages[0].size() }

// A text is all sentences in a row, each between Begin and End.
type text struct {
	tokens  []int32
	weights []float32 // for each token, or nil
}

func (c *Counts) encode(corpus Corpus) (t text) {
	ids, length := make([]int32, len(corpus.Words)), 0
	const occurs = -1
	for _, sentence := range corpus.Sentences {
		length += len(sentence) + 2
		for _, word := range sentence {
			ids[word] = occurs
		}
	}
	c.words = slices.Clone(ngram.Reserved[:])
	for i, word := range corpus.Words {
		reserved := slices.Contains(ngram.Reserved[:], word) || word == "<UNK>" // ARPA files allow both spellings
		if ids[i] == occurs && !reserved && (corpus.Keep == nil || corpus.Keep(word)) {
			ids[i] = int32(len(c.words))
			c.words = append(c.words, word)
		} else {
			ids[i] = ngram.Unknown
		}
	}
	t.tokens = make([]int32, 0, length)
	if corpus.Weights != nil {
		t.weights = make([]float32, 0, length)
	}
	for s, sentence := range corpus.Sentences {
		t.tokens = append(t.tokens, ngram.Begin)
		for _, word := range sentence {
			t.tokens = append(t.tokens, ids[word])
		}
		t.tokens = append(t.tokens, ngram.End)
		for t.weights != nil && len(t.weights) < len(t.tokens) {
			t.weights = append(t.weights, corpus.Weights[s])
		}
	}
	return t
}

// countContinuations replaces the plain counts of l by the number of distinct
// words seen before each n-gram. One that starts with <s> has none, and stays.
func (l *level) countContinuations(longer *level) {
	for _, suffix := range longer.suffix {
		l.count[suffix], l.mass[suffix] = 0, 0
	}
	for i, suffix := range longer.suffix {
		l.count[suffix]++
		l.mass[suffix] += longer.mass[i] / float32(longer.count[i])
	}
}
