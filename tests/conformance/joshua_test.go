package conformance

import (
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/internal/textmodel"
	"github.com/treeling-mt/treeling/train/pack"
)

const (
	joshuaDir = "conformance/joshua/"
	// joshuaTolerance allows for three decimals of sums in 32 bits.
	joshuaTolerance = 2e-3
)

// A listed is one line of an n-best list.
type listed struct {
	ID, Text string
	Features map[string]float64 // without zeros
	Score    float64
	tree     string
}

// readListed takes a line whose fields are named by the letters of layout, as in Joshua's output-format.
func readListed(t *testing.T, line, layout string) listed {
	entry := listed{ID: "0", Features: map[string]float64{}}
	for i, field := range strings.Split(line, "|||") {
		switch field = strings.TrimSpace(field); layout[i] {
		case 'i':
			entry.ID = field
		case 's':
			entry.Text = field
		case 'c':
			entry.Score = number(t, field)
		case 't':
			entry.tree = field
		case 'f':
			for feature := range strings.FieldsSeq(field) {
				if name, value, _ := strings.Cut(feature, "="); number(t, value) != 0 && !strings.HasSuffix(name, decoder.UnknownSuffix) {
					entry.Features[name] = number(t, value)
				}
			}
		}
	}
	return entry
}

func goldList(t *testing.T, name, layout string) (all []listed) {
	for _, line := range shared.Lines(t, name) {
		all = append(all, readListed(t, line, layout))
	}
	return all
}

func decodeLines(t *testing.T, m *decoder.Model, o decoder.Options, k int, input []string) (all []listed) {
	study := decoder.NewStudy(decoder.New(m, o), decoder.StudyOptions{Goal: o.Goal, Distinct: m.Conventions.Distinct, Trees: true})
	for id, line := range input {
		out, err := study.AppendLine(nil, id, line, k)
		if err != nil {
			t.Fatal(err)
		}
		for entry := range strings.Lines(string(out)) {
			all = append(all, readListed(t, entry, "isfct"))
		}
	}
	return all
}

func openText(t *testing.T, f textmodel.Files) *decoder.Model {
	m, _, err := textmodel.Load(f)
	if err != nil {
		t.Fatal(err)
	}
	model, _ := open(t, m, pack.Options{Lossless: true, Features: true})
	return model
}

// runJoshua decodes as a configuration says. Those that name lm.gz get the part of it that is at hand.
func runJoshua(t *testing.T, config, input string) []listed {
	f := textmodel.Files{Config: shared.Path(t, joshuaDir+config)}
	if strings.Contains(strings.Join(shared.Lines(t, joshuaDir+config), "\n"), "lm.gz") {
		f.LM = shared.Path(t, joshuaDir+"lm-subset.arpa")
	}
	m := openText(t, f)
	return decodeLines(t, m, m.Conventions.Options(), max(m.Conventions.NBest, 1), shared.Lines(t, joshuaDir+input))
}

// sameLists wants each line's list best first, and the same entries in any order.
func sameLists(t *testing.T, want, got []listed, tolerance float64, ignored ...string) {
	t.Helper()
	for i := 1; i < len(got); i++ {
		if got[i].ID == got[i-1].ID && got[i].Score > got[i-1].Score+tolerance {
			t.Errorf("%v comes before %v", got[i-1], got[i])
		}
	}
	byText := cmpopts.SortSlices(func(a, b listed) bool { return a.ID+" "+a.Text < b.ID+" "+b.Text })
	if diff := cmp.Diff(want, got, byText, cmpopts.EquateApprox(0, tolerance), cmpopts.IgnoreFields(listed{}, append(ignored, "tree")...)); diff != "" {
		t.Error(diff)
	}
}

func TestJoshuaNAry(t *testing.T) {
	got := runJoshua(t, "n-ary/joshua.config", "n-ary/input.txt")
	var want []listed
	for id, line := range shared.Lines(t, joshuaDir+"n-ary/output.gold") {
		want = append(want, readListed(t, strconv.Itoa(id)+"|||"+strings.Replace(line, " ", "|||", 1), "ics"))
	}
	sameLists(t, want, got, joshuaTolerance, "Features")
}

func TestJoshuaNumTranslationOptions(t *testing.T) {
	got := runJoshua(t, "num_translation_options/joshua.config", "num_translation_options/input")
	sameLists(t, goldList(t, joshuaDir+"num_translation_options/output.gold", "csf"), got, joshuaTolerance)
}

