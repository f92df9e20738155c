package train

import (
	"errors"
	"maps"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/unfold"
)

// An unfoldedCorpus is what the kinds that translate by chains of tuples all start from.
type unfoldedCorpus struct {
	pairs  []unfold.Unfolding
	extras map[string][]byte // the tagger and the reordering rules
}

func checkChain(_ *dataset, o Options) error {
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
