package train

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/text"
)

// A corpus counts at most this many times more, or less, than the average.
const weightLimit = 5

// weigh makes the corpora that resemble the tuning sets count more, so that a
// large one does not drown the rest. It finds the mixture of the corpora's word
// frequencies that best explains each tuning set, and moves each corpus halfway,
// on a log scale, from its share of the text to its mean share of those mixtures.
func (d *dataset) weigh(o Options) {
	corpora := slices.Max(d.origins) + 1
	if len(o.Dev) == 0 || d.origins[0] == corpora-1 {
		return
	}
	ids := map[string]int32{}
	for id, word := range d.SourceWords {
		ids[word] = int32(id)
	}
	// frequencies has a row, with a column for each corpus, for each word of the tuning sets.
	frequencies := make([][]float64, len(d.SourceWords))
	var devs [][]int32
	tokenizer := text.NewTokenizer(o.From)
	for _, c := range sorted(o.Dev) {
		var dev []int32
		for _, pair := range c.Pairs {
			for _, word := range tokenizer.SourceWords(nil, pair.Source) {
				if id, known := ids[string(word)]; known {
					dev, frequencies[id] = append(dev, id), make([]float64, corpora)
				}
			}
		}
		devs = append(devs, dev)
	}
	sizes, total := make([]float64, corpora), 0.0
	for i, sentence := range d.Source {
		sizes[d.origins[i]] += float64(len(sentence))
		total += float64(len(sentence))
	}
	for i, sentence := range d.Source {
		for _, word := range sentence {
			if row := frequencies[word]; row != nil {
				row[d.origins[i]] += 1 / sizes[d.origins[i]]
			}
		}
	}

	weights, mass := make([]float64, corpora), 0.0
	for _, dev := range devs {
		for c, share := range mixture(dev, frequencies, corpora) {
			weights[c] += share / float64(len(devs))
		}
	}
	for c, size := range sizes {
		if size > 0 {
			weights[c] = min(weightLimit, max(1.0/weightLimit, math.Sqrt(weights[c]*total/size)))
			mass += float64(weights[c] * size)
		}
	}
	d.weights = make([]float32, len(d.origins))
	for i, c := range d.origins {
		d.weights[i] = float32(weights[c] * total / mass)
	}
}

// mixture finds the corpora's shares by expectation maximisation.
func mixture(dev []int32, frequencies [][]float64, corpora int) []float64 {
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
