package decoder_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/train/pack"
)

type entry struct {
	text     string
	features map[string]float64
	score    float64
	tree     string
}

func ask(t *testing.T, m *decoder.Model, o decoder.Options, asked decoder.StudyOptions, line string) (all []entry) {
	t.Helper()
	asked.Goal = o.Goal
	out, err := decoder.NewStudy(decoder.New(m, o), asked).AppendLine(nil, 0, line, 100_000)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.Lines(string(out)) {
		fields := strings.Split(text+"|||", "|||")
		e := entry{text: strings.TrimSpace(fields[1]), features: map[string]float64{}, tree: fields[4]}
		for feature := range strings.FieldsSeq(fields[2]) {
			name, value, _ := strings.Cut(feature, "=")
			e.features[name], _ = strconv.ParseFloat(value, 64)
		}
		if e.score, _ = strconv.ParseFloat(strings.TrimSpace(fields[3]), 64); !math.IsInf(e.score, -1) {
			all = append(all, e)
		}
	}
	return all
}

// sameList wants the same scores in order, and the same strings in any.
func sameList(a, b []entry) bool {
	counts := map[string]int{}
	same := slices.EqualFunc(a, b, func(x, y entry) bool {
		counts[x.text]++
		counts[y.text]--
		return math.Abs(x.score-y.score) < 1e-4
	})
	for _, count := range counts {
		same = same && count == 0
	}
	return same
}

// A trial is a random model and line. Its list of all derivations is the one that is held to enumeration.
type trial struct {
	lm      pack.NGram
	model   *decoder.Model
	options decoder.Options
	line    string
	all     []entry
}

func eachTrial(t *testing.T, check func(r *rand.Rand, c trial) (ok bool)) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		_, rules := randomRules(r)
		c := trial{lm: pack.NGram{Feature: "LM", Table: toy.NGrams(r, 3, 3)}, options: decoder.DefaultOptions()}
		c.model, c.options.Beam, c.options.InvertedGlue = open(t, packRules(t, rules, toyWeights, c.lm)), decoder.Unbounded, r.IntN(3) == 0
		for range 1 + r.IntN(4) {
			c.line += []string{"w0 ", "w0 ", "w1 ", "w1 ", "new ", "other "}[r.IntN(6)]
		}
		if c.all = ask(t, c.model, c.options, decoder.StudyOptions{}, c.line); !check(r, c) {
			t.Fatalf("%q with\n%s", c.line, rules)
		}
	}
}

func TestDistinctListsTheBestDerivationOfEachString(t *testing.T) {
	eachTrial(t, func(_ *rand.Rand, c trial) bool {
		seen := map[string]bool{}
		want := slices.DeleteFunc(c.all, func(e entry) (repeat bool) {
			repeat, seen[e.text] = seen[e.text], true
			return repeat
		})
		return sameList(ask(t, c.model, c.options, decoder.StudyOptions{Distinct: true}, c.line), want)
	})
}

func TestDistinctSkipsAstronomicallyManyRepeats(t *testing.T) {
	m := open(t, packRules(t, "[X] ||| [X] [X] ||| [1] [2]\n[X] ||| b ||| c ||| Value=1", toyWeights))
	got := ask(t, m, decoder.DefaultOptions(), decoder.StudyOptions{Distinct: true}, strings.Repeat("a ", 100)+"b")
	if len(got) != 2 || got[0].text == got[1].text {
		t.Errorf("got %v", got)
	}
	sum := ask(t, m, decoder.DefaultOptions(), decoder.StudyOptions{Expectations: true}, strings.Repeat("a ", 1000))
	if _, exponent, _ := strings.Cut(sum[0].text, "e+"); len(exponent) != 3 || exponent <= "308" {
		t.Errorf("%s derivations", sum[0].text)
	}
}

func TestReferenceKeepsExactlyItsDerivations(t *testing.T) {
	eachTrial(t, func(r *rand.Rand, c trial) bool {
		text := c.all[r.IntN(len(c.all))].text
		want := slices.DeleteFunc(slices.Clone(c.all), func(e entry) bool { return e.text != text })
		if !sameList(ask(t, c.model, c.options, decoder.StudyOptions{}, c.line+"||| "+text), want) ||
			len(ask(t, c.model, c.options, decoder.StudyOptions{}, c.line+"||| absent")) > 0 {
			return false
		}
		// Any two or three of w0 and w1; the lattice has w0 w0 twice.
		reference := "((('w0',1),('w1',1),('w0',2),),(('w0',1),('w1',1),('w0',2),('w1',2),),(('w0',1),('w1',1),),)"
		want = slices.DeleteFunc(c.all, func(e entry) bool {
			return strings.Trim(strings.NewReplacer("w0", "", "w1", "").Replace(e.text), " ") != "" || len(e.text) != 5 && len(e.text) != 8
		})
		return sameList(ask(t, c.model, c.options, decoder.StudyOptions{}, c.line+"||| "+reference), want)
	})
}

func TestExpectationsAreSumsOverDerivations(t *testing.T) {
	eachTrial(t, func(_ *rand.Rand, c trial) bool {
		total, want := 0.0, map[string]float64{}
		for _, e := range c.all {
			total += math.Exp(e.score)
			for name, value := range e.features {
				want[name] += math.Exp(e.score) * value
			}
		}
		got := ask(t, c.model, c.options, decoder.StudyOptions{Expectations: true}, c.line)[0]
		return got.text == fmt.Sprint(len(c.all)) && math.Abs(got.score-math.Log(total)) < 1e-4 &&
			!slices.ContainsFunc(c.model.Features, func(name string) bool { return math.Abs(got.features[name]-want[name]/total) > 1e-3 })
	})
}

func TestWrittenForestIsReadBack(t *testing.T) {
	eachTrial(t, func(r *rand.Rand, c trial) bool {
		line := c.line
		if r.IntN(2) == 0 {
			line += "||| " + c.all[r.IntN(len(c.all))].text
		}
		var written decoder.WrittenForest
		want := ask(t, c.model, c.options, decoder.StudyOptions{Forest: func(_ int, f decoder.WrittenForest) error {
			written = f
			return nil
		}}, line)
		again := open(t, packRules(t, string(written.Grammar), toyWeights, c.lm))
		return written.Derivations == fmt.Sprint(len(want)) && (line != c.line || sameList(want, c.all)) &&
			sameList(ask(t, again, decoder.Options{Goal: "S", MaxSpan: 10}, decoder.StudyOptions{}, c.line), want)
	})
}

func TestTreesSpellTheirTranslations(t *testing.T) {
	eachTrial(t, func(_ *rand.Rand, c trial) bool {
		return !slices.ContainsFunc(ask(t, c.model, c.options, decoder.StudyOptions{Trees: true}, c.line), func(e entry) bool {
			tokens := strings.Fields(strings.ReplaceAll(e.tree, ")", ""))
			return tokens[0] != fmt.Sprintf("(S{0-%d}", len(strings.Fields(c.line))) ||
				strings.Join(slices.DeleteFunc(tokens, func(token string) bool { return token[0] == '(' }), " ") != e.text
		})
	})
}
