// Package tune finds the feature weights that give a decoder its best BLEU on a
// development set, by batch MIRA (Cherry and Foster 2012).
package tune

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/train/metrics"
	"github.com/treeling-mt/treeling/train/progress"
)

// A Candidate is one translation of a sentence, with a value for each feature.
type Candidate struct {
	Text     string
	Features []float64
}

// A Problem is a decoder and the sentences to tune it on.
type Problem struct {
	Features []string
	Start    []float64 // a weight for each feature
	// Anchor names the feature that keeps its weight. Only ratios of weights
	// decide the best translation, but a beam's thresholds are absolute.
	Anchor     string
	References []string
	Tokenise   metrics.Tokeniser // for BLEU; nil for metrics.Tokenise13a
	// Sets may say which development set each sentence is from. BLEU is then the
	// geometric mean of the sets' scores, so that long sentences do not drown short
	// ones, nor easy sets hard ones, and each set has its own brevity penalty.
	Sets []int
	// Decoder returns the function that lists a sentence's candidates under the
	// given weights, best first. That function is called from many goroutines.
	Decoder func(weights []float64) (func(sentence int) []Candidate, error)
}

// Options may be left zero.
type Options struct {
	Iterations int // the most times that the sentences are decoded; 10 by default
	Seed       uint64
}

// A Result holds the weights whose decoded translations were best.
type Result struct {
	Weights []float64
	BLEU    float64
	History []float64 // the BLEU of each iteration, from that of the starting weights
}

const (
	defaultIterations = 10
	// Tuning ends once patience iterations in a row have each gained less than minGain BLEU.
	patience = 3
	minGain  = 0.05
)

// Run decodes and optimises in turn. The result depends on the seed, but not on the number of cores.
func Run(p Problem, o Options, report progress.Reporter) (Result, error) {
	anchor := slices.Index(p.Features, p.Anchor)
	if err := p.check(anchor); err != nil {
		return Result{}, err
	}
	if o.Iterations <= 0 {
		o.Iterations = defaultIterations
	}
	pool := newPool(p)
	random := rand.New(rand.NewPCG(o.Seed, 0))
	weights := slices.Clone(p.Start)
	var best Result
	for iteration, idle := 1, 0; ; iteration++ {
		decode, err := p.Decoder(weights)
		if err != nil {
			return Result{}, err
		}
		step := fmt.Sprintf("tuning, round %d", iteration)
		if iteration > 1 {
			step += fmt.Sprintf(" (BLEU %.1f)", best.BLEU)
		}
		bleu, grew, err := pool.collect(decode, report.Begin(step, len(p.References)))
		if err != nil {
			return Result{}, err
		}
		if idle++; iteration == 1 || bleu >= best.BLEU+minGain {
			idle = 0
		}
		if iteration == 1 || bleu > best.BLEU {
			best.Weights, best.BLEU = weights, bleu
		}
		best.History = append(best.History, bleu)
		if iteration == o.Iterations || idle == patience || idle > 0 && !grew {
			return best, nil
		}
		weights = pool.optimise(best.Weights, anchor, random)
	}
}

func (p *Problem) check(anchor int) error {
	switch {
	case len(p.References) == 0:
		return errors.New("no sentences to tune on")
	case len(p.Start) != len(p.Features):
		return fmt.Errorf("%d starting weights for %d features", len(p.Start), len(p.Features))
	case p.Sets != nil && len(p.Sets) != len(p.References):
		return fmt.Errorf("sets for %d of %d sentences", len(p.Sets), len(p.References))
	case anchor < 0 || p.Start[anchor] == 0:
		return fmt.Errorf("the anchor %q is not a feature with a starting weight", p.Anchor)
	}
	return nil
}
