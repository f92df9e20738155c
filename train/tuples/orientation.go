package tuples

import (
	"math"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/ngram"
)

// The features that Learn and Merge give to rules.
const (
	countFeature     = "Tuples"
	inOrderFeature   = "OrientationInOrder" // log10 of the chance that its tuples are all reached in order
	asWrittenFeature = "AsWritten"          // it was found only before unfolding
)

// Weights returns those that tuning can start from, for all features of this package.
func Weights() map[string]float64 {
	return map[string]float64{
		countFeature: -0.15, inOrderFeature: 0.2, decoder.OrientationFeatures[forward]: 0.05, decoder.OrientationFeatures[back]: 0.1,
	}
}

// The ways to reach a word from the one that was read before it.
const (
	forward = iota
	back
	inOrder
	ways
)

const (
	priorCount = 2   // occurrences, spread as all tuples' are, that each tuple is given beside its own
	oddsStep   = 0.2 // the grid of the packed odds
)

func wayTo(order []uint16, place int) int {
	next := uint16(0)
	if place > 0 {
		next = order[place-1] + 1
	}
	switch {
	case order[place] > next:
		return forward
	case order[place] < next:
		return back
	}
	return inOrder
}

type orientations struct {
	inOrder []float32
	blob    []byte
}

// orientations estimates them for n tuples, by the numbers that ids gives. The unknown tuple stands for all that it leaves out.
func (all *inventory) orientations(ids []int32, n int) orientations {
	reached, lengths := make([][ways]float64, n), make([]int32, n)
	overall, total := [ways]float64{1, 1, 1}, float64(ways)
	for tuple, t := range all.tuples {
		lengths[ids[tuple]] = t.words
		for way, count := range t.reached {
			reached[ids[tuple]][way] += float64(count)
			overall[way] += float64(count)
		}
		total += float64(t.count)
	}
	lengths[ngram.Unknown] = 1 // as most are
	o, odds := orientations{inOrder: make([]float32, n)}, [2][]float32{make([]float32, n), make([]float32, n)}
	for id, counts := range reached {
		for way := range counts {
			counts[way] += priorCount * overall[way] / total
		}
		o.inOrder[id] = float32(math.Log10(counts[inOrder] / (counts[forward] + counts[back] + counts[inOrder])))
		for way := range odds {
			odds[way][id] = blob.Quantise(float64(float32(math.Log10(counts[way]/counts[inOrder]))), oddsStep)
		}
	}
	o.blob = decoder.PackOrientations(lengths, odds)
	return o
}
