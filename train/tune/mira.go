package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/train/metrics"
)

const (
	// maxStep is MIRA's C, for features in units of their spread.
	maxStep = 0.02
	// updates is how many sentences one optimisation visits.
	updates = 30000
	// decay makes the background document of about the last 200 sentences.
	decay = 0.995
)

// A learner makes MIRA's updates.
type learner struct {
	weights []float64
	spreads []float64
	// A sentence's BLEU is what it adds to that of a background document, one
	// for each set. They hold the model's choices, not the hoped-for
	// translations, so that they are too short exactly when the output is.
	backgrounds []metrics.Stats
}

// mira returns the mean of the weights that it passes through from start.
func (p *pool) mira(start []float64, random *rand.Rand) []float64 {
	m := learner{slices.Clone(start), p.spreads, make([]metrics.Stats, len(p.sets))}
	for i := range p.lists {
		l := &p.lists[i]
		m.backgrounds[l.set].Add(l.choice(start), 1/(1-decay)/p.sets[l.set])
	}
	epochs := min(max(updates/len(p.lists), 2), 60)
	mean := make([]float64, len(start))
	for range epochs {
		for _, i := range random.Perm(len(p.lists)) {
			if l := &p.lists[i]; len(l.counts) > 0 {
				m.update(l)
			}
			for f, weight := range m.weights {
				mean[f] += weight / float64(epochs*len(p.lists))
			}
		}
	}
	return mean
}

// update moves the weights from the sentence's fear, a candidate that scores
// high and is bad, towards its hope, which scores high and is good, until their
// scores differ by as much as their BLEU or the step reaches maxStep.
func (m *learner) update(l *list) {
	type peak struct {
		candidate int
		value     float64
	}
	hope, fear, choice := peak{value: math.Inf(-1)}, peak{value: math.Inf(-1)}, peak{value: math.Inf(-1)}
	background := &m.backgrounds[l.set]
	gain := newGain(*background, l.empty.RefLength)
	for candidate := range l.counts {
		score, bleu := dot(m.weights, l.row(candidate)), gain.of(&l.counts[candidate])
		if score+bleu > hope.value {
			hope = peak{candidate, score + bleu}
		}
		if score-bleu > fear.value {
			fear = peak{candidate, score - bleu}
		}
		if score > choice.value {
			choice = peak{candidate, score}
		}
	}
	background.Add(*background, decay-1)
	background.Add(l.stats(choice.candidate), 1)

	good, bad := l.row(hope.candidate), l.row(fear.candidate)
	loss := fear.value - (dot(m.weights, good) - gain.of(&l.counts[hope.candidate]))
	norm := 0.0
	for f, spread := range m.spreads {
		difference := float64(good[f]-bad[f]) / spread
		norm += float64(difference * difference)
	}
	if loss <= 0 || norm == 0 {
		return
	}
	step := min(maxStep, loss/norm)
	for f, spread := range m.spreads {
		m.weights[f] += step * float64(good[f]-bad[f]) / (spread * spread)
	}
}

// A gain says, up to a constant, how much a candidate raises the background's
// BLEU, times the background's length. It is linear in the n-gram counts, which
// one sentence changes little, but keeps the bend of the brevity penalty.
type gain struct {
	perMatch, perGram [metrics.Order]float64
	perMissingWord    float64
	wantedWords       float64
}

func newGain(background metrics.Stats, refLength float64) (g gain) {
	// Adding 1 to each count leaves a slope where nothing matches yet.
	product := 1.0
	for n := range metrics.Order {
		product *= (background.Matches[n] + 1) / (background.Totals[n] + 1)
	}
	precision := math.Sqrt(math.Sqrt(product))
	scale := precision * (background.Totals[0] + 1) / metrics.Order
	for n := range metrics.Order {
		g.perMatch[n], g.perGram[n] = scale/(background.Matches[n]+1), scale/(background.Totals[n]+1)
	}
	g.perMissingWord = precision
	g.wantedWords = background.RefLength + refLength - background.Totals[0]
	return g
}

func (g *gain) of(c *counts) (sum float64) {
	for n := range metrics.Order {
		sum += float64(g.perMatch[n]*float64(c.matches[n])) - float64(g.perGram[n]*float64(c.totals[n]))
	}
	if missing := g.wantedWords - float64(c.totals[0]); missing > 0 {
		sum -= float64(g.perMissingWord * missing)
	}
	return sum
}
