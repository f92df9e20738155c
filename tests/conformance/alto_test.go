package conformance

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
)

const telescope = "john watches the woman with the telescope"

// An altoGrammar fails its test on any error.
type altoGrammar struct {
	*irtg.Grammar
	t *testing.T
}

func (g altoGrammar) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// openAlto reads a grammar, and reads it again from what is written of it, so that each case tests the writer too.
func openAlto(t *testing.T, name string) altoGrammar {
	g, read := altoGrammar{t: t}, irtg.ReadAlto
	if strings.HasSuffix(name, ".scfg") {
		read = irtg.ReadAltoSCFG
	}
	original, err := files.Parse(shared.Path(t, "conformance/alto/"+name), read)
	g.check(err)
	var written strings.Builder
	g.check(original.WriteAlto(&written))
	g.Grammar, err = irtg.ReadAlto(strings.NewReader(written.String()))
	g.check(err)
	return g
}

func (g altoGrammar) interpretation(name string) *irtg.Interpretation {
	in, err := g.Interpretation(name)
	g.check(err)
	return in
}

func (g altoGrammar) parse(texts map[string]string) *irtg.Forest {
	inputs := map[string]irtg.Value{}
	for name, text := range texts {
		value, err := g.interpretation(name).Algebra.ParseValue(text)
		g.check(err)
		inputs[name] = value
	}
	chart, err := g.ParseForest(inputs)
	g.check(err)
	return chart
}

func (g altoGrammar) derivations(texts map[string]string) []irtg.Derivation {
	all, err := g.parse(texts).Best(1000)
	g.check(err)
	return all
}

func (g altoGrammar) value(name string, d irtg.Derivation) string {
	value, err := g.interpretation(name).Evaluate(d.Tree)
	g.check(err)
	return value.String()
}

