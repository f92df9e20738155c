package hiero

import "math/bits"

// An index numbers hashes in the order in which it first sees them. Unlike a map
// it neither hashes them again nor allocates when it is reused.
type index struct {
	slots []slot
	len   int32
}

type slot struct {
	hash   uint64
	number int32 // from 1; 0 in a free slot
}

// reset empties x and makes room for n hashes.
func (x *index) reset(n int) {
	size := 1 << bits.Len(uint(n+n/2))
	if size > cap(x.slots) {
		x.slots = make([]slot, size)
	}
	x.slots, x.len = x.slots[:size], 0
	clear(x.slots)
}

// makeRoom lets an index whose size is not known beforehand take one more hash.
func (x *index) makeRoom() {
	if 3*int(x.len) < 2*len(x.slots) {
		return
	}
	old := x.slots
	x.slots = make([]slot, max(16, 2*len(old)))
	for _, s := range old {
		if s.number != 0 {
			*x.slot(s.hash) = s
		}
	}
}

func (x *index) slot(hash uint64) *slot {
	mask := uint64(len(x.slots) - 1)
	for i := hash; ; i++ {
		if s := &x.slots[i&mask]; s.number == 0 || s.hash == hash {
			return s
		}
	}
}

func (x *index) add(hash uint64) (number int32, isNew bool) {
	s := x.slot(hash)
	if isNew = s.number == 0; isNew {
		x.len++
		*s = slot{hash, x.len}
	}
	return s.number - 1, isNew
}

// find returns the number of hash, or -1.
func (x *index) find(hash uint64) int32 { return x.slot(hash).number - 1 }
