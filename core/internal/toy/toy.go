// Package toy makes small random models, and scores with them in the plainest way, for property tests.
package toy

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/ngram"
)

// FirstWord is the first word that is not reserved.
const FirstWord = int32(len(ngram.Reserved))

// NGrams returns a table over the words "w0", "w1"... It is as odd as a table may
// be: no distribution, with positive and zero back-offs and with suffixes missing.
func NGrams(r *rand.Rand, words, order int) *ngram.Table {
	t := &ngram.Table{Words: slices.Clone(ngram.Reserved[:]), Orders: make([]ngram.Listing, order)}
	for w := range words {
		t.Words = append(t.Words, "w"+strconv.Itoa(w))
	}
	var grow func(context []int32)
	grow = func(context []int32) {
		for w := range int32(len(t.Words)) {
			if len(context) > 0 && (w == ngram.Begin || r.IntN(5) >= 2) {
				continue
			}
			gram := append(slices.Clone(context), w)
			var backoff float32
			if len(gram) < order && r.IntN(3) > 0 {
				backoff = 0.2 - r.Float32()
			}
			t.Orders[len(context)].Add(gram, -3*r.Float32(), backoff)
			if len(gram) < order && w != ngram.End {
				grow(gram)
			}
		}
	}
	grow(nil)
	return t
}

// Score is the log probability of words by the definition of backing off. Begin is not scored.
func Score(t *ngram.Table, words []int32) (total float64) {
	for i, word := range words {
		for start := max(0, i+1-len(t.Orders)); word != ngram.Begin; start++ {
			if prob, _, ok := find(t, words[start:i+1]); ok {
				total += prob
				break
			}
			_, backoff, _ := find(t, words[start:i])
			total += backoff
		}
	}
	return total
}

func find(t *ngram.Table, gram []int32) (prob, backoff float64, ok bool) {
	listing := &t.Orders[len(gram)-1]
	for i := range listing.Len() {
		if slices.Equal(listing.Gram(i), gram) {
			return float64(listing.Probs[i]), float64(listing.Backoffs[i]), true
		}
	}
	return 0, 0, false
}

// Open packs a table without loss.
func Open(t *ngram.Table) *ngram.Model {
	data, err := ngram.Pack(t, nil, 0)
	if err != nil {
		panic(err)
	}
	m, err := ngram.Open(data)
	if err != nil {
		panic(err)
	}
	return m
}
