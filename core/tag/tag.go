// Package tag gives each token of a sentence a part of speech or a word class. It is a greedy
// linear classifier over hashed features, with weights so small that eight add up in one machine word.
// Package train/tagger makes its blob; docs/tagger.md describes both.
package tag

import (
	"encoding/binary"
	"math/bits"

	"github.com/treeling-mt/treeling/core/blob"
)

// BlobName is the tagger's file in a model.
const BlobName = "tags.bin"

const (
	blobKind = "tags"

	// MaxTags is the most tags that a Tagger tells apart.
	MaxTags = 32
	// MaxWeight is the greatest weight; the least is 0. The sum over a token's Features fits in a byte.
	MaxWeight = 255 / len(Features{})
	// MaxFeatures is the most features that have weights.
	MaxFeatures = 1<<rowBits - 1
	// KeyBits is the size of a feature's key.
	KeyBits = 24

	rowBits = 16
)

// A row holds a feature's weights, a byte for each tag.
type row [MaxTags / 8]uint64

// A Tagger is immutable, and may be shared between goroutines.
type Tagger struct {
	names blob.Strings
	rows  []row    // the first is all zeros
	slots []uint32 // a hash table: the low bits of a key, and then its row; 0 if free
	shift uint     // from a key to its slot
}

// Pack returns a blob. The keys ascend, and each has a weight for each name.
func Pack(names []string, keys []int32, weights []byte) []byte {
	var w blob.Writer
	w.Strings("names", names)
	w.Keys("keys", keys)
	w.Bytes("weights", weights)
	return w.Finish(blobKind)
}

// Open checks a blob made by Pack and returns the Tagger in it.
func Open(data []byte) (*Tagger, error) {
	r := blob.Open(data, blobKind)
	t := &Tagger{names: r.Strings("names")}
	keys, weights, tags := r.Keys("keys", 1<<KeyBits), r.Bytes("weights"), t.names.Len()
	r.Require(tags > 0 && tags <= MaxTags, "names")
	r.Require(keys.Len() <= MaxFeatures, "keys")
	if !r.Require(len(weights) == tags*keys.Len(), "weights") {
		return nil, r.Err()
	}
	size := max(leastSlotBits, bits.Len(uint(3*keys.Len())))
	t.rows, t.slots, t.shift = make([]row, keys.Len()+1), make([]uint32, 1<<size+longestProbe), uint(KeyBits-size)
	for i := range keys.Len() {
		for tag, weight := range weights[i*tags:][:tags] {
			if !r.Require(int(weight) <= MaxWeight, "weights") {
				return nil, r.Err()
			}
			t.rows[i+1][tag/8] |= uint64(weight) << (tag % 8 * 8)
		}
		key := uint32(keys.At(int32(i)))
		slot := t.find(key)
		if !r.Require(t.slots[slot] == 0 && slot-key>>t.shift < longestProbe-1, "keys") {
			return nil, r.Err()
		}
		t.slots[slot] = key<<rowBits | uint32(i+1)
	}
	return t, nil
}

const (
	// longestProbe bounds how far a key lies from its slot. Hashes come nowhere near it.
	longestProbe = 1 << 7
	// leastSlotBits keeps keys that have the same low bits further apart than that.
	leastSlotBits = KeyBits - (32 - rowBits) + 7
)

// find returns the slot that has a key, or the free one where it belongs.
func (t *Tagger) find(key uint32) uint32 {
	slot := key >> t.shift
	for t.slots[slot] != 0 && t.slots[slot]>>rowBits != key&(1<<(32-rowBits)-1) {
		slot++
	}
	return slot
}

// Len is the number of tags.
func (t *Tagger) Len() int { return t.names.Len() }

// Name is what a tag is called: NOUN, ADP+DET, or C7 for an induced class.
func (t *Tagger) Name(tag uint8) string { return t.names.At(int32(tag)) }

// best returns the first of the tags whose weights have the greatest sum.
func (t *Tagger) best(features []uint32) uint8 {
	var a, b, c, d uint64
	for _, key := range features {
		r := &t.rows[t.slots[t.find(key)]&MaxFeatures]
		a, b, c, d = a+r[0], b+r[1], c+r[2], d+r[3]
	}
	var sums [MaxTags]byte
	for i, eight := range (row{a, b, c, d}) {
		binary.LittleEndian.PutUint64(sums[8*i:], eight)
	}
	best := 0
	for tag, sum := range sums[:t.Len()] {
		best = max(best, int(sum)<<8|(255-tag))
	}
	return uint8(255 - best&255)
}
