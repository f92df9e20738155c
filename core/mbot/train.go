package mbot

import "github.com/treeling-mt/treeling/core/irtg"

// Training says how Train runs.
type Training struct {
	Steps     int     // the most steps of EM
	Threshold float64 // a step that raises the log-likelihood by no more than this is the last
	Uniform   bool    // start from equal weights, not from the grammar's
	// Report, if set, is given the natural logarithm of the likelihood at the start, as step 0, and after each step.
	Report func(step int, logLikelihood float64)
}

// Train returns the grammar with weights that fit pairs of trees, by inside-outside EM over their derivation
// forests. The weights of each state's rules add up to 1. It leaves out, and returns, pairs without a derivation.
func (g *Grammar) Train(pairs []Pair, o Training) (trained *Grammar, skipped []Pair, err error) {
	trainer := irtg.NewTrainer(g.IRTG(), o.Uniform)
	for _, pair := range pairs {
		known := Known{InputTrees: Trees(pair.Input...), OutputTrees: Trees(pair.Output...)}
		if left, err := trainer.Add([]irtg.Instance{{Values: known, Line: pair.Line}}); err != nil {
			return nil, nil, err
		} else if len(left) > 0 {
			skipped = append(skipped, pair)
		}
	}
	if o.Report == nil {
		o.Report = func(int, float64) {}
	}
	if err := trainer.Train(o.Steps, o.Threshold, o.Report); err != nil {
		return nil, skipped, err
	}
	trained = g.clone()
	for i, rule := range trainer.Grammar.Rules {
		trained.Rules[i].Weight = rule.Weight
	}
	return trained, skipped, nil
}
