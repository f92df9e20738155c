package mbot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/tree"
)

// eachRandomGrammar tries every class, with and without deletion, and gives each grammar's derivations.
func eachRandomGrammar(test func(r *rand.Rand, g *Grammar, all []derived)) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 8))
		g := randomGrammar(r, shape{class: Class(seed % 3), deletes: seed%2 == 1})
		if all := enumerate(g, 3); len(all) < 2000 {
			test(r, g, all)
		}
	}
}

func (d derived) known() Known {
	return Known{
		InputTrees: Trees(d.input...), InputWords: Words(d.input[0].Yield()),
		OutputTrees: Trees(d.output...), OutputWords: Words(d.output[0].Yield()),
	}
}

func agreeing(all []derived, name string, value irtg.Value) []derived {
	return slices.DeleteFunc(slices.Clone(all), func(d derived) bool { return d.known()[name].String() != value.String() })
}

func sameDerivations(t *testing.T, got []Result, err error, want []derived) {
	t.Helper()
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %d derivations and the error %v, want %d", len(got), err, len(want))
	}
	var found []derived
	for i, result := range got {
		if found = append(found, derived{result.Input, result.Output, result.Weight()}); i > 0 && result.LogWeight > got[i-1].LogWeight+1e-5 {
			t.Fatalf("derivation %d is better than the one before it", i)
		}
	}
	sameWeights(t, pairWeights(found), pairWeights(want))
}

func TestApplicationAndParsingAgreeWithEnumeration(t *testing.T) {
	eachRandomGrammar(func(r *rand.Rand, g *Grammar, all []derived) {
		chosen := all[r.IntN(len(all))]
		got, err := g.Apply(chosen.input[0], len(all)+1)
		sameDerivations(t, got, err, agreeing(all, InputTrees, Trees(chosen.input...)))
		for name, value := range chosen.known() {
			got, err := g.Parse(Known{name: value}, len(all)+1)
			sameDerivations(t, got, err, agreeing(all, name, value))
		}
	})
}

func TestNGramProductAgreesWithEnumeration(t *testing.T) {
	bigrams := map[string]float64{"a a": 0.1, "a b": 0.7, "b a": 0.4, "b b": 0.25}
	plain, err := irtg.ReadNGrams(strings.NewReader("a a\t0.1\na b\t0.7\nb a\t0.4\nb b\t0.25"))
	if err != nil {
		t.Fatal(err)
	}
	eachRandomGrammar(func(r *rand.Rand, g *Grammar, all []derived) {
		table := toy.NGrams(r, 2, 1+r.IntN(4))
		copy(table.Words[len(ngram.Reserved):], []string{"a", "b"})
		backOff, err := irtg.NewBackOffModel(table)
		if err != nil {
			t.Fatal(err)
		}
		input := all[r.IntN(len(all))].known()[InputWords]
		byPlain, byBackOff := agreeing(all, InputWords, input), agreeing(all, InputWords, input)
		for i, d := range byPlain {
			words, ids := d.output[0].Yield(), []int32{ngram.Begin}
			for at, word := range words {
				if ids = append(ids, int32(slices.Index(table.Words, word))); at > 0 {
					byPlain[i].weight *= bigrams[words[at-1]+" "+word]
				}
			}
			byBackOff[i].weight *= math.Pow(10, toy.Score(table, append(ids, ngram.End)))
		}
		got, err := g.Decode(Known{InputWords: input}, plain, irtg.Search{K: len(all) + 1}) // by irtg's Product
		sameDerivations(t, got, err, byPlain)
		got, err = g.Decode(Known{InputWords: input}, backOff, irtg.Search{K: len(all) + 1}) // by package search
		sameDerivations(t, got, err, byBackOff)
	})
}

func TestLongListOfOutputsIsRefused(t *testing.T) {
	g := mustRead(t, "start S\nS -> a => a\nS -> ?S => f(?S"+strings.Repeat(", a", 1000)+") [0.5]")
	if _, err := g.Apply(tree.New("a"), 200); err == nil || !strings.Contains(err.Error(), "the list is too long") {
		t.Errorf("got %v", err)
	}
}

func TestLikelihoodNeverFalls(t *testing.T) {
	eachRandomGrammar(func(r *rand.Rand, g *Grammar, all []derived) {
		var pairs []Pair
		for range 4 {
			d := all[r.IntN(len(all))]
			pairs = append(pairs, Pair{Input: d.input, Output: d.output})
		}
		stray := Pair{Input: pairs[0].Input, Output: []*tree.Tree{tree.New("stray")}}
		previous := math.Inf(-1)
		// One step at a time, and judged by enumeration, so that a step that Train took back would show.
		for step := range 3 {
			var reported []float64
			trained, skipped, err := g.Train(append(pairs, stray), Training{Steps: 1, Report: func(_ int, l float64) { reported = append(reported, l) }})
			if err != nil || len(skipped) != 1 {
				t.Fatalf("skipped %v, error %v", skipped, err)
			}
			weights, likelihood := pairWeights(enumerate(trained, 3)), 0.0
			for _, pair := range pairs {
				likelihood += math.Log(weights[sequenceText(pair.Input)+" => "+sequenceText(pair.Output)])
			}
			if likelihood < previous-1e-9 || math.Abs(likelihood-reported[len(reported)-1]) > 1e-6 || step == 0 && len(reported) < 2 {
				t.Fatalf("step %d reports %v; enumeration gives %v after %v", step, reported, likelihood, previous)
			}
			g, previous = trained, likelihood
		}
	})
}

// Every span parses in every way, with rules of rank 4: the time per n³ stays level.
func BenchmarkInputParsing(b *testing.B) {
	g := mustRead(b, `start X
		X -> f(?X, ?X:2, ?X:3, ?X:4) => f(?X:2, ?X:4, ?X, ?X:3), g(?X:3, ?X, ?X:4, ?X:2) [0.1]
		X -> f(?X, ?X:2) => f(?X, ?X:2), f(?X:2, ?X) [0.2]
		X -> a => a, b [0.7]`)
	for _, n := range []int{20, 40, 80, 160} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			known := Known{InputWords: Words(slices.Repeat([]string{"a"}, n))}
			for b.Loop() {
				if best, err := g.Parse(known, 1); len(best) != 1 {
					b.Fatal("no parse:", err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n*n*n), "ns/n³")
		})
	}
}
