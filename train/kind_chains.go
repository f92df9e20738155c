package train

import (
	"errors"
	"maps"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/tuples"
	"github.com/treeling-mt/treeling/train/unfold"
)

// An unfoldedCorpus is what the kinds that translate by chains of tuples all start from.
type unfoldedCorpus struct {
	pairs  []unfold.Unfolding
	extras map[string][]byte // the tagger and the reordering rules
}

func checkChain(o Options) error {
	if o.InvertedGlue {
		return errors.New("--kind " + string(o.Kind) + " takes no --inverted-glue: its reordering rules alone change the order of words")
	}
	return nil
}

// unfolded tags and unfolds the pairs, once, and returns them with the blobs that reorder a sentence.
func (d *dataset) unfolded(o Options) ([]unfold.Unfolding, map[string][]byte, error) {
	if d.unfolding == nil {
		tagger, err := d.tag(o)
		if err != nil {
			return nil, nil, err
		}
		defer o.Progress.Begin("learning reorderings", 1)(1)
		pairs := unfold.Corpus(d.Corpus, d.links)
		d.unfolding = &unfoldedCorpus{pairs, map[string][]byte{tag.BlobName: tagger, tuple.RulesBlob: unfold.Rules(d.Corpus, d.tags, pairs)}}
	}
	return d.unfolding.pairs, d.unfolding.extras, nil
}

// chainRules returns at most so many phrases, of the unfolded pairs and of the pairs as written.
func (d *dataset) chainRules(unfoldings []unfold.Unfolding, limit int, o Options) (*grammar.Table, error) {
	c, options := d.extraction(o)
	options.MaxGaps, options.MaxRules = 0, limit
	options.Deletions = options.Strict // a small corpus cannot tell its function words
	// A phrase that reorders its own words serves where no reordering rule applies.
	asWritten, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	c.Source, c.Links = tuples.Reorder(d.Source, d.links, unfoldings)
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	tuples.Merge(rules, asWritten, options.MaxRules)
	return rules, nil
}

// chainModel is generalise for rules without gaps, which read the reorderings that extras make.
func chainModel(rules *grammar.Table, extras map[string][]byte, data *dataset, o Options) (*model, error) {
	m, err := withGuesses(rules, o)
	if err != nil {
		return nil, err
	}
	maps.Copy(m.Extras, extras)
	maps.Copy(m.Weights, core.ReorderWeights())
	if hasContext(data, o) {
		m.learnClasses(data)
	}
	return m, nil
}
