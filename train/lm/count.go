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
	words   []string
	trie    trie
	tallies []tally  // for each order
	stages  []subset // ever smaller models that Pruned has passed through
}

// A trie holds a level for each order, from unigrams up.
type trie []level

// A level lists the n-grams of one order, sorted by context and then by word.
// Unigram i is word i.
type level struct {
	word    []int32 // the last one
	context []int32 // where the level below lists all words but the last
	suffix  []int32 // where the level below lists all words but the first
}

func newLevel(size int) level {
	return level{make([]int32, size), make([]int32, size), make([]int32, size)}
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

func (t trie) size() (n int) {
	for k := range t {
		n += len(t[k].word)
	}
	return n
}

// A tally says how often each n-gram of a level occurs.
type tally struct {
	count []int32
	mass  []float32 // the count, with each sentence's weight
}

func newTally(size int) tally { return tally{make([]int32, size), make([]float32, size)} }

// Count collects the n-grams of up to order words. The vocabulary is that of
// the sentences: a word that never occurs is left out.
func Count(corpus Corpus, order int) *Counts {
	c := &Counts{}
	text := c.encode(corpus)
	c.trie, c.tallies = text.ngrams(len(c.words), order)
	return c
}

// Len is the number of n-grams in the whole model.
func (c *Counts) Len() int { return c.trie.size() }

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
	meanWeight := float32(sum(corpus.Weights) / float64(len(corpus.Weights)))
	for s, sentence := range corpus.Sentences {
		t.tokens = append(t.tokens, ngram.Begin)
		for _, word := range sentence {
			t.tokens = append(t.tokens, ids[word])
		}
		t.tokens = append(t.tokens, ngram.End)
		for t.weights != nil && len(t.weights) < len(t.tokens) {
			t.weights = append(t.weights, corpus.Weights[s]/meanWeight)
		}
	}
	return t
}
