package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/train/metrics"
)

// minAnchorShare is how much of its weight the anchor keeps in one optimisation.
// The lists say little of weights that are far from those that made them, and
// an anchor near zero would blow up all the others.
var minAnchorShare = 0.25

// optimise returns weights that choose better among the pool's candidates than
// start does. The anchor, and features that never vary, keep their weights.
func (p *pool) optimise(start []float64, anchor int, random *rand.Rand) []float64 {
	spreads, lengthFeature := p.survey()
	from := normalised(start, spreads)
	weights := p.mira(from, spreads, random)
	for weights[anchor]/from[anchor] < minAnchorShare {
		for f := range weights {
			weights[f] = (weights[f] + from[f]) / 2
		}
	}
	if lengthFeature != anchor {
		p.fitLength(weights, lengthFeature, norm(weights, spreads)/spreads[lengthFeature])
	}
	scale := start[anchor] / weights[anchor]
	for f := range weights {
		if weights[f] *= scale; f == anchor || math.IsInf(spreads[f], 0) {
			weights[f] = start[f]
		}
	}
	return weights
}

// survey returns each feature's standard deviation within the lists where it
// varies, which is the unit that makes tuning blind to its scale, and the feature
// that best follows a candidate's length. A feature that never varies has an
// infinite spread, so that no step moves its weight.
func (p *pool) survey() (spreads []float64, lengthFeature int) {
	squares, withLength, samples := make([]float64, p.features), make([]float64, p.features), make([]float64, p.features)
	sums, own := make([]float64, p.features), make([]float64, p.features)
	for i := range p.lists {
		l := &p.lists[i]
		size, meanLength := float64(len(l.counts)), 0.0
		for candidate := range l.counts {
			meanLength += float64(l.counts[candidate].totals[0]) / size
		}
		clear(sums)
		clear(own)
		for candidate := range l.counts {
			excess := float64(l.counts[candidate].totals[0]) - meanLength
			for f, value := range l.row(candidate) {
				sums[f] += float64(value)
				own[f] += float64(float64(value) * float64(value))
				withLength[f] += float64(float64(value) * excess)
			}
		}
		for f := range own {
			// Less than this is the rounding of a sum that was made in another order.
			if own[f] > 0 && math.Sqrt(own[f]/size) > 1e-5*math.Abs(l.origin[f]) {
				squares[f] += own[f] - sums[f]*sums[f]/size
				samples[f] += size
			}
		}
	}
	spreads = slices.Repeat([]float64{math.Inf(1)}, p.features)
	strongest := 0.0
	for f := range spreads {
		if squares[f] <= 0 {
			continue
		}
		spreads[f] = math.Sqrt(squares[f] / samples[f])
		if correlation := math.Abs(withLength[f]) / math.Sqrt(squares[f]); correlation > strongest {
			lengthFeature, strongest = f, correlation
		}
	}
	return spreads, lengthFeature
}

// norm is the length of the weights, for features in units of their spread.
func norm(weights, spreads []float64) float64 {
	sum := 0.0
	for f, spread := range spreads {
		if !math.IsInf(spread, 0) {
			sum += float64(weights[f] * spread * weights[f] * spread)
		}
	}
	if sum == 0 {
		return 1
	}
	return math.Sqrt(sum)
}

func normalised(weights, spreads []float64) []float64 {
	result, length := slices.Clone(weights), norm(weights, spreads)/startNorm
	for f := range result {
		result[f] /= length
	}
	return result
}

var nudges = []float64{0, -0.025, 0.025, -0.05, 0.05, -0.1, 0.1, -0.2, 0.2}

// fitLength moves one weight to where the corpus's BLEU is best. MIRA's margins
// leave the length a little off, and the brevity penalty is steep.
func (p *pool) fitLength(weights []float64, feature int, unit float64) {
	centre := weights[feature]
	best, bestBLEU := centre, -1.0
	for _, nudge := range nudges {
		weights[feature] = centre + float64(nudge*unit)
		if bleu := p.bleu(func(i int) metrics.Stats { return p.lists[i].choice(weights) }); bleu > bestBLEU {
			best, bestBLEU = weights[feature], bleu
		}
	}
	weights[feature] = best
}
