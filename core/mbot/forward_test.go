package mbot

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

func forwardOf(t *testing.T, g *Grammar, rtg string) (*irtg.Grammar, error) {
	t.Helper()
	language, err := irtg.ReadTiburon(strings.NewReader(rtg))
	if err != nil {
		t.Fatal(err)
	}
	return Forward(g, language, &language.Interpretations[0], 0)
}

func weightInImage(t *testing.T, image *irtg.Grammar, output *tree.Tree) float64 {
	t.Helper()
	chart, err := image.ParseForest(map[string]irtg.Value{"tree": {Algebra: irtg.TreesWithArities, Trees: []*tree.Tree{output}}})
	if err != nil {
		t.Fatal(err)
	}
	total, err := chart.Total(forest.Log)
	if err != nil {
		t.Fatal(err)
	}
	return math.Exp(total)
}

func TestForwardOfFiniteImagesAgreesWithEnumeration(t *testing.T) {
	const language = "q\nq -> f(q p) # 0.1\nq -> f(q q) # 0.2\nq -> g(q) # 0.3\nq -> p # 0.5\nq -> a # 0.4\np -> a # 0.6\np -> b # 0.7\np -> g(g(q)) # 0.1\n"
	inputs, _ := irtg.ReadTiburon(strings.NewReader(language))
	for seed := range uint64(100) {
		g := randomGrammar(rand.New(rand.NewPCG(seed, 4)), shape{class: MBOT, deletes: seed%2 == 0})
		all := enumerate(g, 3)
		if len(all) > 300 {
			continue
		}
		image, err := Forward(g, inputs, &inputs.Interpretations[0], 0)
		if err != nil {
			t.Fatal(seed, err)
		}
		got, want := map[string]float64{}, map[string]float64{}
		for _, d := range all {
			want[d.output[0].String()] += d.weight * weightInImage(t, inputs, d.input[0])
		}
		for d, err := range image.Forest().Derivations() {
			if err != nil {
				t.Fatal(err)
			}
			value, _ := image.Interpretations[0].Evaluate(d.Tree)
			got[value.Trees[0].String()] += d.Weight()
		}
		sameWeights(t, got, want)
	}
}

// The MBOT's own parser gives the weight of an output, summed over infinitely many inputs.
func TestForwardOfCopyFreeGrammarsAgreesWithOutputParsing(t *testing.T) {
	const anyTree = "q\nq -> f(q q)\nq -> g(q)\nq -> a\nq -> b\n"
	narrowest := map[int]int{}
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 5))
		g, widths := randomGrammar(r, shape{class: MBOT, cyclic: true}), []int{1, 1 + r.IntN(3), 2 + r.IntN(3)}
		for i, rule := range g.Rules {
			g.Rules[i].Weight, g.Rules[i].Output = rule.Weight/3, randomSide(r, rule, widths, false)
		}
		verdicts := Regularity(g).Verdicts
		class := slices.IndexFunc(verdicts[:], Verdict.Holds)
		if narrowest[class]++; class < 0 || narrowest[class] > 40 {
			continue
		}
		image, err := forwardOf(t, g, anyTree)
		if err != nil {
			t.Fatal(seed, err)
		}
		all, source := enumerate(g, 3), g.IRTG()
		got, want := map[string]float64{}, map[string]float64{}
		for i := 0; i < len(all); i += 1 + len(all)/8 {
			chart, err := source.ParseForest(map[string]irtg.Value{OutputTrees: {Algebra: irtg.TreeTuples, Trees: all[i].output}})
			if err != nil {
				t.Fatal(seed, err)
			}
			total, _ := chart.Total(forest.Log)
			key := all[i].output[0].String()
			got[key], want[key] = weightInImage(t, image, all[i].output[0]), math.Exp(total)
		}
		sameWeights(t, got, want)
	}
	if len(narrowest) != 4 {
		t.Errorf("some class was never tried: %v", narrowest)
	}
}

func TestForwardKnownAnswers(t *testing.T) {
	const chains, short = "r\nr -> s(q)\nq -> f(q) # 0.5\nq -> a\n", "r\nr -> s(q)\nq -> f(f(a)) # 0.5\nq -> a\n"
	for _, c := range []struct {
		grammar, language, output string
		want                      float64
	}{
		{synchronizedText, chains, "s(f(f(a,b),c),c)", 1. / 128},
		{copyFreeText, chains, "s(f(f(a)),b)", 1. / 128},
		{copyingText, short, "s(f(f(a)),f(f(b)))", 1. / 64},
		{copyingText, short, "s(a,f(f(b)))", 0},
		{strings.Replace(copyingText, "s(?T.1, ?T.2)", "s(?T.2)", 1), chains, "s(f(b))", 1. / 16},
		{strings.Replace(copyingText, "s(?T.1, ?T.2)", "gone", 1), chains, "gone", 4. / 7},
		{overChain("T -> f(?T) => ?T.2, ?T.1\n"), chains, "s(b,a)", 1. / 3},
	} {
		image, err := forwardOf(t, mustRead(t, c.grammar), c.language)
		if err != nil {
			t.Fatal(c.grammar, err)
		}
		output, _ := tree.Parse(c.output)
		sameWeights(t, map[string]float64{c.output: weightInImage(t, image, output)}, map[string]float64{c.output: c.want})
	}
	for _, text := range []string{copyingText, takingTurnsText} {
		_, err := forwardOf(t, mustRead(t, text), chains)
		if irregular := (*IrregularError)(nil); !errors.As(err, &irregular) {
			t.Errorf("%sgave %v", text, err)
		}
	}
}
