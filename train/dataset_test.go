package train

import (
	"fmt"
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

func TestTheTestSetIsApartFromTrainingAndTuning(t *testing.T) {
	var c corpus.Corpus
	for i := range 3000 { // each source twice, with two translations
		c.Pairs = append(c.Pairs, corpus.Pair{Source: fmt.Sprintf("veo la casa n%d", i/2), Target: fmt.Sprintf("I see house n%d", i)})
	}
	e, err := NewExperiment([]corpus.Corpus{c}, Options{From: "es", To: "en", MaxSize: DefaultSize})
	if err != nil {
		t.Fatal(err)
	}
	dev, rest := e.data.holdOut()
	test, rest := rest.holdOutTest(Options{})
	used := map[string]bool{}
	for _, pair := range rest.raw {
		used[pair.Source] = true
	}
	for _, pair := range slices.Concat(dev, test) {
		if used[pair.Source] {
			t.Errorf("%q is used twice", pair.Source)
		}
		used[pair.Source] = true
	}
	if len(dev) != 150 || len(test) != 67 || len(used) != 1500 {
		t.Errorf("%d sources to tune on and %d to test on, of %d", len(dev), len(test), len(used))
	}
}
