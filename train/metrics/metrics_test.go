package metrics

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/shared"
)

func TestTokenise13aAgreesWithItsDefinition(t *testing.T) {
	var rules [4]*regexp.Regexp
	replacements := []string{" $1 ", "$1 $2 ", " $1 $2", "$1 $2 "}
	for i, pattern := range []string{"([{-~\\[-` -&(-+:-@/])", `([^0-9])([.,])`, `([.,])([^0-9])`, `([0-9])(-)`} {
		rules[i] = regexp.MustCompile(pattern)
	}
	alphabet := []rune("..,,--1290aé¿'\u00a0 !&(+/:@[`{~")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text := ""
		for range random.IntN(10) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		spaced := " " + text + " "
		for i, replacement := range replacements {
			spaced = rules[i].ReplaceAllString(spaced, replacement)
		}
		if got, want := Tokenise13a(nil, text), strings.Fields(spaced); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := Tokenise13a(nil, "a<skipped>b &amp;lt;&quot;"); !slices.Equal(got, []string{"ab", "<", `"`}) {
		t.Errorf("entities: got %q", got)
	}
}

func TestStatsClipMatches(t *testing.T) {
	got := NewReference("the cat sat on the mat", Tokenised).Stats("the the the cat sat on a mat")
	want := Stats{Matches: [Order]float64{6, 3, 2, 1}, Totals: [Order]float64{8, 7, 6, 5}, RefLength: 6}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The expected scores are those of sacreBLEU 2.
func TestSmallCorpora(t *testing.T) {
	for _, test := range []struct {
		translations, references []string
		bleu, chrF               float64
	}{
		{[]string{"The cat sat on a mat."}, []string{"The cat is on the mat, too."}, 12.4113, 30.3297},
		{[]string{"", "a b c d e", "niño pequeño"}, []string{"one two", "", "ño"}, 0, 19.0137},
		{[]string{"yes"}, []string{"yes"}, 0, 100},
		{[]string{""}, []string{"x"}, 0, 0},
		{[]string{"a b c d"}, []string{"e f g h"}, 0, 0},
	} {
		bleu, chrF := CorpusStats(test.translations, test.references, Tokenise13a).BLEU(), ChrF(test.translations, test.references)
		if !(math.Abs(bleu-test.bleu) < 1e-4 && math.Abs(chrF-test.chrF) < 1e-4) {
			t.Errorf("%v: got BLEU %v and chrF %v", test, bleu, chrF)
		}
	}
}

func TestPublishedScores(t *testing.T) {
	checked := 0
	for _, row := range shared.Lines(t, "data/outputs/bleu.tsv") {
		cells := strings.Split(row, "\t")
		if cells[2] != "bergamot-base-memory" {
			continue
		}
		checked++
		got := CorpusStats(shared.Lines(t, "data/outputs/"+cells[3]), shared.Lines(t, "data/"+cells[4]), Tokenise13a).BLEU()
		if strconv.FormatFloat(got, 'f', 2, 64) != cells[6] {
			t.Errorf("%s: got %v, want %s", cells[0], got, cells[6])
		}
	}
	if checked != 6 {
		t.Errorf("checked %d directions, want 6", checked)
	}
}

func TestAER(t *testing.T) {
	got := AER([][]string{{"0-0", "1-1", "2-2", "3-3"}}, []Gold[string]{{"0-0": true, "1-1": false, "2-2": false, "3-4": true}})
	if want := (AlignmentScore{Precision: 0.75, Recall: 0.5, ErrorRate: 1.0 / 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkStats(b *testing.B) {
	reference := NewReference("On Monday, scientists from the Stanford University School of Medicine announced the invention of a new diagnostic tool.", Tokenise13a)
	for b.Loop() {
		reference.Stats("On Monday, the scientists of the school of medicine of Stanford University announced the invention of a new tool of diagnosis.")
	}
}
