package forest

import "slices"

// Outputs appends the output of an edge to dst.
type Outputs func(dst []Symbol, edge int32) []Symbol

// A filter decides which of a node's derivations are listed.
type filter interface {
	reset()
	admits(node, choice int32) bool
}

// Distinct makes k list only the best derivation of each output, from the next Reset on.
// Every node drops its own repeats (Huang, Knight and Joshi 2006), so the work does not
// grow with the number of derivations that an output has.
func (k *KBest) Distinct(outputs Outputs) {
	k.filter = &distinct{kbest: k, outputs: outputs, seen: map[uint64]int32{}}
}

type distinct struct {
	kbest   *KBest
	outputs Outputs

	firstFragment []int32          // by admitted choice
	fragments     []fragment       // those of one choice lie together
	parts         []Symbol         // a word, or the complement of a fragment's index
	seen          map[uint64]int32 // by hash: 1 + its latest in admitted
	admitted      []admitted
	output, a, b  []Symbol
}

// A fragment is the words that a choice writes to one part of its output.
type fragment struct {
	print      fingerprint
	first, end int32 // in parts
}

// A child's fragment of so few parts is copied, which keeps spelling shallow and memory linear.
const mostCopied = 8

type admitted struct {
	node, choice int32
	previous     int32 // 1 + the one before with the same hash, or 0
}

// A fingerprint is a polynomial hash of words, which can be joined to another without reading them again.
type fingerprint struct{ hash, power uint64 }

const printBase = 0x9e3779b97f4a7c15

func (p fingerprint) then(q fingerprint) fingerprint {
	return fingerprint{p.hash*q.power + q.hash, p.power * q.power}
}

func (d *distinct) reset() {
	d.firstFragment, d.fragments, d.parts, d.admitted = d.firstFragment[:0], d.fragments[:0], d.parts[:0], d.admitted[:0]
	clear(d.seen)
}

func (d *distinct) admits(node, id int32) bool {
	c := d.kbest.choices[id]
	for t, tail := range d.kbest.forest.Tails(&d.kbest.forest.Edges[c.edge]) {
		d.kbest.choose(tail, d.kbest.ranks[int(c.ranks)+t]) // admits the child, if nothing has asked for it yet
	}
	first, parts := len(d.fragments), len(d.parts)
	d.addFragments(c)
	own, hash := d.fragments[first:], uint64(node)
	for _, f := range own {
		hash = (hash^hash>>29)*printBase + f.print.hash
	}
	latest := d.seen[hash]
	for i := latest; i != 0; i = d.admitted[i-1].previous {
		// Equal hashes prove nothing.
		if other := d.admitted[i-1]; other.node == node && d.equal(own, d.fragments[d.firstFragment[other.choice]:]) {
			d.fragments, d.parts = d.fragments[:first], d.parts[:parts]
			return false
		}
	}
	for len(d.firstFragment) <= int(id) {
		d.firstFragment = append(d.firstFragment, 0)
	}
	d.firstFragment[id], d.admitted = int32(first), append(d.admitted, admitted{node, id, latest})
	d.seen[hash] = int32(len(d.admitted))
	return true
}

// addFragments appends those of a choice whose children are all admitted.
func (d *distinct) addFragments(c choice) {
	d.output = append(d.outputs(d.output[:0], c.edge), Break)
	whole, first := fingerprint{0, 1}, int32(len(d.parts))
	for _, symbol := range d.output {
		switch {
		case symbol == Break:
			d.fragments = append(d.fragments, fragment{whole, first, int32(len(d.parts))})
			whole, first = fingerprint{0, 1}, int32(len(d.parts))
		case symbol.IsWord():
			whole, d.parts = whole.then(fingerprint{uint64(symbol) + 1, printBase}), append(d.parts, symbol)
		default:
			tail, part := symbol.Child()
			index := d.firstFragment[d.child(c, tail)] + int32(part)
			f := d.fragments[index]
			if whole = whole.then(f.print); f.end-f.first <= mostCopied {
				d.parts = append(d.parts, d.parts[f.first:f.end]...)
			} else {
				d.parts = append(d.parts, ^Symbol(index))
			}
		}
	}
}

// child returns the choice that another makes at one of its tails.
func (d *distinct) child(c choice, tail int) int32 {
	k := d.kbest
	return k.nodes[k.forest.Tails(&k.forest.Edges[c.edge])[tail]].found[k.ranks[int(c.ranks)+tail]]
}

// equal reports whether others start with the words of fragments.
func (d *distinct) equal(fragments, others []fragment) bool {
	for i, f := range fragments {
		if d.a, d.b = d.spell(d.a[:0], f), d.spell(d.b[:0], others[i]); !slices.Equal(d.a, d.b) {
			return false
		}
	}
	return true
}

func (d *distinct) spell(words []Symbol, f fragment) []Symbol {
	for _, part := range d.parts[f.first:f.end] {
		if part.IsWord() {
			words = append(words, part)
		} else {
			words = d.spell(words, d.fragments[^part])
		}
	}
	return words
}
