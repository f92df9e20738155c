package decoder

import (
	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
)

// Features returns the feature values of the last translation, by Weights. It reuses dst.
func (d *Decoder) Features(dst []float64) []float64 {
	m := d.model
	values := append(dst[:0], make([]float64, len(m.Features))...)
	values[wordPenalty] = perWord * float64(len(d.translation.Words))
	addFeatures(values, d.lattice.EachWord, len(d.translation.Words))
	for _, step := range d.derivation {
		edge, rule := d.origin(step.Edge)
		d.addRule(values, edge, rule)
	}
	for i := range m.NGrams {
		d.addNGrams(values, i)
	}
	if m.ruleFeatures == nil {
		rest := d.translation.Score
		if d.rescorer != nil {
			rest = d.rescorer.without
		}
		for i, value := range values {
			rest -= float64(m.Weights[i] * value)
		}
		values[len(values)-1] = rest
	}
	if d.rescorer != nil {
		values = append(values, d.rescorer.values[:]...)
	}
	return values
}

func (d *Decoder) addRule(values []float64, edge, rule int32) {
	kind := d.chart.Kind(rule)
	if feature, ok := d.model.kindFeature(kind); ok {
		values[feature]++
	}
	if kind == chart.Listed && d.model.ruleFeatures != nil {
		d.model.ruleFeatures.AddTo(values, rule)
	}
	d.chart.AddPlaced(values, edge, rule)
	d.chart.Features(edge, func(features []lattice.Feature) { addFeatures(values, features, 1) })
}

func addFeatures(values []float64, features []lattice.Feature, times int) {
	for _, f := range features {
		values[f.ID] += float64(float64(f.Value) * float64(times))
	}
}

func (d *Decoder) addNGrams(values []float64, model int) {
	m, words := &d.model.NGrams[model], d.translation.Words
	if m.Stream != 0 {
		d.words = d.spell(d.words[:0], 0, m.Stream, 0)
		words = d.words
	}
	d.tokens = d.tokens[:0]
	for _, word := range words {
		token := m.Token(word.ID)
		d.tokens = append(d.tokens, token)
		if token == ngram.Unknown {
			values[unknownFeature(model)]++
		}
	}
	values[scoreFeature(model)] += d.search.Memo(model).Sentence(d.tokens)
}
