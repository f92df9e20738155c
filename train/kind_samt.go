package train

import (
	"fmt"
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/hiero"
)

const (
	samtLabels     = 100
	samtLabellings = 1 // of one rule; more take room from other rules, and scored lower

	// forgetLabel is the feature of the rules that make a piece of a labelled phrase.
	forgetLabel = "ForgetLabel"
)

func checkSAMT(data *dataset, o Options) error {
	if !slices.ContainsFunc(data.trees, func(t corpus.Trees) bool { return t.Target != nil }) {
		return fmt.Errorf("--kind samt needs parse trees of the target language, in files named like x.%s.conllu, with its HEAD column, or x.%[1]s.penn", o.To)
	}
	return nil
}

// estimateSAMT labels the rules from the target trees. One with gaps also stays as it is in Hiero,
// where anything fills them: labels are preferred as far as tuning finds them useful, and never stop a translation.
func estimateSAMT(data *dataset, o Options) (*model, error) {
	c, options := data.extraction(o)
	c.Spans = data.targetSpans(o.To)
	options.MaxLabels, options.Labellings, options.PlainRules = samtLabels, samtLabellings, true
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	m, err := generalise(rules, data, o)
	if err != nil {
		return nil, err
	}
	// With these, glue, swaps and plain gaps take any phrase. They go first, where no cut for size reaches them.
	rules.Rules = append(hiero.UnlabellingRules(len(rules.Labels), len(rules.Features)), rules.Rules...)
	rules.Features = append(rules.Features, forgetLabel)
	maps.Copy(m.Weights, hiero.LabelWeights())
	return m, m.fit(data, o)
}
