package decoder

import (
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/joint"
)

// Sharpness turns scores, in units of the beam, into the logarithms of probabilities.
var Sharpness = 1.5

// seekConsensus rewards each edge for the n-grams that it makes, by how likely they are in
// the whole forest. That chooses the translation with the best expected BLEU (Kumar et al. 2009).
func (r *rescorer) seekConsensus(product *forest.Forest, unit float64) {
	clear(r.expected[:])
	for edge, posterior := range r.posteriors.Of(product, r.best, Sharpness/unit) {
		for _, gram := range r.grams[r.firstGram[edge]:r.firstGram[edge+1]] {
			r.expected[gram] += float32(posterior)
		}
	}
	for edge := range product.Edges {
		var values joint.Features
		r.agree(r.grams[r.firstGram[edge]:r.firstGram[edge+1]], &values)
		added := values.Dot(r.weights)
		r.added[edge] += added
		product.Edges[edge].Weight += added
	}
}

func (r *rescorer) agree(grams []uint16, values *joint.Features) {
	for _, gram := range grams {
		values[joint.Consensus] += float64(min(1, r.expected[gram]))
	}
	values[joint.NGrams] += float64(len(grams))
}
