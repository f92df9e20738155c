package train

import (
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/corpus"
)

// A corpus counts at most this many times more, or less, than the average.
const weightLimit = 5

// weigh makes the corpora that resemble the tuning sets count more, so that a large one
// does not drown the rest: for the rules by their sources, for the n-grams by their targets.
func (d *dataset) weigh(o Options) {
	d.weights = resemblance(side{d.SourceWords, d.Source, d.origins}, o.From, o.Dev, func(p corpus.Pair) string { return p.Source })
	d.targetWeights = resemblance(d.allTargets(), o.To, o.Dev, func(p corpus.Pair) string { return p.Target })
}

// A side is text in one language.
type side struct {
	words     []string
	sentences [][]int32
	origins   []int // by sentence, the number of its corpus, in ascending order
}

// resemblance returns a weight for each sentence, or nil if they are all alike. It finds the mixture of
// the corpora's word frequencies that best explains each tuning set, and moves each corpus halfway,
// on a log scale, from its share of the text to its mean share of those mixtures.
func resemblance(s side, language string, sets []corpus.Corpus, sentence func(corpus.Pair) string) []float32 {
	corpora := slices.Max(s.origins) + 1
	if len(sets) == 0 || s.origins[0] == corpora-1 {
		return nil
	}
	ids, folded := map[string]int32{}, make([]int32, len(s.words))
	for id, word := range s.words {
		word = strings.ToLower(word)
		if _, seen := ids[word]; !seen {
			ids[word] = int32(id)
		}
		folded[id] = ids[word]
	}
	// frequencies has a row, with a column for each corpus, for each word of the tuning sets.
	frequencies := make([][]float64, len(s.words))
	var devs [][]int32
	tokenizer := text.NewTokenizer(language)
	for _, c := range sorted(sets) {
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
	for i, words := range s.sentences {
		sizes[s.origins[i]] += float64(len(words))
		total += float64(len(words))
	}
	for i, words := range s.sentences {
		for _, word := range words {
			if row := frequencies[folded[word]]; row != nil {
				row[s.origins[i]] += 1 / sizes[s.origins[i]]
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
	bySentence := make([]float32, len(s.origins))
	for i, c := range s.origins {
		bySentence[i] = float32(weights[c] * total / mass)
	}
	return bySentence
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

// wordLists says which corpora are dictionaries: their entries are too short for sentences.
func (d *dataset) wordLists() []bool {
	const longestEntry = 2.5 // words, on average
	excess := make([]float64, slices.Max(d.origins)+1)
	for i, origin := range d.origins {
		excess[origin] += float64(min(len(d.Source[i]), len(d.Target[i]))) - longestEntry
	}
	lists := make([]bool, len(excess))
	for origin := range lists {
		lists[origin] = excess[origin] < 0
	}
	return lists
}
