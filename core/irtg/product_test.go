package irtg

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sameFactor allows for the single precision of a back-off model's numbers.
func sameFactor(a, b float64) bool { return math.Abs(a-b) <= 1e-4*max(a, b) }

func TestProductWeighsLTimesN(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 30))
	for _, algebra := range algebras() {
		compared := 0
		for round := range 40 {
			g, model := randomScoredGrammar(r, algebra), randomTable(t, r)
			if round%2 == 1 {
				model = randomBackOff(t, r)
			}
			product, err := g.Product("out", model.NGrams, 5000)
			if errors.Is(err, ErrTooLarge) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			if len(product.Rules) > 0 {
				assertTrimmed(t, product)
				var text strings.Builder
				if err := product.WriteAlto(&text); err != nil {
					t.Fatal(err)
				}
				product = readText(t, ReadAlto, text.String())
			}

			weights := map[string][2]float64{} // L · N, and what the product gives
			for _, d := range smallDerivations(g, 6) {
				name := d.tree.String()
				weights[name] = [2]float64{weights[name][0] + d.weight*model.of(t, g, d.tree)}
			}
			for _, d := range smallDerivations(product, 6) {
				name := d.tree.String()
				weights[name] = [2]float64{weights[name][0], weights[name][1] + d.weight}
				compared++
			}
			for name, both := range weights {
				if !sameFactor(both[0], both[1]) {
					t.Fatalf("%s, round %d: %s weighs %g, want %g", algebra, round, name, both[1], both[0])
				}
			}
		}
		if compared < 300 {
			t.Errorf("%s: only %d derivations were compared", algebra, compared)
		}
	}
}

func assertTrimmed(t *testing.T, g *Grammar) {
	t.Helper()
	if n := len(g.Rules); len(g.usefulRules()) != n || len(g.graph().productive()) != n {
		t.Fatal("the product has rules that no derivation uses")
	}
}

