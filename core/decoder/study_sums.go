package decoder

import (
	"errors"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/search"
)

var errInseparable = errors.New("expectations need a model with at most one n-gram model, whose weight is not 0")

// appendExpectations sums over the product, as far as the beam's pops build it.
func (s *Study) appendExpectations(dst []byte, id int, f *forest.Forest, rules search.Rules) ([]byte, error) {
	m := s.model
	if len(m.NGrams) > 1 || len(m.NGrams) == 1 && m.NGrams[0].Weight == 0 {
		return dst, errInseparable
	}
	if !s.search.Run(f, rules, s.beam.WithoutThresholds()) {
		if s.Err() != nil {
			return dst, s.Err()
		}
		return append(strconv.AppendInt(dst, int64(id), 10), " ||| 0 |||  ||| -inf\n"...), nil
	}
	product := s.search.Product(false)
	posteriors, logTotal := product.Posteriors()
	expected, values, score := make([]float64, len(m.Features)), make([]float64, len(m.Features)), 0.0
	for productEdge, posterior := range posteriors {
		edge, rule := s.origin(int32(productEdge))
		s.ruleValues(values, edge, rule)
		s.addWordValues(values, rule)
		for i, value := range values {
			expected[i] += float64(posterior * value)
		}
		score += float64(posterior * product.Edges[productEdge].Weight)
	}
	if len(m.NGrams) == 1 { // its scores are what the other features leave of the edges' weights
		for i, value := range expected {
			score -= float64(m.Weights[i] * value)
		}
		expected[scoreFeature(0)] += score / m.NGrams[0].Weight
	}
	dst = appendCount(append(strconv.AppendInt(dst, int64(id), 10), " ||| "...), product)
	return append(s.appendScores(dst, expected, logTotal), '\n'), nil
}

// ruleValues sets the features that a rule has at an edge of the chart, but for those that a decoder takes from its words.
func (s *Study) ruleValues(values []float64, edge, rule int32) {
	m := s.model
	clear(values)
	s.addRule(values, edge, rule)
	addFeatures(values, s.lattice.EachWord, int(countWords(s.chart.Output(s.symbols[:0], rule, 0))))
	if m.ruleFeatures == nil && s.chart.Kind(rule) == chart.Listed {
		values[len(values)-1] = m.Grammar.Score(rule) - m.Outputs(func(stream int) []forest.Symbol { return s.chart.Output(nil, rule, stream) })
	}
}

func (s *Study) addWordValues(values []float64, rule int32) {
	s.symbols = s.chart.Output(s.symbols[:0], rule, 0)
	values[wordPenalty] += float64(perWord * countWords(s.symbols))
	for i := range s.model.NGrams {
		m := &s.model.NGrams[i]
		s.symbols = s.chart.Output(s.symbols[:0], rule, m.Stream)
		values[unknownFeature(i)] += countUnknown(m, s.symbols)
	}
	s.symbols = s.symbols[:0]
}

// appendCount writes the number of derivations in full while that is exact, and else to six digits.
func appendCount(dst []byte, f *forest.Forest) []byte {
	count := f.Count()
	if count <= 1<<53 {
		return strconv.AppendInt(dst, int64(count), 10)
	}
	if count <= math.MaxFloat64 {
		return strconv.AppendFloat(dst, count, 'e', 5, 64)
	}
	exponent, fraction := math.Modf(f.LogCount() / math.Ln10)
	return strconv.AppendInt(append(strconv.AppendFloat(dst, math.Pow(10, fraction), 'f', 5, 64), "e+"...), int64(exponent), 10)
}
