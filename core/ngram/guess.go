package ngram

import (
	"math"

	"github.com/treeling-mt/treeling/core/blob"
)

const (
	// Guesses only steer a search, so they need little precision.
	guessStep = 1.0 / 8
	// optimism is about what a word gains over its frequency in a context that suits
	// it. Those are the contexts that a search must not overlook.
	optimism = 0.8
)

// guesses returns what each word is taken to score until its context is known. A
// smoothed model's unigrams are a poor guide, since they serve contexts in which the
// word was never seen. This is the word's frequency in the text that the bigrams generate.
func (tr *trie) guesses(words int) []float32 {
	unigrams := tr.entries[1 : 1+words]
	plain := make([]float64, words)
	for w, e := range unigrams {
		plain[w] = exp10(e.prob)
	}
	frequency := plain
	for range 4 {
		next := make([]float64, words)
		var backedOff float64
		for w, e := range unigrams {
			share, backoff := frequency[w], exp10(e.backoff)
			switch int32(w) {
			case Begin:
				share = frequency[End]
			case End:
				continue
			}
			backedOff += share * backoff
			for _, bigram := range tr.entries[e.firstChild:][:e.children] {
				next[bigram.word] += share * (exp10(bigram.prob) - backoff*plain[bigram.word])
			}
		}
		for w := range next {
			next[w] += backedOff * plain[w]
		}
		frequency = next
	}

	guesses := make([]float32, words)
	for w, e := range unigrams {
		guess := math.Log10(frequency[w]) + optimism
		// A table that is no distribution can put the frequency anywhere.
		if !(math.Abs(guess-float64(e.prob)) < 4) {
			guess = float64(e.prob)
		}
		if e.preceded {
			guesses[w] = blob.Quantise(guess, guessStep)
		}
	}
	return guesses
}

func exp10(x float32) float64 { return math.Exp(float64(x) * math.Ln10) }
