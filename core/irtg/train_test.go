package irtg

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// trainOn returns the trained weights, the log-likelihoods, and how many instances were left out.
func trainOn(t *testing.T, g *Grammar, text string, steps int) (weights, likelihoods []float64, skipped int) {
	t.Helper()
	corpus, err := g.ReadCorpus(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	trainer := NewTrainer(g, false)
	left, err := trainer.Add(corpus)
	if err == nil {
		err = trainer.Train(steps, 0, func(_ int, l float64) { likelihoods = append(likelihoods, l) })
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range trainer.Grammar.Rules {
		weights = append(weights, rule.Weight)
	}
	return weights, likelihoods, len(left)
}

func assertNear(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		if len(got) != len(want) || !(math.Abs(got[i]-want[i]) < 1e-9) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestOneStepOfEM(t *testing.T) {
	g := readText(t, ReadAlto, altoHeader+`S! -> x [2] [i] a  S -> y(A) [i] ?1  S -> z [i] b  A -> w [3] [i] a
		Unused -> u [3] [i] u  Unused -> v [i] v`)
	weights, likelihoods, skipped := trainOn(t, g, "a\nb\nc\n", 1)
	assertNear(t, weights, 1.0/3, 1.0/6, 0.5, 1, 0.75, 0.25) // a's count is shared 2 to 1
	assertNear(t, likelihoods, math.Log(0.75*0.25), math.Log(0.25))
	if skipped != 1 || g.Rules[0].Weight != 2 {
		t.Errorf("left out %d, and the original's weight is %v", skipped, g.Rules[0].Weight)
	}
}

func TestEveryStepRaisesTheLikelihood(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g := readText(t, ReadAlto, altoHeader+`S! -> f(S, T) [i] *(?1, ?2)  S -> f(T, T)  T -> f(T, S)  T -> f(S, S)
		S -> up(T) [i] ?1  T -> up(S)  S -> a [i] a  T -> a  S -> b [i] b  T -> b`)
	for range 5 {
		for i := range g.Rules {
			g.Rules[i].Weight = random.Float64()
		}
		// Train stops at a step that gains nothing.
		if _, likelihoods, _ := trainOn(t, g, "a b\na a b b\nb\na b a b a\nb b a", 8); len(likelihoods) != 9 {
			t.Errorf("log-likelihoods %v", likelihoods)
		}
	}
}

func TestAnnotationsWithSharedLabels(t *testing.T) {
	g := readText(t, ReadAlto, altoHeader+"S! -> f(A, B) [i] *(?1, ?2)  A -> a [i] a  A -> b [i] b  B -> a  B -> b")
	weights, _, skipped := trainOn(t, g, "/// A title\n/// IRTG annotated corpus file, v1.0\n/// interpretation i: x\n"+
		"a b\nf(a,b)\n\n/// a remark\na a\nf(a, a)\na\na\n", 9)
	if assertNear(t, weights, 1, 1, 0, 0.5, 0.5); skipped != 1 {
		t.Errorf("left out %d", skipped)
	}
}

func TestTiedRulesShareCounts(t *testing.T) {
	g := readText(t, ReadTiburon, "s\ns -> S(p q)\np -> a @ 1\np -> b @ 2\nq -> a @ 1\nq -> b @ 2")
	weights, _, _ := trainOn(t, g, "S(a a)\nS(a,b)", 9)
	assertNear(t, weights, 1, 0.75, 0.25, 0.75, 0.25)
}

func TestMalformedCorpora(t *testing.T) {
	g := readText(t, ReadAlto, altoHeader+"S! -> a [i] a")
	const annotated = "# IRTG annotated corpus file, v1.0\n"
	for text, want := range map[string]string{
		annotated:                 "line 1: the corpus has no instance",
		annotated + "a\na\na":     "line 4: the file ends",
		annotated + "a\na(":       "line 3: the derivation",
		"\n# interpretation j: x": "line 2: ",
	} {
		if _, err := g.ReadCorpus(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
