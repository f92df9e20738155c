package decoder

// NamedWeights returns the weights that the model was packed with.
func (m *Model) NamedWeights() map[string]float64 {
	weights := map[string]float64{}
	for i, name := range m.Features {
		if m.ruleFeatures != nil || name != foldedRules {
			weights[name] = m.Weights[i]
		}
	}
	return weights
}

// NGramFeature names the score of the i-th n-gram model.
func (s *Scorer) NGramFeature(i int) string { return s.Features[scoreFeature(i)] }
