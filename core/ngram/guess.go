package ngram

// Guesses only steer a search, so they need little precision.
const guessStep = 1.0 / 8

func (tr *trie) guesses(words int) []float64 {
	guesses := make([]float64, words)
	for w := range guesses {
		guesses[w] = float64(tr.entries[w+1].prob)
	}
	return guesses
}