func TestSearchEqualsExactProduct(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 30))
	compared := 0
	for round := range 400 {
		g, model := randomScoredGrammar(r, algebras()[round%len(algebras())]), randomBackOff(t, r)
		inputs := map[string]Value{"in": {Algebra: WideStrings, Strings: [][]string{slices.Repeat([]string{"x"}, 1+r.IntN(5))}}}
		chart, err := g.Parse(inputs)
		if err != nil {
			t.Fatal(err)
		}
		if newChartRules(chart, &g.Interpretations[0], model.NGrams.(*BackOffModel)) == nil {
			t.Fatal("a chart without cycles is kept from the search")
		}
		product, err := chart.Product("out", model.NGrams, 0)
		if err != nil {
			t.Fatal(err)
		}
		want, err := product.Best(50)
		if err != nil {
			t.Fatal(err)
		}
		compared += len(want)

		for _, s := range []Search{{K: 50}, {K: 50, Beam: 1 << 30}, {K: 1, Beam: 1 << 30}, {K: 1}, {K: 1, Beam: 1}} {
			got, err := g.Decode(inputs, "out", model.NGrams, s)
			if err != nil || len(got) != min(s.K, len(want)) {
				t.Fatalf("round %d, %+v: %d derivations of %d, %v", round, s, len(got), len(want), err)
			}
			for i, d := range got {
				if s.Beam != 1 && !sameFactor(d.Weight(), want[i].Weight()) {
					t.Fatalf("round %d, %+v: derivation %d weighs %g, want %g", round, s, i, d.Weight(), want[i].Weight())
				}
				// Any beam gives a derivation its true weight. Rules that share a label have the same weight.
				weight := model.of(t, g, d.Tree)
				for _, rule := range g.Rules {
					if first := slices.IndexFunc(g.Rules, func(o Rule) bool { return o.Label == rule.Label }); g.Rules[first].State == rule.State {
						weight *= math.Pow(rule.Weight, float64(strings.Count(d.Tree.String(), rule.Label)))
					}
				}
				if !sameFactor(d.Weight(), weight) {
					t.Fatalf("round %d, %+v: %s weighs %g, want %g", round, s, d.Tree, d.Weight(), weight)
				}
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d derivations were compared", compared)
	}
}

const smallARPA = `\data\
ngram 1=4
ngram 2=2

\1-grams:
-99	<s>	-1
-1	</s>
-1	a	-1
-2	b

\2-grams:
-0.5	<s> b
-0.25	b a

\end\
`

func smallModels(t testing.TB, table string) []NGrams {
	plain, err := ReadNGrams(strings.NewReader(table))
	if err != nil {
		t.Fatal(err)
	}
	backOff, err := ReadARPA(strings.NewReader(smallARPA))
	if err != nil {
		t.Fatal(err)
	}
	return []NGrams{plain, backOff}
}

func twoStrings(t testing.TB, algebra Algebra, rules string) *Grammar {
	return readText(t, ReadAlto, "interpretation in: "+altoPackage+"StringAlgebra\ninterpretation out: "+altoPackage+string(algebra)+"\n"+rules)
}

var inputX = map[string]Value{"in": {Algebra: Strings, Strings: [][]string{{"x"}}}}

func TestDecodeChartWithCycle(t *testing.T) {
	g := twoStrings(t, Strings, "S! -> more(S) [0.5] [in] ?1 [out] *(b, ?1)\nS -> one [in] x [out] a")
	// With back-off: <s> b, b a, a </s> by backing off; then <s> a by backing off, and a </s>.
	want := [][]float64{{1, 0.5 * 0.2}, {0.5 * math.Pow(10, -0.5-0.25-2), 1e-4}}
	for i, model := range smallModels(t, "b a\t0.2") {
		got, err := g.Decode(inputX, "out", model, Search{K: 2, Beam: 1})
		if err != nil || len(got) != 2 || !sameFactor(got[0].Weight(), want[i][0]) || !sameFactor(got[1].Weight(), want[i][1]) {
			t.Errorf("%T: got %v, %v; want the weights %v", model, got, err, want[i])
		}
	}
}

func TestProductRefusesCopyingAndDeleting(t *testing.T) {
	for term, want := range map[string]string{
		"**(?1, proj_1(?1))": "copies component 1 of ?1",
		"proj_1(?1)":         "deletes component 2 of ?1",
		"*(?1, a)":           "deletes component 2 of ?1",
	} {
		g := twoStrings(t, StringTuples, "S! -> top(P) [in] ?1 [out] "+term+"\nP -> two [in] x [out] **(a, b)")
		for _, model := range smallModels(t, "b a\t0.2") {
			_, multiplied := g.Product("out", model, 0)
			_, decoded := g.Decode(inputX, "out", model, Search{})
			for _, err := range []error{multiplied, decoded} {
				if got := fmt.Sprint(err); !strings.Contains(got, "line 3: the [out] term of top: it "+want) {
					t.Errorf("%s: got %s, want that it %s", term, got, want)
				}
			}
			if _, err := g.Product("in", model, 0); err != nil {
				t.Errorf("%s is not scored, but: %v", term, err)
			}
		}
	}
}

// manyWords has a rule of rank 6 over the given number of words, and a table in which each follows the last.
func manyWords(t testing.TB, words int) (*Grammar, string) {
	rules := "S! -> six(W, W, W, W, W, W) [in] x [out] conc6(?1, ?2, ?3, ?4, ?5, ?6)\n"
	var table string
	for i := range words {
		rules += fmt.Sprintf("W -> w%d [in] x [out] w%d\n", i, i)
		table += fmt.Sprintf("w%d w%d\t0.5\n", i, (i+1)%words)
	}
	return twoStrings(t, WideStrings, rules), table
}

func TestProductLeavesDeadEndsEarly(t *testing.T) {
	g, table := manyWords(t, 30) // 30⁶ combinations, of which 30 weigh more than 0
	product, err := g.Product("out", smallModels(t, table)[0], 0)
	if err != nil || len(product.Rules) != 30+30 {
		t.Fatalf("got %v, %v", product, err)
	}
}

func TestProductLimit(t *testing.T) {
	g, table := manyWords(t, 30)
	for name, table := range map[string]string{"many rules": "w0 w1 w2 w3 w4 w5 w6\t1", "many tries": "w0 w1 w2 w3 w4 w5\t1", "few rules": table} {
		if _, err := g.Product("out", smallModels(t, table)[0], 50); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	g = twoStrings(t, Strings, "S! -> two(W, W) [in] *(?1, ?2) [out] *(?1, ?2)\nW -> a [in] x [out] a\nW -> b [in] x [out] b")
	inputs := map[string]Value{"in": {Algebra: Strings, Strings: [][]string{{"x", "x"}}}}
	for _, model := range smallModels(t, "a b c\t1") {
		if _, err := g.Decode(inputs, "out", model, Search{Limit: 5}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%T: got %v", model, err)
		}
	}
}

func TestProductRefusesUnderflow(t *testing.T) {
	g := twoStrings(t, WideStrings, "S! -> odd [in] x [out] conc4(q, q, q, q)")
	model := smallModels(t, "a\t1")[1] // without <unk>, an unknown word weighs 1e-100
	if _, err := g.Product("out", model, 0); !errors.Is(err, errWeightRange) {
		t.Errorf("got %v", err)
	}
	if got, err := g.Decode(inputX, "out", model, Search{}); err != nil || !sameFactor(-got[0].LogWeight, 402*math.Ln10) {
		t.Errorf("the search works with logarithms, but gives %v, %v", got, err)
	}
}

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	spellings := []string{"é", "e\u0301"}
	for _, listed := range spellings {
		plain, errPlain := ReadNGrams(strings.NewReader(listed + "\t0.1"))
		backOff, err := ReadARPA(strings.NewReader("\\data\\\nngram 1=3\n\\1-grams:\n0 <s>\n0 </s>\n-1 " + listed + "\n"))
		if err = errors.Join(errPlain, err); err != nil {
			t.Fatal(err)
		}
		for _, written := range spellings {
			g := twoStrings(t, Strings, "S! -> a [in] x [out] '"+written+"'")
			for _, model := range []NGrams{plain, backOff} {
				if p, err := g.Product("out", model, 0); err != nil || len(p.Rules) != 1 || !sameFactor(p.Rules[0].Weight, 0.1) {
					t.Errorf("%+q in a %T with %+q: got %v, %v", written, model, listed, p, err)
				}
			}
		}
	}
}

func TestReadNGrams(t *testing.T) {
	for _, text := range []string{
		"a \"\t0.5\nb a\t1/4",
		"a \"\t0.5\rb a\t0.25\r",
		"\ufeffa \"\t.5\r\n\r\n\t\r\nb  a \t 2.5E-1\t\r\n",
		"My bigrams\n\nn-gram\tWeight\n\"a \"\"\"\t0.5\n\"b a\"\t\"0.25\"\n",
		"a \" 0.5\nb\ta\t0.25\nb a\t0.25",
	} {
		table, err := ReadNGrams(strings.NewReader(text))
		if err != nil || len(table.weights) != 2 || table.weights["a\xff\"\xff"] != 0.5 || table.weights["b\xffa\xff"] != 0.25 {
			t.Errorf("%q: got %v, %v", text, table, err)
		}
	}
	for text, want := range map[string]string{
		"":                    "lists no n-grams",
		"a b\t1\n\nc\t1":      "line 3: a 1-gram in a table of 2-grams",
		"a b\t0,5\nb a\t1":    `line 1: want words, a tab and a weight such as 0.4 or 2/5, but the line ends in "0,5"`,
		"a b\t1\nb a\t1/0":    "line 2: want words",
		"a b\t1\nb a\tNaN":    "line 2: want words",
		"a b\t-1.5":           "line 1: the weight -1.5 is negative",
		"a b\t1\na b\t2":      `line 2: "a b" is listed before`,
		"0.5":                 "line 1: want words",
		"\n" + smallARPA[:20]: "line 2: this is an ARPA model",
	} {
		if _, err := ReadNGrams(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// BenchmarkProductRefusal is the time that it takes to reach DefaultLimit.
func BenchmarkProductRefusal(b *testing.B) {
	g, _ := manyWords(b, 30)
	for name, table := range map[string]string{"rules": "w0 w1 w2 w3 w4 w5 w6\t1", "tries": "w0 w1 w2 w3 w4 w5\t1"} {
		model := smallModels(b, table)[0]
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := g.Product("out", model, 0); !errors.Is(err, ErrTooLarge) {
					b.Fatal(err)
				}
			}
		})
	}
}
