package tests

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func TestSAMTWithInvertedGlueCoversAnySentenceOnBothEngines(t *testing.T) {
	t.Parallel()
	corpora := must(corpus.ReadWithTrees([]string{shared.Path(t, "data/trees/tatoeba-de-en/dev.de.conllu.gz")}, "de", "en"))
	dev := []corpus.Corpus{{Pairs: corpora[0].Pairs[:20]}}
	model := must(train.Train(corpora, train.Options{Kind: "samt", InvertedGlue: true, From: "de", To: "en", Dev: dev, MaxSize: 3e5}))
	read := func(name string) ([]byte, error) {
		if data, ok := model.Blobs[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
	if packed := must(decoder.Open(read)); !slices.Contains(packed.Grammar.Labels, "NP") || !slices.Contains(packed.Features, decoder.InvertedGlue) {
		t.Fatalf("the labels are %v, and the features %v", packed.Grammar.Labels, packed.Features)
	}
	native, hosted := both(t, read)
	// News is far from what it was trained on: most words are unknown.
	lines := shared.Lines(t, "data/de-en/dev/flores.de.gz")[:60]
	for i, got := range must(hosted.TranslateAll(lines, core.Options{})) {
		if want := must(native.Translate(lines[i], core.Options{})); got != want || got == lines[i] {
			t.Fatalf("line %d:\n   from %s\n wazero %s\n native %s", i+1, lines[i], got, want)
		}
	}
	if got := must(hosted.Translate("Ich habe Xqzzy gesehen.", core.Options{})); !strings.Contains(got, "Xqzzy") {
		t.Errorf("the unknown word is lost: %q", got)
	}
}
