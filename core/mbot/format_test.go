package mbot

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/shared"
)

func rewritten(t *testing.T, write func(io.Writer) error, read func(io.Reader) (*Grammar, error)) *Grammar {
	t.Helper()
	var text strings.Builder
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	g, err := read(strings.NewReader(text.String()))
	if err != nil {
		t.Fatalf("%v in\n%s", err, &text)
	}
	return g
}

func TestFormatsKeepThePairs(t *testing.T) {
	eachRandomGrammar(func(_ *rand.Rand, g *Grammar, all []derived) {
		sameWeights(t, pairWeights(enumerate(rewritten(t, g.Write, Read), 3)), pairWeights(all))
		sameWeights(t, pairWeights(enumerate(rewritten(t, g.WriteAlto, ReadAlto), 3)), pairWeights(all))
		inverse := g.Inverse()
		sameWeights(t, pairWeights(enumerate(rewritten(t, inverse.Write, Read).Inverse(), 3)), pairWeights(all))
	})
}

func TestAnyWordSurvives(t *testing.T) {
	for _, word := range []string{"?", "?A", "#", "a b", "a\u00a0b", "(", ",", "->", "=>", "[1]", "'", `"`, `'"'`, "don't", "größer", "**", "proj_1", "*", "start", "3.5:"} {
		leaf := []*tree.Tree{tree.New(word)}
		g := &Grammar{States: []string{word, word}, Final: []State{0}, Rules: []Rule{
			{Children: []State{1}, Weight: 1, Input: []*tree.Tree{tree.New("f", Var(0, 0))}, Output: []*tree.Tree{Var(0, 0)}},
			{State: 1, Weight: 1, Input: leaf, Output: leaf},
		}}
		best, err := rewritten(t, g.Write, Read).Parse(Known{InputWords: Words([]string{word})}, 2)
		if len(best) != 1 || !best[0].Output[0].Equal(leaf[0]) {
			t.Errorf("%q: got %v, %v", word, best, err)
		}
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	g := mustRead(t, "# A title\r\n\r\nstart\u00a0S\r\nS\u00a0->\ta\u00a0=>b,\u00a0c [ .5\u00a0] # note\r\n")
	sameWeights(t, pairWeights(enumerate(g, 1)), map[string]float64{"a => b c": 0.5})
}

func TestNarrowestClass(t *testing.T) {
	for rules, want := range map[string]Class{
		"S -> f(?A, ?A:2) => f(?A:2, ?A)\nA -> a => b": STSG,
		"S -> f(?A) => b\nA -> a => b":                 MBOT,
		"S -> f(?A) => f(?A, ?A)\nA -> a => b, c":      MBOT,
		"S -> f(?A, ?A) => f(?A)\nA -> a, b => c":      STSSG,
		"S -> a => f(?A)\nA -> a => b":                 STSSG,
	} {
		if got := mustRead(t, "start S\n"+rules).Class(); got != want {
			t.Errorf("%q is an %v, want %v", rules, got, want)
		}
	}
}

func TestAnSTSSGIsAnInverseMBOTAndAnMBOT(t *testing.T) {
	eachRandomGrammar(func(_ *rand.Rand, g *Grammar, all []derived) {
		toInput, toOutput := g.Decompose()
		if toInput.Class() > MBOT || toOutput.Class() > MBOT {
			t.Fatalf("the halves are an %v and an %v", toInput.Class(), toOutput.Class())
		}
		second := map[string][]derived{}
		for _, d := range enumerate(toOutput, 3) {
			second[sequenceText(d.input)] = append(second[sequenceText(d.input)], d)
		}
		var joined []derived
		for _, first := range enumerate(toInput.Inverse(), 3) {
			for _, d := range second[sequenceText(first.output)] {
				joined = append(joined, derived{first.input, d.output, first.weight * d.weight})
			}
		}
		sameWeights(t, pairWeights(joined), pairWeights(all))
	})
}

func TestAltosMBOT(t *testing.T) {
	g, err := ReadAlto(strings.NewReader(strings.Join(shared.Lines(t, "conformance/alto/mbot.irtg"), "\n")))
	if err != nil {
		t.Fatal(err)
	}
	input, _ := tree.Parse("s(np(john),vp(v(saw),np(mary)))")
	best, err := rewritten(t, g.Write, Read).Apply(input, 2)
	if len(best) != 1 || best[0].Tree.String() != "r1(r2,r4(r5,r3))" || sequenceText(best[0].Output) != "s(np(hans),vp(aux(hat),np(maria),part(gesehen)))" {
		t.Errorf("got %v, %v", best, err)
	}
}

func TestTiburonsConstraintsHold(t *testing.T) {
	g, err := ReadTiburon(strings.NewReader(`% TYPE XR
		q
		q.S(x0:N x1:) -> S(r.x1 e.x0 ".") # 0.5 @ 0
		e.x: -> E(r.x)
		e.x:V -> never(r.x)
		r.N(a) -> n # 0.5
		r.V(":") -> v # 0.25`))
	if err != nil || g.Class() != STSG || g.Rules[0].Tie != 1 {
		t.Fatal(g, err)
	}
	sameWeights(t, pairWeights(enumerate(rewritten(t, g.Write, Read), 4)), map[string]float64{
		"S(N(a),N(a)) => S(n,E(n),'.')": 0.125, "S(N(a),V(':')) => S(v,E(n),'.')": 0.0625,
	})
}

func TestFaultsHaveLineAndCause(t *testing.T) {
	const pair = "\nA -> a => b, c"
	for text, want := range map[string]string{
		"S -> a => b":                                      `line 1: no line such as "start S"`,
		"start S\nS -> f(?B) => b":                         `line 2: the state "B" has no rule`,
		"start S\nS -> f(a b) => b":                        "line 2: expected a comma or a closing bracket",
		"start S\nS -> 'a => b":                            "line 2: the quote ' is never closed",
		"start S\nS -> a => b [-1]":                        "line 2: a weight is a number",
		"start S\nS -> a => b [0,5]":                       "line 2: a weight is a number",
		"start S\nS -> a => b 0.5":                         "line 2: expected the end of the line",
		"start S\nS -> a => f(?)":                          "line 2: expected a state after ?",
		"start S\nS -> a => b\nS -> a => b, c":             "line 3: state S has 2 output fragments",
		"start S\nS -> f(?A, ?A) => b" + pair:              "a second child is written ?A:2",
		"start S\nS -> ?A => ?A" + pair:                    "number them as in ?A.1",
		"start S\nS -> ?A => ?A.3" + pair:                  "line 2: the output takes fragment 3 of A",
		"start S\nS -> ?A => f(?A.1, ?A.1)" + pair:         "line 2: the output copies fragment 1 of A",
		"start S\nS -> ?A => f(?A.2, ?A)" + pair:           "line 2: number all the fragments",
		"start S\nS -> proj_1(a) => b":                     "line 2: proj_1 is a symbol of the tuple algebra",
		"start S\nS -> " + strings.Repeat("f(", 2000):      "line 2: the tree is nested deeper",
		"start S\nS -> a => a" + strings.Repeat(", a", 16): "line 2: a side has at most 16",
		"% xr\nq\nq.f(x:) -> f(q.x q.x)":                   "line 3: the rule copies x",
		"% xr\nq\nq.f(x: y:) -> f(q.x)":                    "line 3: the rule deletes y",
		"% xr\nq\nq.f(x:) -> f(q.y)":                       `line 3: the left side has no variable "y"`,
		"% TYPE XRS\nq\nq.f(x:) -> q.x a":                  "line 1: the file's type is XRS",
	} {
		read := Read
		if text[0] == '%' {
			read = ReadTiburon
		}
		if _, err := read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}
