package conformance

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/train/pack"
)

// A cdecCase is a folder of cdec's system tests.
type cdecCase struct {
	testing.TB
	name string
}

func (c cdecCase) path(file string) string    { return "conformance/cdec/" + c.name + "/" + file }
func (c cdecCase) lines(file string) []string { return shared.Lines(c, c.path(file)) }
func (c cdecCase) weights() map[string]float64 {
	return parse(c, c.path("weights"), scfg.ReadWeights)
}
func (c cdecCase) rules(file string) *grammar.Table { return parse(c, c.path(file), scfg.Read) }

// statistics returns the values of one name, a value for each input line.
func (c cdecCase) statistics(name string) (values []float64) {
	for _, line := range c.lines("gold.statistics") {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			values = append(values, number(c, value))
		}
	}
	return values
}

// decoder has no pass-through rules, which cdec adds only when asked.
func (c cdecCase) decoder(rules *grammar.Table, weights map[string]float64, glue bool, o decoder.StudyOptions) func(line string, k int) []cdecEntry {
	model, _ := open(c, pack.Model{Grammar: rules, Weights: weights}, pack.Options{Lossless: true, Features: true})
	options := decoder.DefaultOptions()
	options.Glue, options.PassThrough, o.Goal = glue, false, options.Goal
	study := decoder.NewStudy(decoder.New(model, options), o)
	return func(line string, k int) []cdecEntry {
		out, err := study.AppendLine(nil, 0, line, k)
		if err != nil {
			c.Fatal(err)
		}
		return c.entries(slices.Collect(strings.Lines(string(out))))
	}
}

type cdecEntry struct {
	text     string
	features map[string]float64
	score    float64
}

func (c cdecCase) entries(lines []string) (all []cdecEntry) {
	for _, line := range lines {
		fields := strings.Split(line, "|||")
		all = append(all, cdecEntry{strings.TrimSpace(fields[1]), c.features(fields[2]), number(c, fields[3])})
	}
	return all
}

func (c cdecCase) features(text string) map[string]float64 {
	features := map[string]float64{}
	for feature := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(feature, "=")
		features[name] = number(c, value)
	}
	return features
}

// sixDigits also allows for the five decimals that are printed.
func sixDigits(got, want float64) bool { return math.Abs(got-want) <= 1e-5*max(2, math.Abs(want)) }

// matchGold wants gold.stdout's entries, in its order but for ties, and with its features but for those ignored.
func (c cdecCase) matchGold(got []cdecEntry, ignored ...string) {
	want := c.entries(c.lines("gold.stdout"))
	if len(got) != len(want) {
		c.Fatalf("got %v, want %v", got, want)
	}
	for i, w := range want {
		found := slices.ContainsFunc(got, func(g cdecEntry) bool {
			same := g.text == w.text && sixDigits(g.score, w.score)
			for _, features := range []map[string]float64{g.features, w.features} {
				for name := range features {
					same = same && (slices.Contains(ignored, name) || sixDigits(g.features[name], w.features[name]))
				}
			}
			return same
		})
		if !found || !sixDigits(got[i].score, w.score) {
			c.Errorf("entry %d should be %v: %v", i, w, got)
		}
	}
}

func TestCdecAustralia(t *testing.T) {
	c := cdecCase{t, "australia"}
	rules, weights, line := c.rules("australia.scfg.gz"), c.weights(), c.lines("input.txt")[0]
	delete(weights, "WordPenalty") // cdec.ini does not name it
	source, _, _ := strings.Cut(line, "|||")
	if best := c.decoder(rules, weights, true, decoder.StudyOptions{})(source, 1)[0]; math.Abs(best.score+12.7893) > 1e-4 {
		t.Errorf("the best is %v", best)
	}
	sum := c.decoder(rules, weights, true, decoder.StudyOptions{Expectations: true})
	if got, want := number(t, sum(source, 1)[0].text), c.statistics("-lm_paths")[0]; got != want {
		t.Errorf("%g derivations, want %g", got, want)
	}
	if got, want := number(t, sum(line, 1)[0].text), c.statistics("constr_paths")[0]; got != want {
		t.Errorf("%g derivations of the reference, want %g", got, want)
	}
}

func BenchmarkAustralia(b *testing.B) {
	c := cdecCase{b, "australia"}
	rules, line := c.rules("australia.scfg.gz"), c.lines("input.txt")[0]
	source, _, _ := strings.Cut(line, "|||")
	for _, job := range []struct {
		name, line string
		k          int
		options    decoder.StudyOptions
	}{
		{"best", source, 1, decoder.StudyOptions{}},
		{"1000", source, 1000, decoder.StudyOptions{}},
		{"1000-distinct", source, 1000, decoder.StudyOptions{Distinct: true}},
		{"reference", line, 1, decoder.StudyOptions{}},
		{"expectations", source, 1, decoder.StudyOptions{Expectations: true}},
		{"forest", source, 1, decoder.StudyOptions{Forest: func(int, decoder.WrittenForest) error { return nil }}},
	} {
		b.Run(job.name, func(b *testing.B) {
			decode := c.decoder(rules, c.weights(), true, job.options)
			for b.Loop() {
				decode(job.line, job.k)
			}
		})
	}
}

func TestCdecConditionalLikelihood(t *testing.T) {
	c := cdecCase{t, "mcle_gradient"}
	sum := c.decoder(c.rules("test.grammar.gz"), c.weights(), false, decoder.StudyOptions{Expectations: true})
	objective, gradient := 0.0, map[string]float64{}
	for i, line := range c.lines("input.txt") {
		source, _, _ := strings.Cut(line, "|||")
		all, right := sum(source, 1)[0], sum(line, 1)[0]
		if number(t, all.text) != c.statistics("-lm_paths")[i] || number(t, right.text) != c.statistics("constr_paths")[i] {
			t.Errorf("%s: %s derivations, %s of them of the reference", line, all.text, right.text)
		}
		objective += all.score - right.score
		for name, value := range all.features {
			gradient[name] += right.features[name] - value
		}
	}
	c.matchGradient(objective, gradient)
}

// matchGradient wants those of gold.stdout.
func (c cdecCase) matchGradient(objective float64, gradient map[string]float64) {
	_, gold, _ := strings.Cut(c.lines("gold.stdout")[0], "**OBJ**=")
	want, entries, _ := strings.Cut(gold, ";")
	if !sixDigits(objective, number(c, want)) {
		c.Errorf("the objective is %f, want %s", objective, want)
	}
	for entry := range strings.FieldsSeq(entries) {
		name, value, _ := strings.Cut(entry, "=")
		logarithm, negative := strings.CutPrefix(value, "(-)")
		want := math.Exp(number(c, logarithm))
		if negative {
			want = -want
		}
		if !sixDigits(gradient[name], want) {
			c.Errorf("the gradient of %s is %f, want %f", name, gradient[name], want)
		}
	}
}

func TestCdecLatticeLists(t *testing.T) {
	c := cdecCase{t, "lattice"}
	weights := c.weights()
	decode := c.decoder(c.rules("lattice.scfg"), weights, true, decoder.StudyOptions{})
	var got []cdecEntry
	for _, line := range c.lines("input.txt") {
		got = append(got, decode(line, 1000)...)
	}
	c.matchGold(got)
}
