package irtg

// A numbering is a hash table from keys to numbers. Unlike a map it finds or adds in one probe,
// which is most of a parser's work. The zero value is empty.
type numbering struct {
	slots []numberSlot // a power of two, at most half of them taken
	taken int
}

type key struct{ a, b, c uint64 }

type numberSlot struct {
	key    key
	number int32
	taken  bool
}

func pack2(a, b int32) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }

func (n *numbering) reset() {
	clear(n.slots)
	n.taken = 0
}

func (n *numbering) find(k key) *numberSlot {
	hash := k.a*0x9e3779b97f4a7c15 + k.b*0xc2b2ae3d27d4eb4f + k.c*0x165667b19e3779f9
	for i := (hash ^ hash>>32) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if s := &n.slots[i&uint64(len(n.slots)-1)]; !s.taken || s.key.a == k.a && s.key.b == k.b && s.key.c == k.c {
			return s
		}
	}
}

func (n *numbering) get(k key) (number int32, ok bool) {
	if n.taken == 0 {
		return 0, false
	}
	s := n.find(k)
	return s.number, s.taken
}

// add returns the key's number, which is next if the key is fresh.
func (n *numbering) add(k key, next int32) (number int32, fresh bool) {
	if 2*n.taken >= len(n.slots) {
		old := n.slots
		n.slots = make([]numberSlot, max(64, 2*len(old)))
		for _, s := range old {
			if s.taken {
				*n.find(s.key) = s
			}
		}
	}
	s := n.find(k)
	if fresh = !s.taken; fresh {
		s.key, s.number, s.taken = k, next, true
		n.taken++
	}
	return s.number, fresh
}
