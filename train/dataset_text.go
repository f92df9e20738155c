package train

import (
	"slices"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/internal/mixture"
	"github.com/treeling-mt/treeling/train/lm"
)

// addText adds sentences of the target language that have no translation. Only the n-gram
// models learn from them. A sentence that the dataset has already is left out.
func (d *dataset) addText(o Options) {
	seen := map[string]bool{}
	for i := 0; i < len(d.raw) && len(o.Text) > 0; i++ {
		seen[d.raw[i].Target] = true
	}
	var pairs []corpus.Pair
	for i, c := range sorted(o.Text) {
		for _, pair := range c.Pairs {
			if !seen[pair.Target] {
				seen[pair.Target] = true
				pairs, d.textOrigins = append(pairs, pair), append(d.textOrigins, d.origins[len(d.origins)-1]+1+i)
			}
		}
	}
	if len(pairs) == 0 {
		return
	}
	tokenizer := text.NewTokenizer(o.To)
	advance := o.Progress.Begin("tokenising further text", len(pairs))
	d.TargetWords, d.text = number(d.TargetWords, pairs, advance, func(words [][]byte, p corpus.Pair) [][]byte {
		return tokenizer.TargetWords(words, p.Target, d.caser)
	})
}

// allTargets is all the text of the target language.
func (d *dataset) allTargets() mixture.Text {
	return mixture.Text{Words: d.TargetWords, Sentences: slices.Concat(d.Target, d.text), Origins: slices.Concat(d.origins, d.textOrigins)}
}

// targetCorpus is the text that the n-gram models learn from, with the words that they keep.
func (d *dataset) targetCorpus(keep func(word string) bool) lm.Corpus {
	return lm.Corpus{Words: d.TargetWords, Sentences: d.allTargets().Sentences, Weights: d.targetWeights, Keep: keep}
}
