package mbot

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core/tree"
)

// randomReader adds to a random cyclic MBOT rules for single nodes, so that it takes many trees, and silent rules.
func randomReader(r *rand.Rand, s shape) *Grammar {
	s.cyclic = true
	g := randomGrammar(r, s)
	_, widths := g.Widths()
	add := func(state int, input *tree.Tree, children ...State) {
		rule := Rule{State: State(state), Children: children, Weight: float64(1+r.IntN(9)) / 10, Input: []*tree.Tree{input}}
		rule.Output = randomSide(r, rule, widths, s.deletes)
		if r.IntN(5) > 0 {
			g.Rules = append(g.Rules, rule)
		}
	}
	for q := range 3 {
		add(q, tree.New("f", Var(1, 0), Var(0, 0)), r.Int32N(3), r.Int32N(3))
		add(q, tree.New("g", Var(0, 0)), r.Int32N(3))
		add(q, tree.New("a"))
		add(q, tree.New("b"))
		if q < 2 && r.IntN(3) == 0 {
			add(q, Var(0, 0), State(q+1))
		}
	}
	return g
}

// readByHand lists the derivations of an input from a state of an MBOT without silent cycles.
func readByHand(g *Grammar, state State, input *tree.Tree) (all []derived) {
	for _, rule := range g.Rules {
		bound := make([]*tree.Tree, len(rule.Children))
		var match func(pattern, t *tree.Tree) bool
		match = func(pattern, t *tree.Tree) bool {
			if pattern.Variable > 0 {
				bound[pattern.Variable-1] = t
				return true
			}
			return pattern.Label == t.Label && slices.EqualFunc(pattern.Children, t.Children, match)
		}
		var choices [][]derived
		var choose func(below []derived, weight float64)
		choose = func(below []derived, weight float64) {
			if n := len(below); n < len(bound) {
				for _, d := range choices[n] {
					choose(append(below, d), weight*d.weight)
				}
				return
			}
			output := substitute(rule.Output, func(child, fragment int) *tree.Tree { return below[child].output[fragment] })
			all = append(all, derived{output: output, weight: weight})
		}
		if rule.State == state && match(rule.Input[0], input) {
			for n, child := range rule.Children {
				choices = append(choices, readByHand(g, child, bound[n]))
			}
			choose(nil, rule.Weight)
		}
	}
	return all
}

func continueByHand(before []derived, g *Grammar) (all []derived) {
	for _, d := range before {
		for _, next := range readByHand(g, 0, d.output[0]) {
			all = append(all, derived{d.input, next.output, d.weight * next.weight})
		}
	}
	return all
}

// checkOperation runs an operation on 300 seeds, of which a fair share must give a result that is neither empty nor huge.
func checkOperation(t *testing.T, operate func(r *rand.Rand) (g *Grammar, want func() []derived, err error)) {
	t.Helper()
	telling := 0
	for seed := range uint64(300) {
		g, byHand, err := operate(rand.New(rand.NewPCG(seed, 8)))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		} else if err := g.Check(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		} else if g.IRTG().Forest().Count() > 300 {
			continue
		}
		got, want := enumerate(g, 24), byHand()
		if len(got) != len(want) {
			t.Fatalf("seed %d: %d derivations, want %d", seed, len(got), len(want))
		}
		sameWeights(t, pairWeights(got), pairWeights(want))
		telling += min(len(got), 1)
	}
	if telling < 75 {
		t.Errorf("only %d results were compared", telling)
	}
}

func TestCompositionAgreesWithEnumeration(t *testing.T) {
	checkOperation(t, func(r *rand.Rand) (*Grammar, func() []derived, error) {
		first := randomGrammar(r, shape{class: MBOT + Class(r.IntN(2)), deletes: r.IntN(2) == 0})
		if r.IntN(3) == 0 { // a silent rule on top
			first.Final = []State{first.AddState("top")}
			first.Rules = append(first.Rules, Rule{
				State: 3, Children: []State{0}, Weight: 0.5, Input: fragmentsOf(0, 1), Output: []*tree.Tree{tree.New("g", Var(0, 0))},
			})
		}
		second := randomReader(r, shape{class: MBOT, deletes: r.IntN(2) == 0})
		g, err := Compose(first, second)
		return g, func() []derived { return continueByHand(enumerate(first, 4), second) }, err
	})
}

