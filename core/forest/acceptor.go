package forest

import (
	"cmp"
	"slices"
	"strconv"
)

// MaxStates bounds an Acceptor.
const MaxStates = 1 << 16

// An Arc is a word between two nodes of a lattice, the second the higher.
type Arc struct {
	From, To int32
	Word     Symbol
}

// An Acceptor is a deterministic automaton that starts in state 0. It has one
// path for each of its strings, so an intersection has no derivation twice.
type Acceptor struct {
	next   [][]Arc // by state, in the order of their words
	final  []bool
	before map[Symbol][]int32 // the states that a word can follow
}

// NewAcceptor returns the Acceptor of the paths from node 0 to last, or false if it is past MaxStates.
func NewAcceptor(arcs []Arc, last int32) (*Acceptor, bool) {
	leaving := map[int32][]Arc{}
	for _, arc := range arcs {
		leaving[arc.From] = append(leaving[arc.From], arc)
	}
	a := &Acceptor{before: map[Symbol][]int32{}}
	sets, states, work := [][]int32{{0}}, map[string]int32{}, 0
	for state := int32(0); int(state) < len(sets); state++ {
		var out, next []Arc
		for _, node := range sets[state] {
			out = append(out, leaving[node]...)
		}
		if work += len(out); len(sets) > MaxStates || work > MaxSize {
			return nil, false
		}
		slices.SortFunc(out, func(a, b Arc) int { return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.To, b.To)) })
		for len(out) > 0 {
			var set []int32
			var key []byte
			word := out[0].Word
			for ; len(out) > 0 && out[0].Word == word; out = out[1:] {
				if to := out[0].To; len(set) == 0 || set[len(set)-1] != to {
					set, key = append(set, to), append(strconv.AppendInt(key, int64(to), 36), ' ')
				}
			}
			to, ok := states[string(key)]
			if !ok {
				to = int32(len(sets))
				sets, states[string(key)] = append(sets, set), to
			}
			next, a.before[word] = append(next, Arc{state, to, word}), append(a.before[word], state)
		}
		a.next, a.final = append(a.next, next), append(a.final, slices.Contains(sets[state], last))
	}
	return a, true
}

func (a *Acceptor) step(state int32, word Symbol) (to int32, ok bool) {
	i, ok := slices.BinarySearchFunc(a.next[state], word, func(arc Arc, word Symbol) int { return cmp.Compare(arc.Word, word) })
	if !ok {
		return 0, false
	}
	return a.next[state][i].To, true
}
