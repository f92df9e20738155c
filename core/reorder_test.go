package core_test

import (
	"io/fs"
	"reflect"
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/unfold"
)

// swapping returns a model that swaps any two words wherever it may.
func swapping(t *testing.T) *core.Translator {
	t.Helper()
	rules, err := files.Parse("testdata/reorder.grammar", scfg.Read)
	if err != nil {
		t.Fatal(err)
	}
	weights := core.PassThroughWeights()
	weights["Good"], weights["ReorderCount"], weights["Distortion"] = 1, 5, -0.1
	blobs, err := pack.Blobs(pack.Model{From: "es", To: "en", Grammar: rules, Weights: weights, Extras: map[string][]byte{
		tag.BlobName:    tag.Pack([]string{"X"}, nil, nil),
		tuple.RulesBlob: unfold.Pack(nil, []unfold.Rule{{Symbols: []int32{0, 0}, Order: []int{1, 0}, Chance: 0.5}}),
	}}, pack.Options{Lossless: true, Features: true})
	if err != nil {
		t.Fatal(err)
	}
	translator, err := core.Open(func(name string) ([]byte, error) {
		if blob, ok := blobs[name]; ok {
			return blob, nil
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		t.Fatal(err)
	}
	return translator
}

func TestReorderingKeepsUnitsWhole(t *testing.T) {
	translator := swapping(t)
	terms, err := glossary.New("es", "en", []glossary.Term{{Source: "casa de campo", Target: "country seat"}})
	if err != nil {
		t.Fatal(err)
	}
	var out []byte
	for _, c := range [][2]string{
		{"Casa blanca.", "White house."},
		{"casa (perro grande) blanca", "house (big dog) white"},
		{`casa "perro" blanca`, `house "dog" white`},
		{"casa de campo blanca", "white country seat"},
		{"casa 12 km", "house 12 km"},
		{"casa Pedro Sánchez", "house Pedro Sánchez"},
		{"casa-perro blanca", "white house dog"},
		{"blanca casa-perro", "house dog white"},
		{"<b>casa</b> <i>blanca</i>", "<i>white</i> <b>house</b>"},
	} {
		o := core.Options{Glossary: terms, Format: core.HTML}
		if out, err = translator.Append(out[:0], c[0], o); string(out) != c[1] || err != nil {
			t.Errorf("%s: got %s, %v; want %s", c[0], out, err, c[1])
		}
		if n := testing.AllocsPerRun(2, func() { out, _ = translator.Append(out[:0], c[0], core.Options{Glossary: terms}) }); n > 0 {
			t.Errorf("%s: %v allocations", c[0], n)
		}
	}
}

func TestExplainShowsTheOrder(t *testing.T) {
	const source = "casa blanca gato negro"
	e, err := swapping(t).Explain(source, 1, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text := func(s core.Span) string { return source[s.Start:s.End] }
	s := e.Sentences[0]
	got := [][]string{{e.Translation, text(s.Derivation.Source)}, nil}
	for _, link := range s.Alignment[:2] {
		got[1] = append(got[1], text(link.Source), e.Translation[link.Target.Start:link.Target.End])
	}
	for _, step := range s.Derivation.Children {
		row := []string{text(step.Source)}
		for _, word := range step.Words {
			row = append(row, text(word))
		}
		got = append(got, row)
	}
	want := [][]string{{"white house panther", source}, {"blanca", "white", "casa", "house"}, {"blanca", "blanca"}, {"casa", "casa"}, {"gato negro", "negro", "gato"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if jumped := s.Alternatives[0].Features[slices.Index(e.Features, "Distortion")]; jumped != 1+2+2+2 {
		t.Errorf("%v words jumped over", jumped)
	}
}

func TestReorderingsAsData(t *testing.T) {
	got, err := swapping(t).Reorderings("casa blanca", core.Options{})
	want := []core.Reorderings{{
		Words: []core.TaggedWord{{Span: core.Span{End: 4}, Text: "casa", Tag: "X"}, {Span: core.Span{Start: 5, End: 11}, Text: "blanca", Tag: "X"}},
		Steps: []tuple.Step{{To: 1}, {To: 2, Word: 1, Jump: 1}, {From: 1, To: 3, Word: 1}, {From: 2, To: 3, Jump: -2, Ends: true}},
	}}
	if !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := open(t, "es", "en").Reorderings("casa", core.Options{}); err == nil {
		t.Error("a model without rules gave reorderings")
	}
}

func TestOracles(t *testing.T) {
	translator := swapping(t)
	for _, c := range []struct {
		oracle core.Oracle
		want   string // empty for an error
	}{
		{core.Oracle{Order: []int{0, 1, 2, 3}}, "House. Cat black"},
		{core.Oracle{Order: []int{0, 1, 3, 2}}, "House. Panther"},
		{core.Oracle{Order: []int{0, 1, 3, 2}, Ends: []bool{true, true, true, true}}, "House. Black cat"},
		{core.Oracle{Order: []int{0, 1, 2, 2}}, ""},
		{core.Oracle{Order: []int{0, 1, 3, 2}, Ends: []bool{true}}, ""},
	} {
		if got, err := translator.TranslateWithOracle("Casa. Gato negro", c.oracle); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%v: got %q, %v; want %q", c.oracle, got, err, c.want)
		}
	}
}