func TestCascadeAgreesWithEnumeration(t *testing.T) {
	checkOperation(t, func(r *rand.Rand) (*Grammar, func() []derived, error) {
		s, input := shape{class: MBOT, deletes: true}, []*tree.Tree{randomTreeOver(r, []*tree.Tree{tree.New("a"), tree.New("b")}[r.IntN(2):])}
		stages := []*Grammar{randomReader(r, s), randomReader(r, s), randomReader(r, s)}
		g, err := Cascade(input[0], stages[:2]...)
		if err == nil && g.IRTG().Forest().Count() < 10 { // else a third stage is too much for brute force
			g, err = Cascade(input[0], stages...)
		} else {
			stages = stages[:2]
		}
		if errors.Is(err, ErrNoTreeRead) {
			g, err = &Grammar{}, nil
		}
		return g, func() []derived {
			all := []derived{{input, input, 1}}
			for _, stage := range stages {
				all = continueByHand(all, stage)
			}
			return all
		}, err
	})
}

func TestBackwardAgreesWithEnumeration(t *testing.T) {
	checkOperation(t, func(r *rand.Rand) (*Grammar, func() []derived, error) {
		g, language := randomGrammar(r, shape{class: MBOT, deletes: r.IntN(2) == 0}), randomReader(r, shape{class: STSG})
		interpreted := language.IRTG()
		inputs, err := Backward(g, interpreted, &interpreted.Interpretations[0])
		if err != nil {
			return nil, nil, err
		}
		result, err := acceptorOf(inputs, &inputs.Interpretations[0])
		if err != nil {
			return nil, nil, err
		}
		for i, rule := range result.Rules {
			result.Rules[i] = padded(rule)
		}
		return result, func() []derived {
			all := continueByHand(enumerate(g, 3), language)
			for i := range all {
				all[i].output = padded(Rule{}).Output
			}
			return all
		}, nil
	})
}

func TestBinarizationAgreesWithEnumeration(t *testing.T) {
	checkOperation(t, func(r *rand.Rand) (*Grammar, func() []derived, error) {
		g, flat := randomGrammar(r, shape{class: Class(r.IntN(3)), deletes: r.IntN(2) == 0}), r.IntN(2) == 0
		inputs, outputs := g.Widths()
		wide := Rule{Weight: 0.3, Children: []State{1, 2, 2, 2, 2}[:3+r.IntN(3)]}
		wide.Input, wide.Output = randomSide(r, wide, inputs, false), randomSide(r, wide, outputs, r.IntN(2) == 0)
		if flat {
			wide.Input[0] = tree.New("h", wide.Input[0].Leaves(nil)...)
		}
		g.Rules = append(g.Rules, wide)
		binary, err := Binarize(g, "")
		joined, errJoined := Binarize(g, "@")
		if err := errors.Join(err, errJoined); err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(slices.Concat(binary.Rules, joined.Rules), func(r Rule) bool { return len(r.Children) > 2 }) {
			t.Fatal("a rule has more than two states")
		} else if g.Class() < STSSG && (joined.Class() == STSSG || !flat && binary.Class() == STSSG) {
			t.Fatal("an MBOT became an STSSG")
		}
		spliced := enumerate(joined, 7)
		for _, d := range spliced {
			d.input[0] = withoutJoins(d.input[0])[0]
		}
		sameWeights(t, pairWeights(spliced), pairWeights(enumerate(g, 3)))
		if g.Class() < STSSG && r.IntN(2) == 0 {
			binary, err = wholeInputs(binary)
		}
		return binary, func() []derived { return enumerate(g, 3) }, err
	})
}

func withoutJoins(t *tree.Tree) (children []*tree.Tree) {
	for _, child := range t.Children {
		children = append(children, withoutJoins(child)...)
	}
	if t.Label == "@" {
		return children
	}
	return []*tree.Tree{tree.New(t.Label, children...)}
}
