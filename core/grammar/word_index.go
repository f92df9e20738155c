package grammar

import (
	"hash/maphash"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/treeling-mt/treeling/core/blob"
)

// A binary search takes about as long as indexing this many words.
const wordsPerSearch = 8

// A lazyIndex is built once searches have cost as much as building it does.
type lazyIndex struct {
	built    atomic.Pointer[wordIndex]
	searches atomic.Int32
}

// worthwhile returns the index, or nil if the caller is to search.
func (l *lazyIndex) worthwhile(words *blob.Strings) *wordIndex {
	index := l.built.Load()
	if index == nil && int(l.searches.Add(1)) == 1+words.Len()/wordsPerSearch {
		index = newWordIndex(*words)
		l.built.Store(index)
	}
	return index
}

// A wordIndex is a hash table of four bytes a slot, far smaller than a map.
type wordIndex struct {
	words blob.Strings
	slots []uint32 // 0, or 1 + a word's number in the bits of mask, and more of its hash above them
	mask  uint32
	seed  maphash.Seed
}

func newWordIndex(words blob.Strings) *wordIndex {
	size := uint32(1) << bits.Len(uint(words.Len()+words.Len()/2))
	x := &wordIndex{words, make([]uint32, size), size - 1, maphash.MakeSeed()}
	for id := range int32(words.Len()) {
		if slot, tag := x.find(words.At(id)); *slot == 0 {
			*slot = tag | uint32(id+1)
		}
	}
	return x
}

func (x *wordIndex) lookup(word []byte) (id int32, ok bool) {
	slot, _ := x.find(unsafe.String(unsafe.SliceData(word), len(word)))
	return int32(*slot&x.mask) - 1, *slot != 0
}

// find returns the slot that has a word, or the empty one where it belongs.
func (x *wordIndex) find(word string) (slot *uint32, tag uint32) {
	hash := uint32(maphash.String(x.seed, word))
	for tag = hash &^ x.mask; ; hash++ {
		slot = &x.slots[hash&x.mask]
		if *slot == 0 || *slot&^x.mask == tag && x.words.At(int32(*slot&x.mask)-1) == word {
			return slot, tag
		}
	}
}
