package irtg

// Product returns the component product of g with an n-gram model: the grammar in which each derivation
// weighs its weight in g times what the model gives its value in one component, or the yield of that value.
//
// It has the labels and interpretations of g, and only states that take part in some derivation.
// Past limit rules, or DefaultLimit for 0, the error is ErrTooLarge.
func (g *Grammar) Product(component string, model NGrams, limit int) (*Grammar, error) {
	in, err := g.Interpretation(component)
	if err != nil {
		return nil, err
	}
	rtg, err := Hadamard(&g.RTG, InverseHomomorphism(in, NGramRTG(model)), limit)
	if err != nil {
		return nil, err
	}
	product := *g
	product.RTG = *rtg
	return &product, nil
}
