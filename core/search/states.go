package search

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// A stateTable finds the current node's item with given margins. Slots of earlier
// nodes are told by their round, so the table is never wiped.
type stateTable struct {
	slots []stateSlot
	round uint64
	used  int
}

type stateSlot struct {
	round uint64
	hash  uint32
	item  int32
}

func (t *stateTable) clear() { t.round, t.used = t.round+1, 0 }

func (t *stateTable) grow() {
	old := t.slots
	t.slots = make([]stateSlot, max(256, 2*len(old)))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.round == t.round {
			at := slot.hash & mask
			for t.slots[at].round == t.round {
				at = (at + 1) & mask
			}
			t.slots[at] = slot
		}
	}
}

func hashMargins(margins []ngram.Margins) uint32 {
	var hash uint64
	for _, m := range margins {
		hash = (hash ^ m.Bits()) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return uint32(hash)
}

// merge gives a hypothesis to the item with its margins, which are the last in
// the arena, from state on. They stay there if the item is new.
// It reports whether the hypothesis is the item's best.
func (s *Search) merge(id int32, state int) bool {
	t, h, margins := &s.states, &s.hypotheses[id], s.margins[state:]
	if 2*t.used >= len(t.slots) {
		t.grow()
	}
	hash, mask := hashMargins(margins), uint32(len(t.slots)-1)
	at := hash & mask
	for ; t.slots[at].round == t.round; at = (at + 1) & mask {
		it := &s.items[t.slots[at].item]
		if t.slots[at].hash != hash || !slices.Equal(margins, s.margins[it.margins:][:len(margins)]) {
			continue
		}
		if h.score > it.score {
			h.next, it.best, it.score = it.best, id, h.score
		} else {
			best := &s.hypotheses[it.best]
			h.next, best.next = best.next, id
		}
		s.margins = s.margins[:state]
		return it.best == id
	}
	t.slots[at], t.used = stateSlot{t.round, hash, int32(len(s.items))}, t.used+1
	s.items = append(s.items, item{h.score, int32(state), id})
	return true
}

// sortItems puts the best first, and keeps the order of equals. Items arrive
// nearly in order, which suits insertion until there are many.
func sortItems(items []item) {
	if len(items) > 128 {
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(b.score, a.score) })
		return
	}
	for i := 1; i < len(items); i++ {
		it, at := items[i], i
		for ; at > 0 && items[at-1].score < it.score; at-- {
			items[at] = items[at-1]
		}
		items[at] = it
	}
}
