package mbot

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

func TestCompositionKeepsSilentCycles(t *testing.T) {
	first := mustRead(t, "start S\nS -> s(?A) => f(?A, b)\nA -> x => a")
	second := mustRead(t, "start S\nS -> f(?L, ?L:2) => f(?L:2, ?L)\nL -> ?L => ?L [0.5]\nL -> a => c\nL -> b => d")
	g, err := Compose(first, second)
	if err != nil {
		t.Fatal(err)
	}
	sameWeights(t, pairWeights(enumerate(g, 60)), map[string]float64{"s(x) => f(d,c)": 4})
}

func TestDeletedFragmentIsNotWeighedByTheSecondGrammar(t *testing.T) {
	first := mustRead(t, "start S\nS -> s(?A, ?A:2) => ?A\nA -> x => a [0.5]\nA -> y => unknown [0.25]")
	g, err := Compose(first, mustRead(t, "start S\nS -> a => b [0.1]"))
	if err != nil {
		t.Fatal(err)
	}
	sameWeights(t, pairWeights(enumerate(g, 3)), map[string]float64{"s(x,x) => b": 0.025, "s(x,y) => b": 0.0125})
}

func TestBackwardThroughCopying(t *testing.T) {
	g := mustRead(t, "start S\nS -> ?T => f(?T.1, ?T.2)\nT -> g(?T) => g(?T.1), g(?T.2)\nT -> a => a, a")
	language, err := irtg.ReadTiburon(strings.NewReader("q\nq -> f(even any)\neven -> g(g(even))\neven -> a\nany -> g(any) # 0.5\nany -> a"))
	if err != nil {
		t.Fatal(err)
	}
	inputs, err := Backward(g, language, &language.Interpretations[0])
	if err != nil {
		t.Fatal(err)
	}
	best, err := inputs.Best(3)
	got := map[string]float64{}
	for _, d := range best {
		value, errValue := inputs.Interpretations[0].Evaluate(d.Tree)
		got[value.String()], err = d.Weight(), errors.Join(err, errValue)
	}
	if err != nil {
		t.Fatal(err)
	}
	sameWeights(t, got, map[string]float64{"a": 1, "g(g(a))": 0.25, "g(g(g(g(a))))": 0.0625})
}

func TestCompositionRefusesToExplode(t *testing.T) {
	first := identityOf(tree.New("s", slices.Repeat([]*tree.Tree{tree.New("a")}, 40)...))
	comb := Var(0, 0)
	for child := 1; child < 40; child++ {
		comb = tree.New("f", Var(child, 0), comb)
	}
	first.Rules[40].Output = []*tree.Tree{comb}
	second := mustRead(t, "start S\nS -> f(?A, ?S) => ?S\nS -> f(?B, ?S) => ?S\nS -> a => a\nA -> a => a\nB -> a => b")
	if _, err := Compose(first, second); !errors.Is(err, errLargeComposition) {
		t.Errorf("2^39 rules gave %v", err)
	}
}
