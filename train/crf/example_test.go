package crf_test

import (
	"fmt"
	"math"

	"github.com/treeling-mt/treeling/train/crf"
)

// Of the two ways across two words, the reference's has a quarter of the weight.
func ExampleTrellis_Loss() {
	trellis := crf.Trellis{Arcs: []crf.Arc{
		{From: 0, To: 1, Label: 3, Reference: true},
		{From: 0, To: 2, Label: 4, Score: math.Log(3)},
		{From: 1, To: 2, Label: 5, Reference: true},
	}}
	fmt.Printf("probability %.2f, gradients", math.Exp(-trellis.Loss(crf.NewBigrams(nil))))
	for _, arc := range trellis.Arcs {
		fmt.Printf(" %.2f", arc.Gradient)
	}
	// Output: probability 0.25, gradients -0.75 0.75 -0.75
}
