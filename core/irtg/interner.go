package irtg

import "hash/maphash"

// An interner numbers the states of a product from 0, as they are met. It holds each
// once, and only its hash in the table: a map beside a list would take twice the time and memory.
type interner[Key comparable] struct {
	blocks [][]Key        // of blockSize keys, so that growing copies none
	slots  []internedSlot // a power of two, at most half of them taken
	seed   maphash.Seed   // decides no number
	count  State
}

type internedSlot struct {
	hash uint32
	next State // one past the key's number, or 0 if the slot is free
}

const blockSize = 1 << 10

func newInterner[Key comparable]() *interner[Key] {
	return &interner[Key]{slots: make([]internedSlot, 64), seed: maphash.MakeSeed()}
}

func (t *interner[Key]) key(number State) Key { return t.blocks[number/blockSize][number%blockSize] }

func (t *interner[Key]) number(key Key) State {
	hash, mask := uint32(maphash.Comparable(t.seed, key)), uint32(len(t.slots)-1)
	at := hash & mask
	for ; t.slots[at].next != 0; at = (at + 1) & mask {
		if slot := t.slots[at]; slot.hash == hash && t.key(slot.next-1) == key {
			return slot.next - 1
		}
	}
	if t.count%blockSize == 0 {
		t.blocks = append(t.blocks, make([]Key, blockSize))
	}
	t.blocks[t.count/blockSize][t.count%blockSize] = key
	t.count++
	if t.slots[at] = (internedSlot{hash, t.count}); 2*int(t.count) > len(t.slots) {
		t.grow()
	}
	return t.count - 1
}

func (t *interner[Key]) grow() {
	old := t.slots
	t.slots = make([]internedSlot, 2*len(old))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.next == 0 {
			continue
		}
		at := slot.hash & mask
		for t.slots[at].next != 0 {
			at = (at + 1) & mask
		}
		t.slots[at] = slot
	}
}
