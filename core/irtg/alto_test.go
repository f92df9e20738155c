package irtg

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

const altoHeader = "interpretation i: de.up.ling.irtg.algebra.StringAlgebra\n"

type grammarReader = func(io.Reader) (*Grammar, error)

func readText(t testing.TB, read grammarReader, text string) *Grammar {
	t.Helper()
	g, err := read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func assertWrites(t *testing.T, write func(io.Writer) error, want string) {
	t.Helper()
	var got strings.Builder
	if err := write(&got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAltoIsWrittenAsItIsRead(t *testing.T) {
	const untidy = "/* two\r\nlines */ interpretation i : StringAlgebra // short\r\u00a0" + `feature f: a.B('x y', z) feature g: a.B::make
		S -> pair(A, /* last */ 'feature'°) [2.1E-4] [i] *(?2, // why
		*("l'eau", ?1))
		A! -> '30' [.6] [i] '"' 'feature' -> "30"() [1e+30] A -> '30' [0.6] [i] '"'`
	const tidy = altoHeader + `feature f: a.B('x y', z)
feature g: a.B::make

S -> pair(A, 'feature') [0.00021]
  [i] *(?2, *("l'eau", ?1))

A! -> '30' [0.6]
  [i] '"'

'feature'! -> '30' [1e30]
  [i] '"'
`
	assertWrites(t, readText(t, ReadAlto, untidy).WriteAlto, tidy)
	assertWrites(t, readText(t, ReadAlto, tidy).WriteAlto, tidy)
}

func TestWriteAltoKeepsStatesApart(t *testing.T) {
	g := readText(t, ReadAlto, altoHeader+"S! -> f(A, B) [i] *(?1, ?2) A -> a [i] a B -> b [i] b")
	g.States = []string{`'"`, "q", "q"}
	assertWrites(t, g.WriteAlto, altoHeader+"\n\"'''\"! -> f(q, q_2) [1]\n  [i] *(?1, ?2)\n\nq -> a [1]\n  [i] a\n\nq_2 -> b [1]\n  [i] b\n")

	g.Interpretations[0].Homomorphism["b"] = tree.New(`'"`)
	var out strings.Builder
	if err := g.WriteAlto(&out); err == nil || out.Len() > 0 {
		t.Errorf("a word with both quotes gave %q, %v", out.String(), err)
	}
}

func TestSCFGIndices(t *testing.T) {
	for _, right := range []string{"X[3] Y X[2]", "X[2] Y X[1]"} {
		g := readText(t, ReadAltoSCFG, "X\nX -> Y X de X\nX -> "+right+"\nY -> 1\nY -> ñ")
		if got := g.Interpretations[3].Homomorphism["r1"].String(); got != "X_3(?3,?1,?2)" {
			t.Errorf("%s: got %s", right, got)
		}
	}
}

func TestTiburonIsWrittenAsItIsRead(t *testing.T) {
	const untidy = `% TYPE RTG
		q % the start

		q->NP( the N(casa "50%") """ )#.5@2
		q -> the % a lone state
		the -> "the" # 1.0E-7
		the -> N(a_0)`
	const tidy = `% TYPE RTG
q
q -> NP(the_1 N(casa "50%") """) # 0.5 @ 2
q -> the_1 # 1
the_1 -> the # 1E-07
the_1 -> N(a_0) # 1
`
	g := readText(t, ReadTiburon, untidy)
	assertWrites(t, g.WriteTiburon, tidy)
	assertWrites(t, readText(t, ReadTiburon, tidy).WriteTiburon, tidy)

	g.Final = []State{0, 1}
	assertWrites(t, g.WriteTiburon, strings.Replace(tidy, "\nq\n", "\nstart\nstart -> q # 1\nstart -> the_1 # 1\n", 1))
}

func TestMalformedGrammars(t *testing.T) {
	for _, c := range []struct {
		read  grammarReader
		text  string
		line  int
		cause string
	}{
		{ReadAlto, "", 1, "interpretation"},
		{ReadAlto, "interpretation i: a.SetAlgebra", 1, "SetAlgebra"},
		{ReadAlto, altoHeader + altoHeader, 2, "twice"},
		{ReadAlto, altoHeader, 1, "a rule"},
		{ReadAlto, altoHeader + "S -> a [i] a", 2, "final"},
		{ReadAlto, altoHeader + "S->a [i] a", 2, "space before the arrow"},
		{ReadAlto, altoHeader + "S! -> a\n[i] niño", 3, "needs quotes"},
		{ReadAlto, altoHeader + "S! -> a\n[i] 30", 3, "needs quotes"},
		{ReadAlto, altoHeader + "S! -> a\n[i] 'a\n", 3, "not closed"},
		{ReadAlto, altoHeader + "S! -> a\n[j] a", 3, "not declared"},
		{ReadAlto, altoHeader + "S! -> a [0,5] [i] a", 2, "weight"},
		{ReadAlto, altoHeader + "S! -> a [-1] [i] a", 2, "weight"},
		{ReadAlto, altoHeader + "S! -> a(B\n[i] a", 2, "closing bracket"},
		{ReadAlto, altoHeader + "S! -> a [i] *(a, b\nT -> b [i] b", 2, "closing bracket"},
		{ReadAlto, altoHeader + "S! -> a [i] a\n/* b", 3, "comment"},
		{ReadAlto, altoHeader + "S! -> a [i] a\nT -> a [i] b", 3, "another term"},
		{ReadAlto, altoHeader + "S! -> a [i] a\nS -> a [2]", 3, "another weight"},
		{ReadAlto, altoHeader + "S! -> a [i] a\nS -> a(S)", 3, "children"},
		{ReadAlto, altoHeader + "S! -> a [i] ?0", 2, "variable"},
		{ReadAlto, altoHeader + "S! -> a [i] a\nS -> b [i] ?1", 3, "?1"},
		{ReadAlto, altoHeader + "S! -> a [i] a\nS -> b", 3, "term"},
		{ReadAlto, altoHeader + "S! -> a [i] " + strings.Repeat("f(", 5000), 2, "limit"},
		{ReadAltoSCFG, "S -> a\nS -> b", 1, "start symbol"},
		{ReadAltoSCFG, "S\nS -> a\nS -> b\nS -> c", 4, "second"},
		{ReadAltoSCFG, "S\nS -> S S\nS -> S S", 3, "index"},
		{ReadAltoSCFG, "S\nS -> a\nS -> S", 3, "not a nonterminal"},
		{ReadTiburon, "% only this", 1, "start state"},
		{ReadTiburon, "% TYPE XR\nq", 1, "XR"},
		{ReadTiburon, "q -> a", 1, "start state"},
		{ReadTiburon, "q\np -> a", 1, "no rule"},
		{ReadTiburon, "q\nq -> f(a # 1", 2, `")"`},
		{ReadTiburon, "q\nq -> f(a, b)", 2, "spaces"},
		{ReadTiburon, "% old line ends\rq\rq -> a b", 3, "end of the rule"},
		{ReadTiburon, "q\nq -> a b", 2, "end of the rule"},
		{ReadTiburon, "q\nq -> a # NaN", 2, "weight"},
		{ReadTiburon, "q\nq -> a @ x", 2, "tie"},
		{ReadTiburon, "q\nq -> " + strings.Repeat("f(", 5000), 2, "limit"},
	} {
		_, err := c.read(strings.NewReader(c.text))
		if at := new(lines.Error); !errors.As(err, &at) || at.Line != c.line || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.120q: got %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
}

func BenchmarkReadAlto(b *testing.B) {
	var text strings.Builder
	text.WriteString(altoHeader + "interpretation j: StringAlgebra\n")
	for i := range 30000 {
		fmt.Fprintf(&text, "X! -> r%d(X, X) [0.0123]\n  [i] *(?1, *('词%d', ?2))\n  [j] *(*(?2, of), *(w%d, ?1))\n", i, i, i)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		readText(b, ReadAlto, text.String())
	}
}
