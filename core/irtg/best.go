package irtg

import (
	"fmt"
	"iter"
	"math"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

// A Derivation is a tree of labels, with the weight of the rules that made it.
type Derivation struct {
	Tree      *tree.Tree
	LogWeight float64
}

// Weight is the product of the rules' weights. It underflows to 0 where LogWeight does not.
func (d Derivation) Weight() float64 { return math.Exp(d.LogWeight) }

var errLargeDerivation = fmt.Errorf("a derivation has more than %d steps", MaxValueSize)

// MaxListSize bounds the nodes of a k-best list, and so its memory, to about a gigabyte.
// On a recursive grammar they can grow as k².
const MaxListSize = 1 << 23

// ErrLongList refuses a list that passes MaxListSize.
var ErrLongList = fmt.Errorf("the list is too long: its trees pass the limit of %d nodes, so ask for fewer", MaxListSize)

// Best returns the k best derivations of the grammar, or as many as there are.
func (g *Grammar) Best(k int) ([]Derivation, error) { return g.Forest().Best(k) }

// Best returns the first k of Derivations.
func (f *Forest) Best(k int) ([]Derivation, error) {
	if k <= 0 {
		return nil, nil
	}
	f.widen(k)
	var best []Derivation
	nodes := 0
	for d, err := range f.ranker.list(f) {
		if err != nil {
			return nil, err
		}
		if nodes += tree.Size(d.Tree); nodes > MaxListSize {
			return nil, ErrLongList
		}
		if best = append(best, d); len(best) == k {
			break
		}
	}
	return best, nil
}

// Derivations lists those that weigh more than 0, best first, and finds each only when it is asked
// for. With a cycle the list has no end; one that gains weight is refused by its states.
func (f *Forest) Derivations() iter.Seq2[Derivation, error] {
	f.widen(allRules)
	return new(ranker).list(f)
}

// A ranker is the memory of listing derivations.
type ranker struct {
	solution
	ranking forest.KBest
	steps   forest.Derivation
}

func (r *ranker) list(f *Forest) iter.Seq2[Derivation, error] {
	return func(yield func(Derivation, error) bool) {
		if err := f.refuse(forest.Viterbi, f.solve(forest.Viterbi, &r.solution)); err != nil {
			yield(Derivation{}, err)
			return
		}
		r.ranking.ResetSolved(&f.edges, r.inside, r.best)
		for !r.ranking.NextExceeds(MaxValueSize) {
			steps, weight, ok := r.ranking.Next(r.steps)
			if r.steps = steps; !ok {
				return
			}
			if _, roots := f.gather(steps, 0, nil); !yield(Derivation{roots[0], weight}, nil) {
				return
			}
		}
		yield(Derivation{}, errLargeDerivation)
	}
}

// gather follows a step down to the next states, and returns the label and the subtrees that it meets.
func (f *Forest) gather(steps forest.Derivation, at int32, met []*tree.Tree) (int32, []*tree.Tree) {
	e := &f.edges.Edges[steps[at].Edge]
	label := e.Label
	for t, tail := range f.edges.Tails(e) {
		below := steps[at].Children + int32(t)
		if f.state(tail) == none {
			var found int32
			found, met = f.gather(steps, below, met)
			label = max(label, found)
			continue
		}
		found, children := f.gather(steps, below, nil)
		u := f.use(found)
		met = append(met, tree.New(f.grammar.Rules[u.rule].Label, arrange(children, u.order)...))
	}
	return label, met
}
