package irtg

import (
	"errors"
	"math"
	"strings"
)

// An Automaton is a weighted regular tree grammar that is read from the leaves up, and built only as
// far as it is asked. A symbol over given states has at most one rule. It is for one goroutine.
type Automaton[Symbol any] interface {
	// Step returns the state and the weight of the rule for a symbol over children. Weight 0 means no rule.
	// If some children are Undecided, so is the state, and weight 0 means that no choice of them has a rule.
	Step(symbol Symbol, children []State) (State, float64, error)
	// Final is the weight that a state adds at the root.
	Final(State) float64
	// Name describes a state.
	Name(State) string
}

// Undecided stands for a child that is yet to be chosen.
const Undecided State = -1

// NGrams is an n-gram model: an *NGramTable or a *BackOffModel.
type NGrams interface{ automaton() Automaton[Operation] }

// NGramRTG returns a model as a grammar of terms, each of which weighs what the model gives its value,
// or the yield of its value: step 1 of the component product. The components of a tuple are weighed one by one.
//
// A state holds the margins of each component: its first and last n−1 words, or all of a shorter one.
// An operation weighs the n-grams that it completes. It must use each component of each child exactly once.
func NGramRTG(model NGrams) Automaton[Operation] { return model.automaton() }

// A marginModel weighs strings that it knows only by their margins. The zero M is the empty string.
// A string is impossible if it weighs 0 in every context.
type marginModel[M comparable] interface {
	word(string) (margins M, weight float64, possible bool)
	join(a, b M) (margins M, weight float64, possible bool)
	// whole is the weight that a string gains by having no neighbours.
	whole(M) float64
	spell(M) []string
}

// elision stands for the words between two margins.
const elision = "…"

var errWeightRange = errors.New("a weight in the product is too small or too large for a 64-bit number")

func representable(weight float64) bool { return weight >= 0x1p-1022 && weight <= math.MaxFloat64 }

type nGramRTG[M comparable] struct {
	model  marginModel[M]
	tuples *interner[longerTuple[M]] // the states
	made   []M
}

// A longerTuple is the tuple of a state, or of none, with one more component.
type longerTuple[M comparable] struct {
	start State
	index int32 // of that component
	last  M
}

func newNGramRTG[M comparable](model marginModel[M]) *nGramRTG[M] {
	return &nGramRTG[M]{model: model, tuples: newInterner[longerTuple[M]]()}
}

func (a *nGramRTG[M]) Step(operation Operation, children []State) (State, float64, error) {
	var joined, empty M
	a.made = a.made[:0]
	weight, decided := 1.0, true
	for i := range operation {
		piece := &operation[i]
		next, factor, possible := empty, 1.0, true
		switch {
		case piece.Kind == Word:
			next, factor, possible = a.model.word(piece.Text)
		case piece.Kind == Break:
			a.made, joined = append(a.made, joined), empty
		case piece.Kind != Fragment: // brackets are no part of the yield
		case children[piece.Child] == Undecided:
			joined, decided = empty, false
		default:
			next = a.component(children[piece.Child], piece.Fragment)
		}
		weight *= factor
		if joined == empty {
			joined = next
		} else if possible && next != empty {
			joined, factor, possible = a.model.join(joined, next)
			weight *= factor
		}
		if !possible {
			return Undecided, 0, nil
		}
	}
	if !decided {
		return Undecided, 1, nil
	}
	if !representable(weight) {
		return Undecided, 0, errWeightRange
	}
	a.made = append(a.made, joined)
	return a.state(a.made), weight, nil
}

func (a *nGramRTG[M]) state(tuple []M) State {
	state := State(none)
	for i, margins := range tuple {
		state = a.tuples.number(longerTuple[M]{state, int32(i), margins})
	}
	return state
}

func (a *nGramRTG[M]) component(state State, i int) M {
	tuple := a.tuples.key(state)
	for int(tuple.index) > i {
		tuple = a.tuples.key(tuple.start)
	}
	return tuple.last
}

func (a *nGramRTG[M]) width(state State) int { return int(a.tuples.key(state).index) + 1 }

func (a *nGramRTG[M]) Final(state State) float64 {
	weight := 1.0
	for i := range a.width(state) {
		weight *= a.model.whole(a.component(state, i))
	}
	return weight
}

func (a *nGramRTG[M]) Name(state State) string {
	var components []string
	for i := range a.width(state) {
		components = append(components, strings.Join(a.model.spell(a.component(state, i)), " "))
	}
	return strings.Join(components, " | ")
}
