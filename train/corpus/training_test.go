package corpus_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func mustTrain(t *testing.T, c corpus.Corpus, from, to string) map[string][]byte {
	t.Helper()
	result, err := train.Hiero([]corpus.Corpus{c}, train.Options{From: from, To: to, MaxSize: 4e6})
	if err != nil {
		t.Fatal(err)
	}
	return result.Blobs
}

func TestEveryFormGivesTheSameModel(t *testing.T) {
	text, err := read(t, map[string]string{
		"x.es": "El niño come.\nSin par\nEl gato, dice, \"come\".\nEl gato duerme.\n",
		"x.en": "The child eats.\n\nThe cat, he says, \"eats\".\nThe cat sleeps.\n",
	}, "x.es")
	if err != nil {
		t.Fatal(err)
	}
	want := mustTrain(t, text[0], "es", "en")
	for name, data := range forms(text[0].Pairs) {
		c, err := corpus.Parse(strings.NewReader(data), name, "es", "en")
		if err != nil || !maps.EqualFunc(mustTrain(t, c, "es", "en"), want, bytes.Equal) {
			t.Errorf("%s gives another model: %v", name, err)
		}
	}
}

func TestSmallCorporaAndLanguagesWithoutSpaces(t *testing.T) {
	for _, test := range []struct {
		file, from, to string
		pairs, bytes   int
		source, want   string
	}{
		{"multi30k/train.de.gz", "de", "en", 200, 120, "Ein Mann und eine Frau spielen.", "A man and a woman"},
		{"ja-en/train/tatoeba.ja.gz", "ja", "en", 600, 55, "彼は私の先生です。", "my"},
		{"ja-en/train/tatoeba.ja.gz", "en", "ja", 600, 55, "He is my friend.", "彼"},
	} {
		corpora, err := corpus.Read([]string{shared.Path(t, "data/"+test.file)}, test.from, test.to)
		if err != nil {
			t.Fatal(err)
		}
		short := slices.DeleteFunc(corpora[0].Pairs, func(p corpus.Pair) bool { return len(p.Source)+len(p.Target) > test.bytes })
		var sample corpus.Corpus
		for chunk := range slices.Chunk(short, len(short)/test.pairs) {
			sample.Pairs = append(sample.Pairs, chunk[0])
		}
		sample.Pairs = sample.Pairs[:test.pairs]
		blobs := mustTrain(t, sample, test.from, test.to)
		translator, err := core.Open(folder.InMemory(blobs))
		if err != nil {
			t.Fatal(err)
		}
		got, err := translator.Translate(test.source, core.Options{})
		if err != nil || !strings.Contains(got, test.want) || test.to == "ja" && (strings.Contains(got, " ") || !strings.HasSuffix(got, "。")) {
			t.Errorf("%s became %q, %v", test.source, got, err)
		}
	}
}
