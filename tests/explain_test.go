package tests

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/pack"
)

func TestOptionalBlobsAreReadForTheFirstExplanation(t *testing.T) {
	model := pack.Model{From: "es", To: "en", Grammar: must(files.Parse("../core/testdata/es-en.grammar", scfg.Read)), Weights: map[string]float64{"Good": 1, "PassThrough": -1}}
	blobs := must(pack.Blobs(model, pack.Options{Features: true}))
	var asked []string
	native, hosted := both(t, func(name string) ([]byte, error) {
		if asked = append(asked, name); blobs[name] == nil {
			return nil, fs.ErrNotExist
		}
		return blobs[name], nil
	})
	const text = "La casa es grande. Tengo libros."
	options := core.Options{Glossary: must(glossary.Read("es", "en", "libros,tomes"))}
	want := string(must(native.AppendExplanation(nil, text, 5, options)))
	if !strings.Contains(want, "tomes") || strings.Contains(want, `"Rules"`) {
		t.Fatalf("no term, or folded features, in %s", want)
	}
	asked = nil
	must(hosted.Translate(text, options))
	for range 2 {
		if diff := cmp.Diff(want, string(must(hosted.AppendExplanation(nil, text, 5, options)))); diff != "" {
			t.Error(diff)
		}
	}
	if !slices.Equal(asked, []string{decoder.FeaturesBlob, core.TreesBlob}) {
		t.Errorf("read %v", asked)
	}
}
