package train

import (
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/hiero"
)

// A small corpus yields several rules a word, of which all but the worthiest only cost time and bytes.
const (
	rulesPerWord   = 3
	leastRuleLimit = 50_000
)

func estimateHiero(data *dataset, o Options) (*model, error) {
	c, options := data.extraction(o)
	options.MaxRules = min(options.MaxRules, max(leastRuleLimit, rulesPerWord*length(data.Source)))
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	m, err := generalise(rules, data, o)
	if err != nil {
		return nil, err
	}
	return m, m.fit(data, o)
}

// extraction returns what hierarchical rules are taken from, and their restrictions.
func (d *dataset) extraction(o Options) (hiero.Corpus, hiero.Options) {
	options := hiero.DefaultOptions(length(d.Source))
	options.MaxRules = int(o.MaxSize / leastRuleBytes)
	return hiero.Corpus{
		Corpus: d.Corpus, Links: d.links, Weights: d.weights, Origins: d.origins, Conserved: text.Conserved, Encloses: text.Encloses,
	}, options
}
