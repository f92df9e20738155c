package main

import (
	"fmt"
	"io"

	"github.com/treeling-mt/treeling/train"
)

// report tells what was skipped, how the model scores, and where it is.
func report(log io.Writer, result *train.Result, o train.Options, out string) {
	for _, dev := range o.Dev {
		result.Skipped = append(result.Skipped, dev.Skipped...)
	}
	for _, skip := range result.Skipped {
		fmt.Fprintln(log, skip)
	}
	if r := result.CRF; r != nil {
		fmt.Fprintf(log, "the CRF has %d weights; %d references could not be reached, and it learnt from all but %d of %d source words\n", r.Weights, r.Unreachable, r.LeftOut, r.Words)
	}
	if result.TunedOn > 0 {
		fmt.Fprintf(log, "tuned on %d pairs, to BLEU %.1f\n", result.TunedOn, result.BLEU)
	} else {
		fmt.Fprintln(log, "not tuned: there are too few sentences to hold some out, and no --dev")
	}
	if o.Best {
		fmt.Fprintf(log, "the quality best reaches BLEU %.1f on them\n", result.BestBLEU)
	}
	if n := len(result.Test.Pairs); n > 0 {
		fmt.Fprintf(log, "BLEU %.1f on %d pairs that were held out from training and tuning, and learnt afterwards\n", result.Test.BLEU, n)
	}
	if result.Remembered > 0 {
		fmt.Fprintf(log, "its translation memory holds %d whole translations\n", result.Remembered)
	}
	fmt.Fprintf(log, "wrote %s: %d rules and %d n-grams from %d pairs, %d bytes gzipped\n", out, result.Rules, result.NGrams, result.Pairs, result.Size)
	fmt.Fprintln(log, "a model that you publish reveals phrases of the text that it was trained on")
}
