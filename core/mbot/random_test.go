package mbot

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tree"
)

// A shape says what randomGrammar makes.
type shape struct {
	class   Class
	deletes bool // rules may drop output fragments
	cyclic  bool // states may recur; otherwise there are finitely many derivations, at most 3 high
}

// randomGrammar has three states, of which the first is final and has one fragment a side.
// Both sides have the inner labels f and g, and the leaves a and b. No input fragment is a lone variable.
func randomGrammar(r *rand.Rand, s shape) *Grammar {
	g := &Grammar{States: []string{"S", "A", "B"}, Final: []State{0}}
	inputs, outputs := []int{1, 1, 1}, []int{1, 1, 1}
	for q := 1; q < 3 && s.class > STSG; q++ {
		if outputs[q] += r.IntN(2); s.class == STSSG {
			inputs[q] += r.IntN(2)
		}
	}
	for q := range 3 {
		for n := range 2 + r.IntN(2) {
			rule, lowest := Rule{State: State(q), Weight: float64(1+r.IntN(9)) / 10}, q+1
			if s.cyclic {
				lowest = 0
			}
			for rank := 1 + r.IntN(2); n > 0 && lowest < 3 && rank > 0; rank-- {
				rule.Children = append(rule.Children, State(lowest+r.IntN(3-lowest)))
			}
			rule.Input, rule.Output = randomSide(r, rule, inputs, false), randomSide(r, rule, outputs, s.deletes)
			for i, fragment := range rule.Input {
				if fragment.Variable > 0 {
					rule.Input[i] = tree.New("g", fragment)
				}
			}
			g.Rules = append(g.Rules, rule)
		}
	}
	return g
}

func randomSide(r *rand.Rand, rule Rule, widths []int, deletes bool) (side []*tree.Tree) {
	leaves := make([][]*tree.Tree, widths[rule.State])
	for child, state := range rule.Children {
		for fragment := range widths[state] {
			if at := r.IntN(len(leaves)); !deletes || r.IntN(4) > 0 {
				leaves[at] = append(leaves[at], Var(child, fragment))
			}
		}
	}
	for _, row := range leaves {
		if len(row) == 0 || r.IntN(4) == 0 {
			row = append(row, tree.New(string(rune('a'+r.IntN(2)))))
		}
		r.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
		side = append(side, randomTreeOver(r, row))
	}
	return side
}

func randomTreeOver(r *rand.Rand, leaves []*tree.Tree) *tree.Tree {
	if len(leaves) > 1 {
		cut := 1 + r.IntN(len(leaves)-1)
		return tree.New("f", randomTreeOver(r, leaves[:cut]), randomTreeOver(r, leaves[cut:]))
	} else if r.IntN(4) == 0 {
		return tree.New("g", leaves[0])
	}
	return leaves[0]
}

// A derived is the value of one derivation.
type derived struct {
	input, output []*tree.Tree
	weight        float64
}

// enumerate lists by brute force the derivations from final states that are at most so many rules high.
func enumerate(g *Grammar, height int) (all []derived) {
	byState := make([][]derived, len(g.States))
	for range height {
		next := make([][]derived, len(g.States))
		for _, rule := range g.Rules {
			var choose func(below []derived, weight float64)
			choose = func(below []derived, weight float64) {
				if len(below) < len(rule.Children) {
					for _, d := range byState[rule.Children[len(below)]] {
						choose(append(below, d), weight*d.weight)
					}
					return
				}
				next[rule.State] = append(next[rule.State], derived{
					substitute(rule.Input, func(child, fragment int) *tree.Tree { return below[child].input[fragment] }),
					substitute(rule.Output, func(child, fragment int) *tree.Tree { return below[child].output[fragment] }), weight,
				})
			}
			choose(nil, rule.Weight)
		}
		byState = next
	}
	for _, final := range g.Final {
		all = append(all, byState[final]...)
	}
	return all
}

func sequenceText(trees []*tree.Tree) string {
	var parts []string
	for _, t := range trees {
		parts = append(parts, t.String())
	}
	return strings.Join(parts, " ")
}

// pairWeights sums derivations by "input => output".
func pairWeights(all []derived) map[string]float64 {
	weights := map[string]float64{}
	for _, d := range all {
		weights[sequenceText(d.input)+" => "+sequenceText(d.output)] += d.weight
	}
	return weights
}

func sameWeights(t *testing.T, got, want map[string]float64) {
	t.Helper()
	for _, weights := range []map[string]float64{got, want} {
		for key := range weights {
			if !(math.Abs(got[key]-want[key]) <= 1e-5*want[key]) {
				t.Fatalf("%s weighs %v, want %v", key, got[key], want[key])
			}
		}
	}
}

func mustRead(tb testing.TB, text string) *Grammar {
	tb.Helper()
	g, err := Read(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}
