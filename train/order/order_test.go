package order

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/train/align"
)

// In this language a word in -oso changes places with the word in -ción before it.
func TestSwapsGeneraliseToNewWords(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var c align.Corpus
	for i := range 50 {
		c.SourceWords = append(c.SourceWords, fmt.Sprint(i, "ción"), fmt.Sprint(i, "oso"), fmt.Sprint(i, "ar"))
	}
	var links [][]align.Link
	for range 4000 {
		var sentence []int32
		var linked []align.Link
		for i := range uint16(6) {
			sentence, linked = append(sentence, r.Int32N(150)), append(linked, align.Link{Source: i, Target: i})
			if i > 0 && sentence[i-1]%3 == 0 && sentence[i]%3 == 1 {
				linked[i-1].Target, linked[i].Target = i, i-1
			}
		}
		c.Source, links = append(c.Source, sentence), append(links, linked)
	}
	network, err := order.Open(Learn(c, links, 1<<20, nil).Pack())
	if err != nil {
		t.Fatal(err)
	}

	var words []order.Word
	for _, word := range []string{"cantar", "canción", "hermoso", "famoso", "nación"} {
		words = append(words, order.WordOf(word))
	}
	var reading order.Reading
	var hidden order.Layer
	reading.Read(network, words)
	for mid := 1; mid < len(words); mid++ {
		if cut := reading.Cut(&hidden, mid); (cut < 0) != (mid == 2) {
			t.Errorf("the odds of a cut at %d are %f", mid, cut)
		}
		for from := range mid {
			for to := mid + 1; to <= len(words); to++ {
				if odds := reading.Swap(&hidden, from, mid, to); (odds > 0) != (from == 1 && to == 3) {
					t.Errorf("the odds of a swap at %d, %d, %d are %f", from, mid, to, odds)
				}
			}
		}
	}
}

func TestOnlyWholePhrasesSwap(t *testing.T) {
	// a b c d, in the target c a b d, with b unlinked.
	var e example
	e.reset(4, []align.Link{{Source: 0, Target: 1}, {Source: 2, Target: 0}, {Source: 3, Target: 3}})
	if e.swaps(0, 2, 3) || e.swaps(0, 1, 3) || e.isCut(1) || e.isCut(2) || !e.isCut(3) {
		t.Error("wrong with an unlinked word")
	}
	e.reset(4, []align.Link{{Source: 0, Target: 1}, {Source: 1, Target: 2}, {Source: 2, Target: 0}, {Source: 3, Target: 3}})
	if !e.swaps(0, 2, 3) || e.swaps(1, 2, 3) || e.swaps(0, 2, 4) {
		t.Error("wrong with all words linked")
	}
}
