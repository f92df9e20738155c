package crf

import (
	"math"
	"math/bits"
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// Bigrams are the pairs of neighbouring labels that have a weight. Labels are numbered as an n-gram model's words.
type Bigrams struct {
	pairs   [][2]int32
	factors []float64 // the exponentials of the weights

	slots  []int32  // an open hash table of 1 + the pair's index
	filter []uint64 // a bit for each of many more slots, since most lookups fail
	shift  int
	second []bool // by label
}

const filterBits = 4 // log2 of the filter's bits for each slot

// NewBigrams lists distinct pairs, all with the weight 0.
func NewBigrams(pairs [][2]int32) *Bigrams {
	size := bits.Len(uint(2*len(pairs) + 4))
	b := &Bigrams{
		pairs: pairs, factors: slices.Repeat([]float64{1}, len(pairs)),
		slots: make([]int32, 1<<size), filter: make([]uint64, 1<<(size+filterBits)/64), shift: 64 - size - filterBits,
	}
	for i, p := range pairs {
		h := b.hash(p[0], p[1])
		b.filter[h/64] |= 1 << (h % 64)
		slot := int(h >> filterBits)
		for b.slots[slot] != 0 {
			slot = (slot + 1) & (len(b.slots) - 1)
		}
		b.slots[slot] = int32(i + 1)
		b.second = append(b.second, make([]bool, max(0, int(p[1])+1-len(b.second)))...)
		b.second[p[1]] = true
	}
	return b
}

// Set gives a pair its weight.
func (b *Bigrams) Set(pair int, weight float64) { b.factors[pair] = math.Exp(weight) }

func (b *Bigrams) hash(first, second int32) uint64 {
	return (uint64(first)<<32 | uint64(second)) * 0x9e3779b97f4a7c15 >> (b.shift & 63)
}

// ends reports whether any pair ends with a label.
func (b *Bigrams) ends(label int32) bool { return int(label) < len(b.second) && b.second[label] }

// find returns a pair's index, or -1.
func (b *Bigrams) find(first, second int32) int32 {
	if h := b.hash(first, second); b.filter[h/64]>>(h%64)&1 != 0 {
		return b.probe(int(h>>filterBits), [2]int32{first, second})
	}
	return -1
}

func (b *Bigrams) probe(slot int, pair [2]int32) int32 {
	for b.slots[slot] != 0 && b.pairs[b.slots[slot]-1] != pair {
		slot = (slot + 1) & (len(b.slots) - 1)
	}
	return b.slots[slot] - 1
}

// Table returns the weights beyond ±floor as an n-gram model over the labels with these names. All its unigrams
// and back-offs are 0, so it scores a string with the sum of its bigrams' weights, in units of ln 10.
func (b *Bigrams) Table(names []string, floor float64) *ngram.Table {
	t := &ngram.Table{Words: names, Orders: make([]ngram.Listing, 2)}
	for label := range names {
		t.Orders[0].Add([]int32{int32(label)}, 0, 0)
	}
	for i, factor := range b.factors {
		if math.Abs(math.Log(factor)) > floor {
			t.Orders[1].Add(b.pairs[i][:], float32(math.Log10(factor)), 0)
		}
	}
	return t
}
