package search

import (
	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A Model is an n-gram model as one factor of the product.
type Model struct {
	NGrams *ngram.Model
	Weight float64
	// Stream is the output of each rule that the model reads.
	Stream int
	// Classes, unless it is empty, maps the stream's words to the model's.
	Classes blob.Column
}

// Token is the model's word for a word of its stream.
func (m *Model) Token(word int32) int32 {
	if m.Classes.Len() > 0 {
		if int(word) >= m.Classes.Len() {
			return ngram.Unknown
		}
		return m.Classes.At(word)
	}
	if word >= m.NGrams.Words() {
		return ngram.Unknown
	}
	return word
}

// Estimate is the weighted score of an output's words, each run of them taken out
// of context. A forest carries it in its weights, so that it can be pruned well
// before the product, and the product has only the joins between runs to add.
func (m *Model) Estimate(output []forest.Symbol) float64 {
	var run ngram.Margins
	var total float64
	for _, symbol := range output {
		if !symbol.IsWord() {
			run = ngram.Margins{}
			continue
		}
		var score float64
		run, score = m.NGrams.Append(run, m.Token(int32(symbol)))
		total += score
	}
	return float64(m.Weight * total)
}
