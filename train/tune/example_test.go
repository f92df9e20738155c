package tune_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/train/tune"
)

// The starting weights prefer the short translation. Tuning learns that length is worth its cost.
func ExampleRun() {
	candidates := []tune.Candidate{
		{Text: "the cat sat on", Features: []float64{-4, 4}},
		{Text: "the cat sat on the mat", Features: []float64{-5, 6}},
	}
	result, err := tune.Run(tune.Problem{
		Features: []string{"LanguageModel", "Words"}, Start: []float64{1, 0.4}, Anchor: "LanguageModel",
		References: []string{"the cat sat on the mat"},
		Decoder: func(weights []float64) (func(int) []tune.Candidate, error) {
			ranked := candidates
			if 2*weights[1] > weights[0] {
				ranked = []tune.Candidate{candidates[1], candidates[0]}
			}
			return func(int) []tune.Candidate { return ranked }, nil
		},
	}, tune.Options{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f to %.0f BLEU", result.History[0], result.BLEU)
	// Output: 61 to 100 BLEU
}
