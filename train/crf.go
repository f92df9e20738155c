package train

import (
	"maps"
	"strings"

	field "github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/tuples"
)

const (
	// The shares of the model's bytes that go to the field's weights, and at first to the rules.
	fieldShare     = 0.2
	fieldRuleShare = 0.5
	fieldRuleBytes = 11

	plainTranslations = 20 // for one source side

	// Where tuning starts.
	fieldWeight      = 0.4
	plainFieldWeight = 1
)

func checkCRF(_ *dataset, o Options) error {
	if err := o.CRF.Check(); err != nil {
		return err
	}
	return checkChain(nil, o)
}

// estimateCRF makes a conditional random field that chooses among the phrases of the unfolded corpus.
func estimateCRF(data *dataset, o Options) (*model, error) {
	unfoldings, extras, err := data.unfolded(o)
	if err != nil {
		return nil, err
	}
	c, options := data.extraction(o)
	c.Source, c.Links = tuples.Reorder(data.Source, data.links, unfoldings)
	options.MaxGaps, options.MaxRules = 0, int(fieldRuleShare*float64(o.MaxSize)/fieldRuleBytes)+1
	if o.CRF.Plain {
		options.MaxRules, options.Translations, options.Strict = 4*options.MaxRules, plainTranslations, false
	}
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	m, err := chainModel(rules, extras, data, o)
	if err != nil {
		return nil, err
	}
	pairs := &crf.Corpus{Corpus: data.Corpus, Tags: data.tags, Unfoldings: unfoldings}
	crf.AddDeletions(rules, pairs, text.Conserved)
	if o.CRF.Plain {
		crf.KeepMinimal(rules, pairs)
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

// weighField sets the weights that tuning starts from, and which of them move together.
func (m *model) weighField(o crf.Options) {
	bigram := field.Features[field.Bigram]
	weight := fieldWeight
	if o.Plain {
		weight, m.ties = plainFieldWeight, map[string]string{}
		for name := range hiero.Weights() {
			delete(m.Weights, name)
		}
		m.Weights["Glue"], m.Weights["WordPenalty"] = 0, -1.5
	} else {
		for name := range hiero.Weights() {
			m.Weights[name] /= 2
		}
		m.Weights[crf.NormaliserFeature], m.Weights[crf.DeletionFeature] = -0.1, -0.5
	}
	if !o.UsesLM() {
		m.Weights["WordPenalty"] = -0.3
	}
	maps.DeleteFunc(m.Weights, func(name string, _ float64) bool {
		return strings.HasPrefix(name, classModel) && (o.Plain || !o.UsesLM()) || strings.HasPrefix(name, languageModel) && !o.UsesLM()
	})
	for _, name := range field.Features {
		if m.Weights[name] = weight; o.Plain && name != bigram {
			m.ties[name] = bigram
		}
	}
}
