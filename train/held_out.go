package train

import (
	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/metrics"
)

// mostTested is the largest corpus, in pairs, that is tested: a test means learning twice.
const mostTested = 50_000

// A Test is how the tuned model translated pairs that it was neither trained nor tuned on.
// The finished model has learnt from those too.
type Test struct {
	Pairs        []corpus.Pair
	Translations []string
	BLEU         float64
}

// holdOutTest sets up to a twentieth of the pairs aside, and aligns the rest without them.
func (d *dataset) holdOutTest(o Options) (test []devPair, rest *dataset) {
	if test, rest = d.setAside(20, 10, 500); len(test) > 0 {
		rest.links = align.Align(rest.Corpus, align.Options{}, o.Progress)
	}
	return test, rest
}

func (m *model) test(pairs []devPair) (t Test, err error) {
	if len(pairs) == 0 {
		return t, nil
	}
	small := m.Model
	small.Grammar = matching(m.Grammar, m.From, pairs, m.Extras[tuple.RulesBlob] != nil)
	translator, err := open(small)
	if err != nil {
		return t, err
	}
	var references []string
	for _, pair := range pairs {
		translation, err := translator.Translate(pair.Source, core.Options{})
		if err != nil {
			return t, err
		}
		t.Pairs, t.Translations, references = append(t.Pairs, pair.Pair), append(t.Translations, translation), append(references, pair.Target)
	}
	t.BLEU = metrics.CorpusStats(t.Translations, references, Tokeniser(m.To)).BLEU()
	return t, nil
}
