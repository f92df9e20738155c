package decoder

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/search"
)

// OwnFeatures are those that the decoder counts itself, by cdec's names and conventions.
var OwnFeatures = [...]string{"WordPenalty", "Glue", "PassThrough"}

const (
	wordPenalty = iota
	glue
	passThrough

	// perWord is what each output word adds to WordPenalty.
	perWord = -1 / math.Ln10
)

// UnknownSuffix turns the name of an n-gram model's feature into that of its count of unknown words.
const UnknownSuffix = "_OOV"

// InvertedGlue is the feature that counts inverted glue rules. In a model that lacks it they count as Glue.
const InvertedGlue = "InvertedGlue"

// foldedRules stands for the weighted sum of the rules' features, when only that is known.
const foldedRules = "Rules"

func scoreFeature(model int) int   { return len(OwnFeatures) + 2*model }
func unknownFeature(model int) int { return scoreFeature(model) + 1 }

// A Scorer is the log-linear model. It scores the grammar's rules when they are
// packed, and the chart's own rules when they are used, in the same way.
type Scorer struct {
	Features []string
	Weights  []float64
	NGrams   []search.Model

	inverted int // the index of InvertedGlue, if it is positive
}

// NewScorer returns the Scorer with a header's weights, for the n-gram models that it lists.
func NewScorer(h Header, models []search.Model) Scorer {
	for i := range models {
		models[i].Weight = h.Weights[scoreFeature(i)]
	}
	return Scorer{h.Features, h.Weights, models, slices.Index(h.Features, InvertedGlue)}
}

// Outputs scores what a rule writes to each stream: its length, its unknown words and its n-grams.
func (s *Scorer) Outputs(output func(stream int) []forest.Symbol) float64 {
	score := float64(s.Weights[wordPenalty] * perWord * countWords(output(0)))
	for i := range s.NGrams {
		m := &s.NGrams[i]
		symbols := output(m.Stream)
		score += m.Estimate(symbols) + float64(s.Weights[unknownFeature(i)]*countUnknown(m, symbols))
	}
	return score
}

func countWords(output []forest.Symbol) (count float64) {
	for _, symbol := range output {
		if symbol.IsWord() && !isBoundary(int32(symbol)) {
			count++
		}
	}
	return count
}

func isBoundary(word int32) bool { return word == ngram.Begin || word == ngram.End }

func countUnknown(m *search.Model, output []forest.Symbol) (count float64) {
	for _, symbol := range output {
		if symbol.IsWord() && m.Token(int32(symbol)) == ngram.Unknown {
			count++
		}
	}
	return count
}

var unknownOutput = []forest.Symbol{forest.Symbol(ngram.Unknown)}

// Rule scores one of the chart's own rules.
func (s *Scorer) Rule(kind chart.Kind, output []forest.Symbol) float64 {
	score := s.Outputs(func(stream int) []forest.Symbol {
		if stream > 0 && kind == chart.PassThrough {
			return unknownOutput
		}
		return output
	})
	if feature, ok := s.kindFeature(kind); ok {
		score += s.Weights[feature]
	}
	return score
}

// kindFeature returns the feature that counts the rules of a kind.
func (s *Scorer) kindFeature(kind chart.Kind) (feature int, ok bool) {
	if kind == chart.Invert && s.inverted > 0 {
		return s.inverted, true
	}
	if kind == chart.Glue || kind == chart.Invert {
		return glue, true
	}
	return passThrough, kind == chart.PassThrough
}

// Weigh scores features from a lattice.
func (s *Scorer) Weigh(features []lattice.Feature) (score float64) {
	for _, f := range features {
		score += float64(s.Weights[f.ID] * float64(f.Value))
	}
	return score
}
