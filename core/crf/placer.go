package crf

import (
	"math"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
)

// Features names each family's sum of weights in the log-linear model, where it counts in units of ln 10.
var Features = [...]string{
	Context: "CRFContext", Affix: "CRFAffix", Segmentation: "CRFSegmentation", Order: "CRFOrder",
	Translation: "CRFTranslation", Bigram: "CRFBigram",
}

// A Placer is the chart.Placer of a CRF. It is for one goroutine.
type Placer struct {
	// Sentence holds the tokens that the arcs of the next lattice have their Place in.
	Sentence []Token

	model    *Model
	decoding *decoder.Model
	features [Observed]int32 // or lattice.None
	weights  [Observed]float64

	arcs         []lattice.Arc
	positions    []int32
	observations []Observation
	labels       []forest.Symbol
}

const unit = Step / math.Ln10

// NewPlacer returns a Placer for a model whose rules write their labels to stream 1.
func NewPlacer(m *Model, decoding *decoder.Model) *Placer {
	p := &Placer{model: m, decoding: decoding}
	for family := range p.features {
		id, ok := decoding.Feature(Features[family])
		if p.features[family] = id; ok {
			p.weights[family] = decoding.Weights[id] * unit
		}
	}
	return p
}

// Read starts on a lattice.
func (p *Placer) Read(l *lattice.Lattice) { p.arcs = l.Arcs }

// Place adds the weighted families to the scores of the rules from first on.
func (p *Placer) Place(scores []float64, arcs []int32, first int32) bool {
	if !p.observe(arcs, first) {
		return false
	}
	for i := range scores {
		for family, sum := range p.sums(first + int32(i)) {
			scores[i] += float64(p.weights[family] * float64(sum))
		}
	}
	return true
}

// AddFeatures adds the families' values for one rule.
func (p *Placer) AddFeatures(values []float64, arcs []int32, rule int32) {
	if !p.observe(arcs, rule) {
		return
	}
	for family, sum := range p.sums(rule) {
		if id := p.features[family]; id != lattice.None {
			values[id] += float64(unit * float64(sum))
		}
	}
}

// observe reports whether there is anything to score. A copied word has no label, and so no features.
func (p *Placer) observe(arcs []int32, rule int32) bool {
	if int(rule) >= p.decoding.Grammar.Len() {
		return false
	}
	p.positions = p.positions[:0]
	for _, arc := range arcs {
		p.positions = append(p.positions, p.arcs[arc].Place)
	}
	previous := p.positions[0] - 1 - p.arcs[arcs[0]].Jump
	p.observations = Observe(p.observations[:0], p.model.families, p.Sentence, previous, p.positions)
	return len(p.observations) > 0
}

func (p *Placer) sums(rule int32) (sums [Observed]int32) {
	if p.labels = p.decoding.Grammar.Output(p.labels[:0], rule, 1); len(p.labels) > 0 {
		sums = p.model.score(p.observations, int32(p.labels[0]))
	}
	return sums
}