func TestJoshuaKBestExtraction(t *testing.T) {
	m := openText(t, textmodel.Files{Config: shared.Path(t, joshuaDir+"kbest_extraction/joshua.config"), LM: shared.Path(t, joshuaDir+"lm-subset.arpa")})
	got := decodeLines(t, m, m.Conventions.Options(), m.Conventions.NBest, []string{"a b c d e"})
	want := goldList(t, joshuaDir+"kbest_extraction/output.scores.gold", "isc")
	if len(got) != len(want) {
		t.Fatalf("%d strings, want %d", len(got), len(want))
	}
	last := len(want) - 1
	sameLists(t, want[:last], got[:last], joshuaTolerance, "Features")
	sameLists(t, want[last:], got[last:], 0.2, "Features") // 32 bits hold -1,000,000 to 1/16
}

func TestJoshuaTreeOutput(t *testing.T) {
	var got []string
	for _, entry := range runJoshua(t, "tree-output/joshua.config", "tree-output/input") {
		if math.IsInf(entry.Score, -1) {
			entry.tree = "()"
		}
		got = append(got, entry.tree)
	}
	if diff := cmp.Diff(shared.Lines(t, joshuaDir+"tree-output/output.gold"), got); diff != "" {
		t.Error(diff)
	}
}

func TestJoshuaParser(t *testing.T) {
	var got []string
	node := regexp.MustCompile(`\((\S+)\{(\d+)-(\d+)\}`)
	for _, entry := range runJoshua(t, "parser/parse.config", "parser/input") {
		if entry.tree != "" {
			entry.tree = "(ROOT " + node.ReplaceAllString(entry.tree, "([$2-$1-$3]") + ")"
		}
		got = append(got, entry.ID+" ||| "+entry.tree)
	}
	if diff := cmp.Diff(shared.Lines(t, joshuaDir+"parser/output.gold"), got); diff != "" {
		t.Error(diff)
	}
}

// These were made with BerkeleyLM, which adds no back-off to the -100 of an unknown word, as KenLM and
// Treeling do. So for a line with such a word, the model's score may be lower by back-offs.
func TestJoshuaLattices(t *testing.T) {
	for dir, c := range map[string]struct{ input, layout string }{"lattice": {"test.plf", "i-sfc"}, "lattice-short": {"input", "isfc"}} {
		t.Run(dir, func(t *testing.T) {
			got, want := runJoshua(t, dir+"/joshua.config", dir+"/"+c.input), goldList(t, joshuaDir+dir+"/output.expected", c.layout)
			if len(got) != len(want) {
				t.Fatalf("%d lines, want %d", len(got), len(want))
			}
			for i, gold := range want {
				own := slices.IndexFunc(got, func(e listed) bool { return e.ID == gold.ID && e.Text == gold.Text })
				if lm := gold.Features["lm_0"]; own >= 0 && lm < -100 {
					backOff := got[own].Features["lm_0"] - lm
					if backOff > joshuaTolerance || backOff < -4 {
						t.Errorf("%v: lm_0 is %g", gold, got[own].Features["lm_0"])
					}
					want[i].Features["lm_0"], want[i].Score = lm+backOff, gold.Score+backOff
				}
			}
			for _, entry := range slices.Concat(want, got) {
				delete(entry.Features, "tm_glue_0") // it weighs 0, so derivations that differ in it tie
			}
			sameLists(t, want, got, joshuaTolerance)
		})
	}
}

func TestJoshuaMosesGrammar(t *testing.T) {
	got := parse(t, joshuaDir+"moses_grammar/input", scfg.Read)
	want := parse(t, joshuaDir+"moses_grammar/output.expected", func(r io.Reader) (*grammar.Table, error) {
		table, _, err := scfg.ReadAs(r, scfg.Joshua)
		return table, err
	})
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" || len(got.Rules) != 10 {
		t.Error(len(got.Rules), diff)
	}
}

func TestJoshuaBerkeleyLM(t *testing.T) {
	rules, err := scfg.Read(strings.NewReader("[X] ||| a ||| the chat-rooms"))
	if err != nil {
		t.Fatal(err)
	}
	lm := pack.NGram{Feature: "lm_0", Table: parse(t, joshuaDir+"berkeley_lm/lm", arpa.Read)}
	m, _ := open(t, pack.Model{Grammar: rules, NGrams: []pack.NGram{lm}, Weights: scfg.Weights{"lm_0": 1}}, pack.Options{Lossless: true})
	got := decodeLines(t, m, decoder.DefaultOptions(), 1, []string{"a"})
	sameLists(t, []listed{{ID: "0", Text: "the chat-rooms", Score: -7.153}}, got, joshuaTolerance, "Features")
}

func TestCDecLatticeInput(t *testing.T) {
	const dir = "conformance/cdec/lattice/"
	m := openText(t, textmodel.Files{Grammars: []string{shared.Path(t, dir+"lattice.scfg")}, Weights: shared.Path(t, dir+"weights")})
	o := decoder.DefaultOptions()
	o.PassThrough = false
	sameLists(t, goldList(t, dir+"gold.stdout", "isfc"), decodeLines(t, m, o, 1000, shared.Lines(t, dir+"input.txt")), 5e-4)
}
