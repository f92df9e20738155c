package align

import "math"

// A count is an expected number of occurrences in fixed point, so that sums do
// not depend on the order in which threads add to them.
type count uint32

const one count = 512

const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, a multiplier that hashes well

func toCount(x float32) count { return count(min(x*float32(one)+0.5, 1<<31)) }

func (c count) value() float32 { return float32(c) * (1 / float32(one)) }

func (c *count) add(other count) { *c += min(other, math.MaxUint32-*c) }

// An entry counts the links of a source and a target stem in each direction.
type entry struct {
	stems  [2]int32
	counts [2]count
}

// A table holds entries by open addressing. Looking one up is the aligner's
// innermost step, and a map could not look up a whole row at once.
type table struct {
	slots []entry // a power of two of them; a free one is zero
	used  int
}

func newTable() *table { return &table{slots: make([]entry, 1<<10)} }

func (t *table) home(stems [2]int32) int {
	return int((uint64(stems[source])<<32|uint64(stems[target]))*golden>>32) & (len(t.slots) - 1)
}

// find returns the entry of two stems, or else the free slot where it belongs.
func (t *table) find(stems [2]int32) *entry {
	for i := t.home(stems); ; i = (i + 1) & (len(t.slots) - 1) {
		if slot := &t.slots[i]; slot.stems == stems || slot.stems[source] == 0 {
			return slot
		}
	}
}

// row finds the entries of one source stem with each of the target words. The
// first loop has no branch that waits for memory, so its cache misses overlap.
func (t *table) row(dst []entry, stem int32, targets []token) []entry {
	dst = resized(dst, len(targets))
	for j := range targets {
		dst[j] = t.slots[t.home([2]int32{stem, targets[j].stem})]
	}
	for j := range targets {
		if stems := [2]int32{stem, targets[j].stem}; dst[j].stems != stems && dst[j].stems[source] != 0 {
			dst[j] = *t.find(stems)
		}
	}
	return dst
}

func (t *table) add(e entry) {
	slot := t.find(e.stems)
	if slot.stems[source] == 0 {
		slot.stems = e.stems
		t.used++
	}
	slot.counts[source].add(e.counts[source])
	slot.counts[target].add(e.counts[target])
	if 2*t.used > len(t.slots) {
		old := t.slots
		t.slots = make([]entry, 2*len(old))
		for _, e := range old {
			if e.stems[source] != 0 {
				*t.find(e.stems) = e
			}
		}
	}
}

// totals returns, for each stem of a side, how many words of the other side it generated.
func (t *table) totals(side, stems int) []count {
	sums := make([]count, stems)
	for _, e := range t.slots {
		sums[e.stems[side]].add(e.counts[1-side])
	}
	return sums
}
