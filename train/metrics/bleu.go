// Package metrics scores translations by BLEU and chrF, as sacreBLEU does with
// its default settings, and word alignments by their error rate.
package metrics

import "math"

// Order is the length of the longest n-grams that BLEU counts.
const Order = 4

// Stats are the counts that BLEU is computed from. They add up over sentences,
// and are fractional so that a tuner can decay them.
type Stats struct {
	Matches   [Order]float64 // n-grams that the reference has too, from n = 1
	Totals    [Order]float64 // all n-grams; Totals[0] is the translation's length
	RefLength float64
}

// Add adds other, multiplied by weight, to s.
func (s *Stats) Add(other Stats, weight float64) {
	for n := range Order {
		s.Matches[n] += float64(weight * other.Matches[n])
		s.Totals[n] += float64(weight * other.Totals[n])
	}
	s.RefLength += float64(weight * other.RefLength)
}

// BLEU is the score from 0 to 100.
func (s Stats) BLEU() float64 {
	if s.Matches[0] <= 0 || s.Totals[Order-1] <= 0 {
		return 0
	}
	product, smoothed := 1.0, 1.0
	for n, matches := range s.Matches {
		// NIST's smoothing: the k-th order without a match counts as 1/2^k of one.
		if matches <= 0 {
			smoothed /= 2
			matches = smoothed
		}
		product *= matches / s.Totals[n]
	}
	return 100 * s.BrevityPenalty() * math.Sqrt(math.Sqrt(product))
}

// BrevityPenalty is the factor by which BLEU punishes too short a translation.
func (s Stats) BrevityPenalty() float64 {
	if s.Totals[0] >= s.RefLength {
		return 1
	}
	return math.Exp(1 - s.RefLength/s.Totals[0])
}

// A Reference is one reference sentence, prepared for scoring many candidates.
// It is safe for concurrent use.
type Reference struct {
	tokenise Tokeniser
	length   int
	words    map[string]int32 // a word is named by its node in the trie
	trie     []node           // the n-grams; node 0 stands for "none"
}

type node struct{ word, count, firstChild, sibling int32 }

// NewReference prepares text, which like its candidates is split by tokenise.
func NewReference(text string, tokenise Tokeniser) *Reference {
	words := tokenise(nil, text)
	r := &Reference{tokenise: tokenise, length: len(words), words: map[string]int32{}, trie: make([]node, 1)}
	var ending [Order]int32 // the n-grams that end at the current word
	for i, word := range words {
		id := r.words[word]
		if id == 0 {
			id = r.addNode(node{})
			r.words[word] = id
		}
		for n := min(i, Order-1); n > 0; n-- {
			parent := ending[n-1]
			if ending[n] = r.child(parent, id); ending[n] == 0 {
				ending[n] = r.addNode(node{word: id, sibling: r.trie[parent].firstChild})
				r.trie[parent].firstChild = ending[n]
			}
			r.trie[ending[n]].count++
		}
		ending[0] = id
		r.trie[id].count++
	}
	return r
}

func (r *Reference) addNode(n node) int32 {
	r.trie = append(r.trie, n)
	return int32(len(r.trie) - 1)
}

func (r *Reference) child(parent, word int32) int32 {
	child := r.trie[parent].firstChild
	for child != 0 && r.trie[child].word != word {
		child = r.trie[child].sibling
	}
	return child
}

// Stats compares a candidate translation with the reference.
func (r *Reference) Stats(candidate string) Stats {
	words := r.tokenise(make([]string, 0, r.length+r.length/2), candidate)
	used := make([]int32, len(r.trie))
	s := Stats{RefLength: float64(r.length)}
	var ending [Order]int32
	for _, word := range words {
		id := r.words[word]
		for n := Order - 1; n > 0; n-- {
			ending[n] = r.child(ending[n-1], id)
		}
		ending[0] = id
		for n, ngram := range ending {
			if used[ngram] < r.trie[ngram].count {
				used[ngram]++
				s.Matches[n]++
			}
		}
	}
	for n := range Order {
		s.Totals[n] = float64(max(0, len(words)-n))
	}
	return s
}

// CorpusStats sums the statistics of translations, which has one entry for each reference.
func CorpusStats(translations, references []string, tokenise Tokeniser) Stats {
	var sum Stats
	for i, reference := range references {
		sum.Add(NewReference(reference, tokenise).Stats(translations[i]), 1)
	}
	return sum
}
