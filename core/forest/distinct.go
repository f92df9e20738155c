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
	k.filter = &distinct{kbest: k, outputs: outputs, prints: map[int32][]fingerprint{}, seen: map[nodeHash][]int32{}}
}

type distinct struct {
	kbest   *KBest
	outputs Outputs
	prints  map[int32][]fingerprint // by admitted choice, one for each fragment
	seen    map[nodeHash][]int32    // admitted choices
	stack   []Symbol
	a, b    []Symbol
}

type nodeHash struct {
	node int32
	hash uint64
}

// A fingerprint is a polynomial hash of words, which can be joined to another without reading them again.
type fingerprint struct{ hash, power uint64 }

const printBase = 0x9e3779b97f4a7c15

func (p fingerprint) then(q fingerprint) fingerprint {
	return fingerprint{p.hash*q.power + q.hash, p.power * q.power}
}

func (d *distinct) reset() {
	clear(d.prints)
	clear(d.seen)
}

func (d *distinct) admits(node, id int32) bool {
	prints, key := d.fingerprints(id), nodeHash{node: node}
	for _, p := range prints {
		key.hash = (key.hash^key.hash>>29)*printBase + p.hash
	}
	for _, other := range d.seen[key] {
		// Equal hashes prove nothing.
		d.a, d.b = d.a[:0], d.b[:0]
		for fragment := range prints {
			d.a, d.b = append(d.spell(d.a, id, fragment), Break), append(d.spell(d.b, other, fragment), Break)
		}
		if slices.Equal(d.a, d.b) {
			return false
		}
	}
	d.prints[id], d.seen[key] = prints, append(d.seen[key], id)
	return true
}

func (d *distinct) fingerprints(id int32) []fingerprint {
	prints, start := []fingerprint{{0, 1}}, len(d.stack)
	d.stack = d.outputs(d.stack, d.kbest.choices[id].edge)
	for _, symbol := range d.stack[start:] {
		switch last := &prints[len(prints)-1]; {
		case symbol == Break:
			prints = append(prints, fingerprint{0, 1})
		case symbol.IsWord():
			*last = last.then(fingerprint{uint64(symbol) + 1, printBase})
		default:
			tail, fragment := symbol.Child()
			*last = last.then(d.prints[d.child(id, tail)][fragment])
		}
	}
	d.stack = d.stack[:start]
	return prints
}

// child returns the choice that another makes at one of its tails.
func (d *distinct) child(id int32, tail int) int32 {
	k := d.kbest
	c := k.choices[id]
	child, _ := k.choose(k.forest.Tails(&k.forest.Edges[c.edge])[tail], k.ranks[int(c.ranks)+tail])
	return child
}

func (d *distinct) spell(words []Symbol, id int32, fragment int) []Symbol {
	start := len(d.stack)
	d.stack = d.outputs(d.stack, d.kbest.choices[id].edge)
	for _, symbol := range d.stack[start:] {
		switch {
		case symbol == Break:
			fragment--
		case fragment != 0:
		case symbol.IsWord():
			words = append(words, symbol)
		default:
			tail, part := symbol.Child()
			words = d.spell(words, d.child(id, tail), part)
		}
	}
	d.stack = d.stack[:start]
	return words
}
