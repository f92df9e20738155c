package mbot

import (
	"io"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tree"
)

// FuzzGrammar checks that a grammar in any format is written and read again, classified, and applied to its own inputs.
func FuzzGrammar(f *testing.F) {
	f.Add("start S\nS -> ?T => σ(?T, ?T) # c\nT -> f(?T, ?T:2) => f(?T.2, ?T:2), f(?T.1, ?T:2) [0.5] @1\nT -> 'a b' => a, \"'\"")
	f.Add("start S, T\nS -> s(?T, ?T) => ?T\nT -> a, b => c\n")
	f.Add("% TYPE XR\nq\nq.S(x0:N x1:) -> S(q.x1 r.x0 \".\") # 0.5 @ 0\nr.N(a) -> b\nq.c -> d(e)")
	f.Add("f(a, b) => 'c d', e\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ReadPairs(strings.NewReader(text))
		for _, read := range []func(io.Reader) (*Grammar, error){Read, ReadTiburon, ReadAlto} {
			if g, err := read(strings.NewReader(text)); err == nil {
				exercise(t, g)
			}
		}
	})
}

func exercise(t *testing.T, g *Grammar) {
	if err := g.Check(); err != nil {
		t.Fatal(err)
	}
	var written strings.Builder
	if g.Write(&written) == nil {
		if again, err := Read(strings.NewReader(written.String())); err != nil || again.Class() != g.Class() {
			t.Fatalf("%q is read again with the error %v, or in another class", written.String(), err)
		}
	}
	_ = g.WriteAlto(io.Discard)
	_ = Regularity(g).String()
	_, _ = Binarize(g, "@")
	_, _ = Power(g, 2, 1000)
	interpreted := g.IRTG()
	best, _ := interpreted.Best(3)
	pairs, _ := results(interpreted, best)
	for _, pair := range pairs {
		if len(pair.Input) == 1 && tree.Size(pair.Input...) < 30 {
			if found, err := g.Apply(pair.Input[0], 2); err == nil && len(found) == 0 {
				t.Fatalf("%s is an input, but has no output", pair.Input[0])
			}
		}
	}
}
