// Package mixture weighs corpora by how much they resemble the text that a model is meant for.
package mixture

import (
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/corpus"
)

// A corpus counts at most this many times more, or less, than the average.
const weightLimit = 5

// A Text is the sentences of several corpora in one language.
type Text struct {
	Words     []string
	Sentences [][]int32
	Origins   []int // by sentence, the number of its corpus, in ascending order
}

// Weights returns a weight for each sentence, or nil if they are all alike. It finds the mixture of
// the corpora's word frequencies that best explains each tuning set, and moves each corpus halfway,
// on a log scale, from its share of the text to its mean share of those mixtures.
func Weights(s Text, language string, sets []corpus.Corpus, sentence func(corpus.Pair) string) []float32 {
	corpora := slices.Max(s.Origins) + 1
	if len(sets) == 0 || s.Origins[0] == corpora-1 {
		return nil
	}
	ids, folded := map[string]int32{}, make([]int32, len(s.Words))
	for id, word := range s.Words {
		word = strings.ToLower(word)
		if _, seen := ids[word]; !seen {
			ids[word] = int32(id)
		}
		folded[id] = ids[word]
	}
	// frequencies has a row, with a column for each corpus, for each word of the tuning sets.
	frequencies := make([][]float64, len(s.Words))
	var devs [][]int32
	tokenizer := text.NewTokenizer(language)
	for _, c := range sets {
		var dev []int32
		for _, pair := range c.Pairs {
			for _, word := range tokenizer.SourceWords(nil, sentence(pair)) {
				if id, known := ids[strings.ToLower(string(word))]; known {
					dev, frequencies[id] = append(dev, id), make([]float64, corpora)
				}
			}
		}
		devs = append(devs, dev)
	}
	sizes, total := make([]float64, corpora), 0.0
	for i, words := range s.Sentences {
		sizes[s.Origins[i]] += float64(len(words))
		total += float64(len(words))
	}
	for i, words := range s.Sentences {
		for _, word := range words {
			if row := frequencies[folded[word]]; row != nil {
				row[s.Origins[i]] += 1 / sizes[s.Origins[i]]
			}
		}
	}

	weights, mass := make([]float64, corpora), 0.0
	for _, dev := range devs {
		for c, share := range estimate(dev, frequencies, corpora) {
			weights[c] += share / float64(len(devs))
		}
	}
	for c, size := range sizes {
		if size > 0 {
			weights[c] = min(weightLimit, max(1.0/weightLimit, math.Sqrt(weights[c]*total/size)))
			mass += float64(weights[c] * size)
		}
	}
	bySentence := make([]float32, len(s.Origins))
	for i, c := range s.Origins {
		bySentence[i] = float32(weights[c] * total / mass)
	}
	return bySentence
}

// estimate finds the corpora's shares by expectation maximisation.
func estimate(dev []int32, frequencies [][]float64, corpora int) []float64 {
	shares := slices.Repeat([]float64{1 / float64(corpora)}, corpora)
	for range 30 {
		next := make([]float64, corpora)
		for _, word := range dev {
			sum := math.SmallestNonzeroFloat64 // a word may occur in skipped pairs only
			for c, frequency := range frequencies[word] {
				sum += float64(shares[c] * frequency)
			}
			for c, frequency := range frequencies[word] {
				next[c] += shares[c] * frequency / sum / float64(len(dev))
			}
		}
		shares = next
	}
	return shares
}
