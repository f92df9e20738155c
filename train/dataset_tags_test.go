package train

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/train/corpus"
)

func TestPartsOfACompoundShareItsTag(t *testing.T) {
	pairs := slices.Repeat([]corpus.Pair{{Source: "Der Garten hat ein Haus.", Target: "The garden has a house."}}, 20)
	pairs = append(pairs, corpus.Pair{Source: "Das Gartenhaus hat ein Haus. Der Garten auch.", Target: "The garden house has a house. So does the garden."})
	o := Options{From: "de", To: "en", MaxSize: 1e6}
	whole, split := tokenise([]corpus.Corpus{{Pairs: pairs}}, o), tokenise([]corpus.Corpus{{Pairs: pairs}}, o)
	split.splitCompounds(o.From)
	for _, data := range []*dataset{whole, split} {
		if _, err := data.tag(o); err != nil {
			t.Fatal(err)
		}
	}
	if want := slices.Insert(whole.tags[20], 1, whole.tags[20][1]); !slices.Equal(split.tags[20], want) {
		t.Errorf("got %v, want %v", split.tags[20], want)
	}
}
