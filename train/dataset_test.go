package train

import (
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/train/corpus"
)

func spellOut(words []string, sentence []int32) string {
	var all []string
	for _, word := range sentence {
		all = append(all, words[word])
	}
	return strings.Join(all, " ")
}

func TestRareCompoundsAreSplitExceptInWordLists(t *testing.T) {
	common := corpus.Pair{Source: "die Arbeit, der Markt und der Marktplatz am Platz", Target: "a b c d"}
	rare := corpus.Pair{Source: "der Arbeitsmarkt-Platz am Arbeitsweg", Target: "a b c d"}
	d := tokenise([]corpus.Corpus{
		{Pairs: append(slices.Repeat([]corpus.Pair{common}, 4), rare)},
		{Pairs: []corpus.Pair{{Source: "Arbeitsplatz", Target: "job"}}},
	}, Options{From: "de", To: "en"})
	d.splitCompounds("de")
	for i, want := range map[int]string{
		0: "die arbeit , der markt und der marktplatz am platz", 4: "der arbeit markt platz am arbeitsweg", 5: "arbeitsplatz",
	} {
		if got := spellOut(d.SourceWords, d.Source[i]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFurtherTextReachesTheNGramsOnce(t *testing.T) {
	o := Options{
		From: "es", To: "en",
		Text: []corpus.Corpus{{Pairs: []corpus.Pair{{Target: "A dog"}, {Target: "A cat"}, {Target: "A cat"}}}},
		Dev:  []corpus.Corpus{{Pairs: []corpus.Pair{{Source: "gato", Target: "cat"}}}},
	}
	d := tokenise([]corpus.Corpus{{Pairs: []corpus.Pair{{Source: "Un perro", Target: "A dog"}}}}, o)
	d.addText(o)
	d.weigh(o)
	c := d.targetCorpus(nil)
	if len(d.Target) != 1 || len(c.Sentences) != 2 || spellOut(c.Words, c.Sentences[1]) != "a cat" {
		t.Fatalf("got %v over %v", c.Sentences, c.Words)
	}
	if c.Weights[1] <= c.Weights[0] {
		t.Errorf("the text that is like the tuning set does not count more: %v", c.Weights)
	}
}
