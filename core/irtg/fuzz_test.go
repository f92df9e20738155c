package irtg

import (
	"strings"
	"testing"
)

// FuzzGrammar takes a grammar in any format through all that is done with one. The second text
// is tried as a value, a corpus and a table of n-grams.
func FuzzGrammar(f *testing.F) {
	f.Add(altoHeader+"S! -> f(S) [0.5] [i] *(?1, 'a') // b\nS -> a [i] a", "a a\t1/2\nweight")
	f.Add(altoHeader+"S! -> f(S,S) [0.5] [i] *(?2, ?1)\nS -> a [i] a", "# IRTG annotated corpus file, v1.0\n# interpretation i: x\na a\nf(a,a)")
	f.Add("S\nS -> S a S\nS -> S[2] S[1]\n\nS -> b\nS -> c", "b a b\nc c")
	f.Add("q\nq -> f(q \"a\") # 0.2 @ 1\nq -> b", "f(b,a)")
	for _, algebra := range algebras() {
		for _, terms := range fuzzTerms {
			text := "interpretation i: " + string(algebra) + "\nS! -> f(A,S) [0.5] [i] " + terms[0] + "\nA -> a [i] " + terms[1] + "\nS -> b [i] " + terms[2]
			if _, err := ReadAlto(strings.NewReader(text)); err == nil {
				f.Add(text, "[a, f(b)]")
			}
		}
	}
	f.Fuzz(func(t *testing.T, grammar, other string) {
		for _, read := range []grammarReader{ReadAlto, ReadAltoSCFG, ReadTiburon} {
			if g, err := read(strings.NewReader(grammar)); err == nil {
				exercise(t, g, other)
			}
		}
	})
}

func exercise(t *testing.T, g *Grammar, other string) {
	var written strings.Builder
	if g.WriteAlto(&written) == nil {
		assertWrites(t, readText(t, ReadAlto, written.String()).WriteAlto, written.String())
	}
	if written.Reset(); g.WriteTiburon(&written) == nil {
		readText(t, ReadTiburon, written.String())
	}
	if corpus, err := g.ReadCorpus(strings.NewReader(other)); err == nil && len(other) < 80 {
		trainer := NewTrainer(g, true)
		if _, err := trainer.Add(corpus); err == nil {
			_ = trainer.Train(2, 0, func(int, float64) {})
		}
	}
	model, err := ReadNGrams(strings.NewReader(other))
	if err != nil {
		model, _ = ReadNGrams(strings.NewReader("a a 1\na b 1/2\nb a 2"))
	}
	g.Forest().Count()
	best, _ := g.Best(3)
	for _, in := range g.Interpretations {
		if product, err := g.Product(in.Name, model, 200); err == nil {
			_, _ = product.Best(2)
		}
		if value, err := in.Algebra.ParseValue(other); err == nil && len(other) < 40 {
			_, _ = g.Parse(map[string]Value{in.Name: value})
		}
		for _, d := range best {
			value, err := in.Evaluate(d.Tree)
			if err != nil || len(value.String()) > 40 {
				continue
			}
			if chart, err := g.ParseForest(map[string]Value{in.Name: value}); err == nil && chart.Empty() {
				t.Fatalf("%s, the value of %s, has no parse", value, d.Tree)
			}
		}
	}
}

// fuzzTerms are the images of a binary rule and of its two children, in one algebra or another.
var fuzzTerms = [][3]string{
	{"*(?1,?2)", "a", "b"},
	{"conc3(?1,c,?2)", "a", "b"},
	{"f_2(?1,?2)", "a_0", "b_0"},
	{"'@'(?1,?2)", "f(*,a)", "b"},
	{"**(proj_2(?1),*(proj_1(?1),proj_1(?2)))", "**(a,b)", "**(b,a)"},
	{"*WRAP21*(?1,?2)", "*CONC12*(a,*EE*)", "*E*"},
}
