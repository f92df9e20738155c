package why

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/models/folder"
)

func span(start, end int) core.Span { return core.Span{Start: start, End: end} }

func TestFragmentsOfADiscontiguousRuleShareItsLink(t *testing.T) {
	e := &core.Explanation{Source: "has seen it", Translation: "hat es gesehen"}
	verb := core.Step{Source: span(0, 8), Target: []core.Span{span(0, 3), span(7, 14)}}
	object := core.Step{Source: span(9, 11), Target: []core.Span{span(4, 6)}}
	s := &core.Sentence{Link: core.Link{Source: span(0, 11), Target: span(0, 14)}}
	s.Derivation = core.Step{Source: s.Source, Target: []core.Span{s.Target}, Children: []core.Step{verb, object}}
	d := derivation{sourceLinks: map[core.Span]int{}, targetLinks: map[core.Span]int{}}
	d.source, d.target = cutWords(e, s)
	source, target := d.step(&s.Derivation)
	want := [][]*dot.Phrase{
		{{Label: "1", Link: 1, Discontiguous: true, Words: []int{0, 1}}, {Label: "2", Link: 2, Words: []int{2}}},
		{
			{Label: "1.1", Link: 1, Discontiguous: true, Words: []int{0}},
			{Label: "1.2", Link: 1, Discontiguous: true, Words: []int{2}},
			{Label: "2", Link: 2, Words: []int{1}},
		},
	}
	if diff := cmp.Diff(want, [][]*dot.Phrase{source.Children, target[0].Children}); diff != "" {
		t.Error(diff)
	}
}

func TestTheChosenPathFollowsTheOrderAndThenTheWeights(t *testing.T) {
	r := core.Reorderings{Steps: []tuple.Step{
		{From: 0, To: 1, Word: 0}, {From: 0, To: 2, Word: 1}, {From: 1, To: 3, Word: 1},
		{From: 2, To: 3, Word: 0, Ends: true, Odds: -1}, {From: 2, To: 3, Word: 0, Ends: true, Odds: 1},
	}}
	for _, c := range []struct {
		order  []int32
		weight float64
		want   []int
	}{{[]int32{0, 1}, 1, []int{0, 2}}, {[]int32{1, 0}, 1, []int{1, 4}}, {[]int32{1, 0}, -1, []int{1, 3}}} {
		e := &core.Explanation{Features: []string{"ReorderOdds"}, Weights: []float64{c.weight}}
		if got := chosenPath(r, e, c.order); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAZippedFolderIsExplained(t *testing.T) {
	paths, _ := filepath.Glob("../../models/es-en/*.*")
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, path := range paths {
		name := filepath.Base(path)
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if name == "order.bin" {
			name, data = name+".gz", folder.Gzip(data)
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: "my models/es-en/" + name})
		if err == nil {
			_, err = file.Write(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	_, blobs, err := Unpack(map[string][]byte{"mine.zip": zipped.Bytes()})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := Explain(blobs, Request{"El perro negro", 3})
	if err != nil {
		t.Fatal(err)
	}
	if s := answer.Sentences[0]; answer.Translation != "The black dog" || !slices.Contains(s.Alignment, [2]int{2, 1}) {
		t.Errorf("got %q with the links %v", answer.Translation, s.Alignment)
	}
	if _, err := Explain(blobs, Request{strings.Repeat("casa ", maxWords+1), 1}); err == nil || !strings.Contains(err.Error(), "81 words") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoModelIsRefusedWithItsCause(t *testing.T) {
	var huge bytes.Buffer
	archive := zip.NewWriter(&huge)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "grammar.bin", UncompressedSize64: maxModel + 1}); err != nil || archive.Close() != nil {
		t.Fatal("no zip was made")
	}
	for want, files := range map[string]map[string][]byte{
		"there is no model.json":    {"m/notes.txt": nil},
		"2 models here (a, b)":      {"a/model.json": nil, "b/model.json": nil},
		"m.ZIP: zip: not a valid":   {"m.ZIP": []byte("text")},
		"m/model.json: damaged":     {"m/model.json": []byte("{")},
		"m/ngram.bin.gz: ":          {"m/model.json": nil, "m/ngram.bin.gz": []byte("text")},
		"models of at most 256 MiB": {"m.zip": huge.Bytes()},
	} {
		if _, _, err := Unpack(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
