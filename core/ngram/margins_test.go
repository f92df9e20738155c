package ngram_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/ngram"
)

func TestEveryBracketingGivesTheSameScoreAndMargins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 70 {
		table := toy.NGrams(r, 3, 1+round%7)
		model := toy.Open(table)
		memo := ngram.NewMemo(model)
		var build func(words []int32, join func(a, b ngram.Margins) (ngram.Margins, float64)) (ngram.Margins, float64)
		build = func(words []int32, join func(a, b ngram.Margins) (ngram.Margins, float64)) (ngram.Margins, float64) {
			if len(words) == 0 {
				return ngram.Margins{}, 0
			}
			if len(words) == 1 && r.IntN(2) == 0 {
				return model.Word(words[0])
			}
			cut := r.IntN(len(words) + 1)
			a, left := build(words[:cut], join)
			b, right := build(words[cut:], join)
			joined, gain := join(a, b)
			return joined, left + right + gain
		}
		for range 200 {
			var words []int32
			if r.IntN(2) == 0 {
				words = append(words, ngram.Begin)
			}
			for range r.IntN(10) {
				words = append(words, []int32{ngram.Unknown, 3, 3, 4, 4, 5}[r.IntN(6)])
			}
			margins, score := build(words, model.Join)
			remembered, rememberedScore := build(words, memo.Join)
			_, settled := model.Join(ngram.Edge, margins)
			if want := toy.Score(table, words); math.Abs(score+settled-want) > 1e-4 || math.Abs(score-rememberedScore) > 1e-4 {
				t.Fatalf("order %d, %v: scores %f and %f, want %f", model.Order(), words, score+settled, rememberedScore+settled, want)
			}
			if margins != remembered {
				t.Fatalf("order %d, %v: margins %v and %v", model.Order(), words, margins, remembered)
			}
		}
	}
}

func TestQuantisingMovesEachNumberByHalfAStep(t *testing.T) {
	const step = 0.125
	table := toy.NGrams(rand.New(rand.NewPCG(2, 2)), 20, 2)
	data, err := ngram.Pack(table, nil, step)
	if err != nil {
		t.Fatal(err)
	}
	model, err := ngram.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	for word := toy.FirstWord; word < model.Words(); word++ {
		got, want := model.Sentence([]int32{word}), toy.Score(table, []int32{ngram.Begin, word, ngram.End})
		if math.Abs(got-want) > 4*step/2 || math.Mod(got, step) != 0 {
			t.Errorf("word %d scores %f, want about %f on the grid", word, got, want)
		}
	}
}