func (g altoGrammar) distinct(name string, all []irtg.Derivation) (values []string) {
	for _, d := range all {
		values = append(values, g.value(name, d))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func TestAltoExamples(t *testing.T) {
	const chinese, english = "30 duonianlai de youhao hezuo", "friendly cooperation over the past 30 years"
	for _, c := range []struct {
		file, derivation string
		values           map[string]string
	}{
		{"chinese.irtg", "r1(r2(r4(r5),r3(r6,r7)))", map[string]string{"chinese": chinese, "english": english}},
		{"chinese.scfg", "r1(r2(r4(r5),r3(r6,r7)))", map[string]string{"left": chinese, "right": english,
			"left_tree": "S(X(X(X('30'),duonianlai),de,X(X(youhao),X(hezuo))))"}},
		{"ghkm.irtg", "r1(r2,r3)", map[string]string{"french": "il ne va pas", "english": "s(np(prp(he)),vp(aux(does),rb(not),vb(go)))"}},
		{"wide-cfg.irtg", "r1(r2,r3,r4)", map[string]string{"left": "b c d", "right": "d a b c"}},
		{"nesson-shieber.irtg", "a1(a2,a3,b4)", map[string]string{"string": "john apparently likes mary",
			"syntax":    "s(np(john),vp(adv(apparently),vp(v(likes),np(mary))))",
			"semantics": "t(t_t(apparently),t(e_t(likes,e(mary)),e(john)))"}},
		{"mbot.irtg", "r1(r2,r4(r5,r3))", map[string]string{"left": "s(np(john),vp(v(saw),np(mary)))",
			"right": "[s(np(hans),vp(aux(hat),np(maria),part(gesehen)))]"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			g := openAlto(t, c.file)
			for name, text := range c.values {
				for _, inputs := range []map[string]string{{name: text}, c.values} {
					all := g.derivations(inputs)
					i := slices.IndexFunc(all, func(d irtg.Derivation) bool { return d.Tree.String() == c.derivation })
					if i < 0 {
						t.Fatalf("%v: %s is not among %v", inputs, c.derivation, all)
					} else if got := g.value(name, all[i]); got != text {
						t.Errorf("%s: got %s, want %s", name, got, text)
					}
				}
			}
		})
	}
}

func TestAltoDerivationsAndWeights(t *testing.T) {
	for _, c := range []struct {
		file, name, value string
		want              []string
		inside            float64
	}{
		{"cfg.irtg", "i", telescope, []string{"1 r1(r7,r4(r8,r2(r9,r3(r10,r6(r12,r2(r9,r11))))))", "1 r1(r7,r5(r4(r8,r2(r9,r10)),r6(r12,r2(r9,r11))))"}, 2},
		{"mbot.irtg", "left", "s(np(john),vp(v(saw),np(mary)))", []string{"1 r1(r2,r4(r5,r3))"}, 1},
		{"wide-cfg.irtg", "left", "b c d", []string{"2 r1(r2,r3,r4)"}, 2},
		{"elephant-weighted.irtg", "i", "john shot an elephant in his pyjamas",
			[]string{"0.0018 r1(r2,r6(r8,r5(r3,r9(r10,r4))))", "0.003 r1(r2,r7(r6(r8,r3),r9(r10,r4)))"}, 0.0048},
	} {
		g, inputs := openAlto(t, c.file), map[string]string{c.name: c.value}
		var got []string
		for _, d := range g.derivations(inputs) {
			got = append(got, fmt.Sprintf("%.9g %s", d.Weight(), d.Tree))
		}
		inside, err := g.parse(inputs).Total(forest.Log)
		g.check(err)
		if slices.Sort(got); !slices.Equal(got, c.want) || math.Abs(math.Exp(inside)-c.inside) > 1e-12 {
			t.Errorf("%s: got %v, which weigh %v", c.file, got, math.Exp(inside))
		}
	}
	if all := openAlto(t, "mbot.irtg").derivations(nil); len(all) != 4 {
		t.Errorf("mbot.irtg has %d derivations, want 4", len(all))
	}
}

func TestAltoTranslations(t *testing.T) {
	g := openAlto(t, "scfg.irtg")
	all := g.derivations(map[string]string{"german": "hans betrachtet die frau mit dem fernrohr"})
	if got := g.distinct("english", all); !slices.Equal(got, []string{telescope}) {
		t.Errorf("got %q", got)
	}
	all = g.derivations(map[string]string{"english": telescope})
	if got := g.distinct("german", all); len(all) != 8 || len(got) != 4 {
		t.Errorf("got %d derivations of %q", len(all), got)
	}
}

func TestAltoTraining(t *testing.T) {
	g := openAlto(t, "cfg.irtg")
	// The kit gives the relative frequencies. EM tends to the same, slowly, as r3 tends to 0.
	want := map[string]float64{"r1": 1, "r2": 2.0 / 3, "r3": 0, "r4": 0.5, "r5": 0.5, "r6": 1, "r7": 1.0 / 3, "r8": 1, "r9": 1, "r10": 1.0 / 3, "r11": 2.0 / 3, "r12": 1}
	for file, tolerance := range map[string]float64{"pcfg-annotated-training.txt": 1e-12, "pcfg-training.txt": 1e-3} {
		corpus, err := files.Parse(shared.Path(t, "conformance/alto/"+file), g.ReadCorpus)
		g.check(err)
		trainer := irtg.NewTrainer(g.Grammar, false)
		skipped, err := trainer.Add(corpus)
		if g.check(err); len(corpus) != 3 || len(skipped) > 0 {
			t.Fatalf("%s: left out %d of %d instances", file, len(skipped), len(corpus))
		}
		g.check(trainer.Train(1000, 1e-10, func(int, float64) {}))
		for _, rule := range trainer.Grammar.Rules {
			if math.Abs(rule.Weight-want[rule.Label]) > tolerance {
				t.Errorf("%s: %s weighs %v, want %v", file, rule.Label, rule.Weight, want[rule.Label])
			}
		}
	}
}
