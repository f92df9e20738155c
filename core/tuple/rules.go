// Package tuple translates by chains of tuples over a lattice of reorderings, which rules over tags
// license (Crego and Mariño 2006). docs/tuples.md describes the method.
package tuple

import "github.com/treeling-mt/treeling/core/blob"

// The blob of reordering rules: its file name, and its kind.
const (
	RulesBlob = "reorder.bin"
	RulesKind = "reorder"
)

// MaxRule is the most words that a reordering rule covers.
const MaxRule = 8

// FirstWord is the symbol of the first word that stands for itself in rules. Those below are tags.
const FirstWord = 256

// An Order is a permutation of up to MaxRule words, three bits for each.
type Order int32

// At is the word that is read i-th.
func (o Order) At(i int) int { return int(o >> (3 * i) & 7) }

// With returns o, which has i words, with one more.
func (o Order) With(i, word int) Order { return o | Order(word)<<(3*i) }

// permutes reports whether o permutes so many words, and is not one rule after another.
func (o Order) permutes(words int) bool {
	seen := 0
	for i := range words {
		if seen |= 1 << o.At(i); (seen == 2<<i-1) != (i == words-1) {
			return false
		}
	}
	return words > 1
}

// Rules are reordering rules, as a trie over symbols.
type Rules struct {
	words           blob.Strings // sorted
	symbols, orders blob.Column
	children, rules blob.Starts
	odds            blob.Floats
}

// OpenRules checks a blob of rules. The bytes are used in place.
func OpenRules(data []byte) (*Rules, error) {
	b := blob.Open(data, RulesKind)
	r := &Rules{words: b.Strings("words"), symbols: b.Bits("symbols"), orders: b.Bits("orders"), odds: b.SmallFloats("odds")}
	nodes := r.symbols.Len()
	r.children, r.rules = b.Starts("children", 1, nodes), b.Starts("rules", 0, r.orders.Len())
	if !b.Require(r.children.Len() == nodes && r.rules.Len() == nodes && r.odds.Len() == r.orders.Len(), "rules") {
		return nil, b.Err()
	}
	// The trie is breadth first, so each depth ends where the children of the one before it do.
	for depth, first, end := 0, int32(0), int32(1); first < end; depth, first, end = depth+1, end, r.children[end] {
		b.Require(depth <= MaxRule, "children")
		for rule := r.rules[first]; rule < r.rules[end] && b.Err() == nil; rule++ {
			b.Require(Order(r.orders.At(rule)).permutes(depth), "orders")
		}
	}
	if b.Err() != nil {
		return nil, b.Err()
	}
	return r, nil
}

// Symbol is what rules see of a word: its tag, unless the word is one of the commonest.
func (r *Rules) Symbol(word []byte, tag uint8) int32 {
	for low, high := int32(0), int32(r.words.Len()); low < high; {
		switch middle := (low + high) / 2; {
		case r.words.At(middle) == string(word):
			return FirstWord + middle
		case r.words.At(middle) < string(word):
			low = middle + 1
		default:
			high = middle
		}
	}
	return int32(tag)
}

// child returns the node after a symbol, or 0.
func (r *Rules) child(node, symbol int32) int32 {
	for low, high := r.children[node], r.children[node+1]; low < high; {
		switch middle := (low + high) / 2; {
		case r.symbols.At(middle) == symbol:
			return middle
		case r.symbols.At(middle) < symbol:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0
}
