package lm_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/train/lm"
)

func randomModel(seed uint64, words string) *ngram.Table {
	random, corpus := rand.New(rand.NewPCG(seed, 0)), lm.Corpus{Words: strings.Fields(words)}
	for range 30 {
		sentence := make([]int32, 1+random.IntN(5))
		for i := range sentence {
			sentence[i] = random.Int32N(int32(len(corpus.Words)))
		}
		corpus.Sentences = append(corpus.Sentences, sentence)
	}
	return lm.Count(corpus, 3).Table()
}

// backedOff is the probability of the last word, by the definition.
func backedOff(t *ngram.Table, words ...string) float64 {
	find := func(words []string) (prob, backoff float64, listed bool) {
		listing := &t.Orders[len(words)-1]
		for i := range listing.Len() {
			if slices.EqualFunc(listing.Gram(i), words, func(id int32, word string) bool { return t.Words[id] == word }) {
				return math.Pow(10, float64(listing.Probs[i])), math.Pow(10, float64(listing.Backoffs[i])), true
			}
		}
		return 0, 1, false
	}
	if prob, _, listed := find(words); listed || len(words) == 1 {
		return prob
	}
	_, backoff, _ := find(words[:len(words)-1])
	return backoff * backedOff(t, words[1:]...)
}

func TestMix(t *testing.T) {
	const share = 0.3
	first, second := randomModel(1, "a b c d e"), randomModel(2, "d e f g")
	mixed := lm.Mix(first, second, share)
	predicted := slices.DeleteFunc(slices.Clone(mixed.Words), func(word string) bool { return word == "<s>" })
	for _, context := range [][]string{{"<s>"}, {"<s>", "d"}, {"a"}, {"g"}, {"d", "e"}, {"a", "f"}, {"f", "d"}} {
		total := 0.0
		for _, word := range predicted {
			total += backedOff(mixed, append(context, word)...)
		}
		if math.Abs(total-1) > 1e-4 {
			t.Errorf("after %v the probabilities sum to %v", context, total)
		}
	}
	a, b := (1-share)*backedOff(first, "d"), share*backedOff(second, "d")
	want := (a*backedOff(first, "d", "e") + b*backedOff(second, "d", "e")) / (a + b)
	if got := backedOff(mixed, "d", "e"); math.Abs(got-want) > 1e-5 {
		t.Errorf("after a word of both: got %v, want %v", got, want)
	}
	if got, want := backedOff(mixed, "a", "b"), backedOff(first, "a", "b"); math.Abs(got-want) > 1e-5 {
		t.Errorf("after a word of the first alone: got %v, want %v", got, want)
	}
}
