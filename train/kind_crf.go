package train

import (
	"maps"
	"math"
	"strings"

	field "github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/tuples"
)

const (
	// The shares of the model's bytes that go to the field's weights, and at first to the rules.
	fieldShare     = 0.2
	fieldRuleShare = 0.5
	fieldRuleBytes = 9

	plainTranslations = 20 // for one source side
)

func checkCRF(_ *dataset, o Options) error {
	if err := o.CRF.Check(); err != nil {
		return err
	}
	return checkChain(o)
}

// estimateCRF makes a conditional random field that chooses among the phrases of the unfolded corpus.
func estimateCRF(data *dataset, o Options) (*model, error) {
	unfoldings, extras, err := data.unfolded(o)
	if err != nil {
		return nil, err
	}
	pairs := &crf.Corpus{Corpus: data.Corpus, Tags: data.tags, Unfoldings: unfoldings, Weights: data.weights}
	rules, err := fieldRules(data, pairs, o)
	if err != nil {
		return nil, err
	}
	m, err := chainModel(rules, extras, data, o)
	if err != nil {
		return nil, err
	}
	if o.CRF.Plain {
		m.classes = nil
	}
	learnt := crf.Learn(rules, pairs, o.CRF, int(fieldShare*float64(o.MaxSize)), o.Progress)
	m.NGrams = []pack.NGram{{}, {Feature: field.Features[field.Bigram], Table: learnt.Bigrams, Stream: 1}}
	m.Extras[field.BlobName], m.features, m.field = learnt.Blob, learnt.Weights, &learnt.Report
	m.weighField(o.CRF)
	if err := m.fit(data, o); err != nil {
		return nil, err
	}
	if !o.CRF.UsesLM() {
		m.NGrams, m.anchor = m.NGrams[1:2], field.Features[field.Bigram]
	}
	return m, nil
}

// fieldRules returns the rules that a field chooses among: those of a tuple model or, if it is plain, just the minimal tuples.
func fieldRules(data *dataset, pairs *crf.Corpus, o Options) (*grammar.Table, error) {
	limit := int(fieldRuleShare*float64(o.MaxSize)/fieldRuleBytes) + 1
	if !o.CRF.Plain {
		return data.chainRules(pairs.Unfoldings, limit, o)
	}
	c, options := data.extraction(o)
	c.Source, c.Links = tuples.Reorder(data.Source, data.links, pairs.Unfoldings)
	options.MaxGaps, options.MaxRules, options.Translations = 0, math.MaxInt, plainTranslations
	options.Deletions, options.Strict = options.Strict, false
	rules, err := hiero.Extract(c, options, o.Progress)
	if err == nil {
		crf.KeepMinimal(rules, pairs)
		rules.Rules = rules.Rules[:min(limit, len(rules.Rules))]
	}
	return rules, err
}

// weighField sets the weights that tuning starts from, and which of them move together.
func (m *model) weighField(o crf.Options) {
	bigram := field.Features[field.Bigram]
	weights := [...]float64{
		field.Context: 0.55, field.Affix: 0.6, field.Segmentation: 0.3, field.Order: 0.35, field.Translation: 0.25, field.Bigram: 0.1,
	}
	m.Weights["ReorderOdds"], m.Weights["ReorderCount"] = 1.2, 0.3
	if o.Plain {
		m.ties = map[string]string{}
		for name := range hiero.Weights() {
			delete(m.Weights, name)
		}
		m.Weights["Glue"], m.Weights["WordPenalty"] = 0, -1.5
	} else {
		for name := range hiero.Weights() {
			m.Weights[name] /= 2
		}
		maps.Copy(m.Weights, map[string]float64{
			crf.NormaliserFeature: -0.2, crf.UnseenFeature: 0, "PhraseForward": 0.1, "PhraseBackward": 0.4, "Rarity": -0.9,
		})
	}
	if !o.UsesLM() {
		m.Weights["WordPenalty"] = -0.3
	}
	maps.DeleteFunc(m.Weights, func(name string, _ float64) bool {
		return strings.HasPrefix(name, classModel) && (o.Plain || !o.UsesLM()) || strings.HasPrefix(name, languageModel) && !o.UsesLM()
	})
	for family, name := range field.Features {
		if m.Weights[name] = weights[family]; o.Plain {
			m.Weights[name], m.ties[name] = 1, bigram
		}
	}
	delete(m.ties, bigram)
}
