package treerules

import "github.com/treeling-mt/treeling/core/tree"

const (
	source = iota
	target
	none = -1
)

// A node's number is its place in preorder, so its descendants run from the next number up to end.
type node struct {
	label, arity, parent, end int32
	firstWord, endWord        int32
}

// A side is one tree of a pair.
type side []node

func newSide(t *tree.Tree, label func(string) int32) side {
	var s side
	var words int32
	var add func(t *tree.Tree, parent int32)
	add = func(t *tree.Tree, parent int32) {
		n := int32(len(s))
		s = append(s, node{label: label(t.Label), arity: int32(len(t.Children)), parent: parent, firstWord: words})
		if len(t.Children) == 0 {
			words++
		}
		for _, child := range t.Children {
			add(child, n)
		}
		s[n].end, s[n].endWord = int32(len(s)), words
	}
	add(t, none)
	return s
}

func (s side) words() int { return int(s[0].endWord) }

// A tally holds, for each place between words, how many chosen words lie before it.
type tally []int32

func (t tally) in(n node) int32 { return t[n.endWord] - t[n.firstWord] }

// cover returns the highest nodes that have chosen words, and no other linked ones.
func (s side) cover(chosen, linked tally) (nodes []int32) {
	for n := int32(0); int(n) < len(s); {
		switch chosen.in(s[n]) {
		case 0:
			n = s[n].end
		case linked.in(s[n]):
			nodes = append(nodes, n)
			n = s[n].end
		default:
			n++
		}
	}
	return nodes
}

// lower goes down from n for as long as one child has all its linked words. It stops at a taken node, and above a word.
func (s side) lower(n int32, linked tally, taken []bool) int32 {
	for child := n + 1; child < s[n].end && !taken[n]; {
		if s[child].arity > 0 && linked.in(s[child]) == linked.in(s[n]) {
			n, child = child, child+1
		} else {
			child = s[child].end
		}
	}
	return n
}

// raise moves each node to its parent, unless that has more linked words, and reports whether any has moved.
func (s side) raise(nodes []int32, linked tally) (raised []int32, moved bool) {
	for _, n := range nodes {
		if parent := s[n].parent; parent != none && linked.in(s[parent]) == linked.in(s[n]) {
			n, moved = parent, true
		}
		raised = append(raised, n)
	}
	return raised, moved
}
