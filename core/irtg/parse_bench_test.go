package irtg

import (
	"compress/gzip"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/train/pack"
)

// australia returns cdec's test grammar as an IRTG, with glue and pass-through rules, and as a decoder.
func australia(tb testing.TB) (g *Grammar, d *decoder.Lines, sentence string) {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	file, err := os.Open(shared.Path(tb, "conformance/cdec/australia/australia.scfg.gz"))
	check(err)
	defer func() { check(file.Close()) }()
	text, err := gzip.NewReader(file)
	check(err)
	table, err := scfg.Read(text)
	check(err)
	weights := map[string]float64{"PhraseModel_0": -1.066893, "PhraseModel_1": -0.752247, "PhraseModel_2": -0.589793, "PassThrough": -20}
	blobs, err := pack.Blobs(pack.Model{Grammar: table, Weights: weights}, pack.Options{Lossless: true, Features: true})
	check(err)
	model, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	check(err)
	options := decoder.DefaultOptions()
	options.MaxSpan = 11

	sentence, _, _ = strings.Cut(shared.Lines(tb, "conformance/cdec/australia/input.txt")[0], " ||| ")
	g = grammarIn(tb, WideStrings, `S! -> glue(S,X) [i] conc2(?1,?2)  S -> start(X) [i] ?1`)
	add := func(logWeight float64, source []*tree.Tree, children []State) {
		label := "r" + strconv.Itoa(len(g.Rules))
		g.Rules = append(g.Rules, Rule{State: 1, Label: label, Children: children, Weight: math.Exp(logWeight)})
		g.Interpretations[0].Homomorphism[label] = tree.New("conc"+strconv.Itoa(len(source)), source...)
	}
	for word := range strings.FieldsSeq(sentence) {
		add(weights["PassThrough"], []*tree.Tree{tree.New(word)}, nil)
	}
	for _, rule := range table.Rules {
		var source []*tree.Tree
		var children []State
		for _, symbol := range rule.Source {
			if symbol == grammar.Gap(rule.Label) {
				children = append(children, 1)
				source = append(source, tree.Var(len(children)))
			} else {
				source = append(source, tree.New(table.SourceWords[symbol]))
			}
		}
		score := 0.0
		for _, feature := range rule.Features {
			score += weights[table.Features[feature.ID]] * float64(feature.Value)
		}
		add(score, source, children)
	}
	return g, decoder.NewLines(decoder.New(model, options)), sentence
}

func TestAustraliaAgreesWithTheDecoder(t *testing.T) {
	g, d, sentence := australia(t)
	const k = 20
	entries, err := d.AppendLine(nil, 0, sentence, k)
	if err != nil {
		t.Fatal(err)
	}
	best, err := chartOf(t, g, sentence).Best(k)
	if err != nil || len(best) != k {
		t.Fatal(len(best), err)
	}
	for i, entry := range strings.SplitN(strings.TrimSpace(string(entries)), "\n", k) {
		if score, _ := strconv.ParseFloat(entry[strings.LastIndex(entry, " ")+1:], 64); math.Abs(score-best[i].LogWeight) > 1e-3 {
			t.Errorf("derivation %d weighs %v, but the decoder has %s", i, best[i].LogWeight, entry)
		}
	}
}

// BenchmarkAustralia times the way from the sentence to its best derivation, and the index that comes before it.
func BenchmarkAustralia(b *testing.B) {
	g, d, sentence := australia(b)
	p, err := g.newParser("i")
	if err != nil {
		b.Fatal(err)
	}
	run := func(name string, once func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := once(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("decoder", func() error { _, err := d.AppendLine(nil, 0, sentence, 1); return err })
	run("index", func() error { _, err := g.newParser("i"); return err })
	parse := func(f *Forest) error {
		err := p.parseInto(f, Value{Strings: [][]string{strings.Fields(sentence)}})
		if err == nil {
			_, err = f.Best(1)
		}
		return err
	}
	reused := new(Forest)
	run("irtg", func() error { return parse(reused) })
	run("fresh-memory", func() error { return parse(new(Forest)) })
}

// BenchmarkCubic reports the time over n³, which should stay level.
func BenchmarkCubic(b *testing.B) {
	g := grammarIn(b, WideStrings, rankFive)
	for _, n := range []int{25, 50, 100, 200} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := chartOf(b, g, strings.Repeat("a ", n)).Total(forest.Viterbi); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n*n*n), "ns/n³")
		})
	}
}
