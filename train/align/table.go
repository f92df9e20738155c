package align

import "math"

// A count is an expected number of occurrences in fixed point, so that sums do
// not depend on the order in which threads add to them.
type count uint32

const one count = 512

func toCount(x float32) count { return count(min(x*float32(one)+0.5, 1<<31)) }

func (c count) value() float32 { return float32(c) * (1 / float32(one)) }

func (c *count) add(other count) { *c += min(other, math.MaxUint32-*c) }

// An entry counts the links of a source and a target item in each direction.
type entry struct {
	items  [2]int32
	counts [2]count
}

// A table holds entries by open addressing. Looking one up is the aligner's
// innermost step, and this is several times faster than a map.
type table struct {
	slots []entry // a power of two of them; a free one is zero
	used  int
}

func newTable() *table { return &table{slots: make([]entry, 1<<10)} }

func mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}

// find returns the entry of two items, or else the free slot where it belongs.
func (t *table) find(items [2]int32) *entry {
	for i := (uint64(items[source])<<32 | uint64(items[target])) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; slot.items == items || slot.items[source] == 0 {
			return slot
		}
	}
}

func (t *table) add(e entry) {
	slot := t.find(e.items)
	if slot.items[source] == 0 {
		slot.items = e.items
		t.used++
	}
	slot.counts[source].add(e.counts[source])
	slot.counts[target].add(e.counts[target])
	if 2*t.used > len(t.slots) {
		old := t.slots
		t.slots = make([]entry, 2*len(old))
		for _, e := range old {
			if e.items[source] != 0 {
				*t.find(e.items) = e
			}
		}
	}
}

// totals returns, for each item of a side, how many words of the other side it generated.
func (t *table) totals(side, items int) []count {
	sums := make([]count, items)
	for _, e := range t.slots {
		sums[e.items[side]].add(e.counts[1-side])
	}
	return sums
}
