package train

import (
	"cmp"
	"errors"
	"maps"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/tuples"
)

const (
	tupleModel        = "TupleModel"
	defaultTupleOrder = 3

	// Bytes gain more as rules than as n-grams of tuples, so those get what the rules leave, or this share.
	leastTupleShare = 0.03
	tupleRuleBytes  = 9
)

func checkTuple(_ *dataset, o Options) error {
	if order := cmp.Or(o.TupleOrder, defaultTupleOrder); order != 2 && order != 3 {
		return errors.New("--tuple-order is 2 or 3")
	}
	return checkChain(o)
}

// estimateTuple makes the n-gram system. Its rules are the phrases of the unfolded corpus, which are
// tuples and short runs of them, so they are counted, guarded and ranked as Hiero's are.
func estimateTuple(data *dataset, o Options) (*model, error) {
	unfoldings, extras, err := data.unfolded(o)
	if err != nil {
		return nil, err
	}
	budget := grammarShare * float64(o.MaxSize)
	rules, err := data.chainRules(unfoldings, int(budget/tupleRuleBytes)+1, o)
	if err != nil {
		return nil, err
	}
	m, err := chainModel(rules, extras, data, o)
	if err != nil {
		return nil, err
	}
	done := o.Progress.Begin("counting tuples", 1)
	source, _ := tuples.Reorder(data.Source, data.links, unfoldings)
	left := max(leastTupleShare*float64(o.MaxSize), budget-float64(tupleRuleBytes*len(rules.Rules)))
	learnt := tuples.Learn(rules, tuples.Corpus{Source: source, Target: data.Target, Unfoldings: unfoldings, Weights: data.weights},
		cmp.Or(o.TupleOrder, defaultTupleOrder), int(left/ngramBytes))
	done(1)
	m.NGrams = []pack.NGram{{}, {Feature: tupleModel, Table: learnt.NGrams, Stream: 1}}
	m.Extras[decoder.OrientationBlob] = learnt.Orientations
	maps.Copy(m.Weights, tuples.Weights())
	// The tuple model does part of the work of the rules' own probabilities. These are near where tuning ends.
	maps.Copy(m.Weights, map[string]float64{
		tupleModel: 0.2, tupleModel + decoder.UnknownSuffix: -0.45, "PhraseForward": 0.3, "Rarity": -1.2, "Bound": -0.35,
		"ReorderOdds": 1.6, "ReorderCount": 0.5, "Distortion": 0.1,
	})
	for _, listing := range learnt.NGrams.Orders {
		m.features += listing.Len()
	}
	return m, m.fit(data, o)
}
