package classes

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestPartsOfSpeechAreFound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var words []string
	for i := range 60 {
		words = append(words, fmt.Sprint("w", i))
	}
	// Word i is of part i % 3, and every sentence goes through the parts in turn.
	var sentences [][]int32
	for range 2000 {
		sentences = append(sentences, []int32{3 * r.Int32N(20), 1 + 3*r.Int32N(20), 2 + 3*r.Int32N(20)})
	}
	classes := Induce(words, sentences, 3)
	for i, a := range classes {
		for j, b := range classes {
			if (a == b) != (i%3 == j%3) {
				t.Fatalf("words %d and %d have the classes %d and %d", i, j, a, b)
			}
		}
	}
}
