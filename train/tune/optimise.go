package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/train/metrics"
)

const (
	// standardNorm is the length that weights are given while they are
	// optimised. It sets how much a difference in score counts against one in BLEU.
	standardNorm = 4
	// The lists say little of weights that are far from those that made them,
	// so one optimisation moves by at most this share of their length.
	maxMove = 0.6
	// It also leaves the anchor this share of its weight: near zero, it would blow up all others.
	minAnchorShare = 0.25
)

// optimise returns weights that choose better among the pool's candidates than
// start does. The anchor, and features that never vary, keep their weights.
func (p *pool) optimise(start []float64, anchor int, random *rand.Rand) []float64 {
	lengthFeature := p.survey()
	from := p.normalised(start)
	move := p.normalised(p.mira(from, random))
	for f := range move {
		move[f] -= from[f]
	}
	share := min(1, maxMove*standardNorm/p.norm(move))
	if lost := -move[anchor] / from[anchor]; lost > 0 {
		share = min(share, (1-minAnchorShare)/lost)
	}
	weights := make([]float64, len(start))
	for f := range weights {
		weights[f] = from[f] + float64(share*move[f])
	}
	if lengthFeature != anchor {
		p.fitLength(weights, lengthFeature)
	}
	scale := start[anchor] / weights[anchor]
	for f := range weights {
		if weights[f] *= scale; f == anchor || p.spreads[f] == constant {
			weights[f] = start[f]
		}
	}
	return weights
}

// constant is the spread of a feature that has not varied yet: no step moves its weight.
var constant = math.Inf(1)

// survey returns the feature that best follows a candidate's length, and notes
// the spread of those that have begun to vary: their standard deviation within a
// list, the unit that makes tuning blind to their scale. A spread then stays,
// or the wild candidates of one bad round would upset all later ones.
func (p *pool) survey() (lengthFeature int) {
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
	strongest := 0.0
	for f := range squares {
		if squares[f] <= 0 {
			continue
		}
		if p.spreads[f] == constant {
			p.spreads[f] = math.Sqrt(squares[f] / samples[f])
		}
		if correlation := math.Abs(withLength[f]) / math.Sqrt(squares[f]); correlation > strongest {
			lengthFeature, strongest = f, correlation
		}
	}
	return lengthFeature
}

// norm is the length of the weights, for features in units of their spread.
func (p *pool) norm(weights []float64) float64 {
	sum := 0.0
	for f, spread := range p.spreads {
		if spread != constant {
			sum += float64(weights[f] * spread * weights[f] * spread)
		}
	}
	if sum == 0 {
		return 1
	}
	return math.Sqrt(sum)
}

func (p *pool) normalised(weights []float64) []float64 {
	result, length := slices.Clone(weights), p.norm(weights)/standardNorm
	for f := range result {
		result[f] /= length
	}
	return result
}

// fitLength moves one weight to where the corpus's BLEU is best. MIRA's margins
// leave the length a little off, and the brevity penalty is steep.
func (p *pool) fitLength(weights []float64, feature int) {
	centre, unit := weights[feature], standardNorm/p.spreads[feature]
	best, bestBLEU := centre, -1.0
	for _, nudge := range [...]float64{0, -0.025, 0.025, -0.05, 0.05, -0.1, 0.1, -0.2, 0.2} {
		weights[feature] = centre + float64(nudge*unit)
		if bleu := p.bleu(func(i int) metrics.Stats { return p.lists[i].choice(weights) }); bleu > bestBLEU {
			best, bestBLEU = weights[feature], bleu
		}
	}
	weights[feature] = best
}
