package irtg

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

func grammarIn(tb testing.TB, a Algebra, rules string) *Grammar {
	tb.Helper()
	g, err := ReadAlto(strings.NewReader("interpretation i: de.up.ling.irtg.algebra." + string(a) + "\n" + rules))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func chartOf(tb testing.TB, g *Grammar, text string) *Forest {
	tb.Helper()
	v, err := g.Interpretations[0].Algebra.ParseValue(text)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := g.ParseForest(map[string]Value{g.Interpretations[0].Name: v})
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

const rankFive = `S! -> five(S,S,S,S,S) [i] conc5(?3,?1,?5,?2,?4)  S -> two(S,S) [i] conc2(?1,?2)  S -> leaf [i] a`

func TestChartIsCubicAtAnyRank(t *testing.T) {
	g := grammarIn(t, WideStrings, rankFive)
	small, large := chartOf(t, g, strings.Repeat("a ", 40)), chartOf(t, g, strings.Repeat("a ", 80))
	if growth := float64(len(large.edges.Edges)) / float64(len(small.edges.Edges)); growth > 9 {
		t.Errorf("twice the words make %.1f times the edges", growth)
	}
	if count := chartOf(t, g, "a a a a a").Count(); count != 15 {
		t.Errorf("%v derivations, want 14 binary ones and a flat one", count)
	}
	if _, err := large.Grammar(); !errors.Is(err, errLargeChart) {
		t.Errorf("unpacking 80⁶ rules: %v", err)
	}
}

func TestLargeChartIsRefused(t *testing.T) {
	_, err := grammarIn(t, WideStrings, rankFive).Parse(map[string]Value{"i": {Strings: [][]string{slices.Repeat([]string{"a"}, 5000)}}})
	wantRefusal(t, err, "limit of 8388608")
}

func TestLongInputDoesNotUnderflow(t *testing.T) {
	f := chartOf(t, grammarIn(t, Strings, `S! -> more(S) [1e-9] [i] *(?1,a)  S -> one [i] b`), "b"+strings.Repeat(" a", 5000))
	best, err := f.Best(2)
	if err != nil || len(best) != 1 || math.Abs(best[0].LogWeight-5000*math.Log(1e-9)) > 1e-6 {
		t.Errorf("%d derivations, %v", len(best), err)
	}
}

func TestCyclesWithASum(t *testing.T) {
	var ring strings.Builder
	for i := range 2 * maxNewton {
		fmt.Fprintf(&ring, "q%d -> on(q%d) [0.5] q%d -> off [0.25]\n", i, (i+1)%(2*maxNewton), i)
	}
	for _, c := range []struct {
		name, rules  string
		total, first float64 // first is the expected count of the first rule
	}{
		{"chain", `S! -> on(S) [0.5] [i] ?1  S -> off [0.25] [i] a`, 0.5, 1},
		{"nearly one", `S! -> on(S) [0.9999] [i] ?1  S -> off [0.0001] [i] a`, 1, 9999},
		{"branching", `S! -> two(S,S) [0.75] [i] *(?1,?2)  S -> off [0.25] [i] a`, 1.0 / 3, 0.5},
		{"beside a weightless cycle", `S! -> off [0.5] [i] a  S -> on(A) [i] ?1  A -> on(A) [2]  A -> off [0]`, 0.5, 1},
		{"ring", `S! -> on(q0) [i] ?1  S -> off [0] [i] a ` + ring.String(), 0.5, 1},
	} {
		g := grammarIn(t, Strings, c.rules)
		counts := make([]float64, len(g.Rules))
		total, err := g.Forest().addCounts(counts)
		if err != nil || !almost(math.Exp(total), c.total) || !almost(counts[0]/c.first, 1) {
			t.Errorf("%s: total %v, count %v, %v", c.name, math.Exp(total), counts[0], err)
		}
	}
	critical := grammarIn(t, Strings, `S! -> two(S,S) [0.5] [i] *(?1,?2)  S -> off [0.5] [i] a`)
	if total, err := critical.Forest().Total(forest.Log); err != nil || math.Abs(total) > 1e-6 {
		t.Errorf("a critical grammar weighs %v, %v", math.Exp(total), err)
	}
}

func TestInsideOutsideByState(t *testing.T) {
	g := grammarIn(t, Strings, `S! -> on(A) [0.5] [i] ?1  A -> on(A) [0.5]  A -> off [0.25] [i] a  B -> off`)
	for s, want := range map[forest.Semiring][]float64{forest.Log: {0.25, 0.5, 0, 1, 1, 0}, forest.Viterbi: {0.125, 0.25, 0, 1, 0.5, 0}} {
		inside, outside, err := g.InsideOutside(s)
		if err != nil || !slices.EqualFunc(append(inside, outside...), want, func(got, w float64) bool { return almost(math.Exp(got), w) }) {
			t.Errorf("%v: %v, %v, %v", s, inside, outside, err)
		}
	}
}

func TestCyclesWithoutAnAnswerAreNamed(t *testing.T) {
	level := chartOf(t, grammarIn(t, Strings, `A! -> ab(B) [4] [i] ?1  B -> ba(A) [0.25] [i] ?1  B -> off [i] a`), "a")
	if best, err := level.Best(3); err != nil || len(slices.Compact(sortedTrees(best))) != 3 || !almost(best[2].Weight(), 4) {
		t.Errorf("a cycle of weight 1: %v, %v", best, err)
	}
	_, err := level.Total(forest.Log)
	wantRefusal(t, err, "does not converge on the cycle through A,0-1, B,0-1")
	_, err = grammarIn(t, Strings, `S! -> two(S,S) [0.6] [i] *(?1,?2)  S -> off [0.5] [i] a`).Forest().Total(forest.Log)
	wantRefusal(t, err, "does not converge on the cycle through S")
	_, err = grammarIn(t, Strings, `A! -> ab(B) [4] [i] ?1  B -> ba(A) [0.26] [i] ?1  B -> off [i] a`).Best(1)
	wantRefusal(t, err, "a cycle through A, B multiplies")
}

func TestExponentialResultsAreRefused(t *testing.T) {
	rules, copying := `q60 -> off [i] a  q0! -> two(q1,q1) [i] *(?1,?2)`, tree.New("off")
	for i := 1; i < 60; i++ {
		rules, copying = rules+fmt.Sprintf(" q%d -> two(q%d,q%d)", i, i+1, i+1), tree.New("twice", copying)
	}
	g := grammarIn(t, Strings, rules+` B -> twice(B) [i] *(?1,?1)`)
	_, err := g.Best(1)
	wantRefusal(t, err, "a derivation has more than")
	_, err = g.Interpretations[0].Evaluate(copying)
	wantRefusal(t, err, "a value has more than")
}

func TestLongListIsRefused(t *testing.T) {
	_, err := grammarIn(t, Strings, `S! -> more(S) [0.5] [i] *(a,?1)  S -> end [i] a`).Best(6000)
	wantRefusal(t, err, "the list is too long")
}

func TestParseIntoForgetsTheLastInput(t *testing.T) {
	p, err := grammarIn(t, WideStrings, rankFive+` S -> other [i] a`).newParser("i")
	if err != nil {
		t.Fatal(err)
	}
	f := new(Forest)
	for _, c := range []struct {
		text string
		want int
	}{{"a a a", 16}, {"b", 0}, {"a", 2}, {"a a", 4}} {
		if err := p.parseInto(f, Value{Strings: [][]string{strings.Fields(c.text)}}); err != nil {
			t.Fatal(err)
		}
		if best, err := f.Best(20); err != nil || len(best) != c.want || f.Count() != float64(c.want) {
			t.Errorf("%s: %v, %v", c.text, best, err)
		}
	}
}

func TestReweigh(t *testing.T) {
	g := grammarIn(t, Strings, `S! -> one [0.5] [i] a  S -> other [0] [i] a`)
	f := chartOf(t, g, "a")
	g.Rules[0].Weight, g.Rules[1].Weight = 0, 0.25
	f.reweigh(g.Rules)
	if best, err := f.Best(2); err != nil || len(best) != 1 || best[0].Tree.Label != "other" || !almost(best[0].Weight(), 0.25) {
		t.Errorf("%v, %v", best, err)
	}
}

func TestIllTypedTerms(t *testing.T) {
	for _, c := range []struct {
		algebra     Algebra
		rules, want string
	}{
		{StringTuples, `S! -> r(A) [i] proj_2(?1)  A -> s [i] a`, "term of r: proj_2 is applied to a tuple of 1"},
		{StringTuples, `S! -> r [i] a  S -> s [i] **(a,b)`, "values of state S have 2 components"},
		{TagStrings, `S! -> r [i] *WRAP21*(a,b)`, "argument 1 of *WRAP21* has 1"},
	} {
		_, err := grammarIn(t, c.algebra, c.rules).newParser("i")
		wantRefusal(t, err, c.want)
	}
}

func TestTupleOfAwkwardWordsIsReadBack(t *testing.T) {
	want := Value{Algebra: StringTuples, Strings: [][]string{{"a", ",", "'s", "it's"}, nil, {"1,5", "]"}}}
	if got, err := StringTuples.ParseValue(want.String()); err != nil || !slices.EqualFunc(got.Strings, want.Strings, slices.Equal) {
		t.Errorf("%v is read as %q, %v", want, got.Strings, err)
	}
}
