package decoder

import (
	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
)

// OrientationBlob is the extra blob of a tuple model that holds its lexicalised reordering.
const OrientationBlob = "orientation.bin"

const orientationKind = "orient"

// OrientationFeatures are the log10 odds, against its being read in order, that a tuple is reached by a jump forward or back.
var OrientationFeatures = [2]string{"OrientationForward", "OrientationBack"}

// PackOrientations returns the OrientationBlob. By tuple, it takes the number of source words and the two odds.
func PackOrientations(lengths []int32, odds [2][]float32) []byte {
	var w blob.Writer
	w.Column("lengths", lengths)
	w.Floats("forward", odds[0])
	w.Floats("back", odds[1])
	return w.Finish(orientationKind)
}

type orientations struct {
	lengths  blob.Column
	odds     [2]blob.Floats
	features [2]int32
}

func (m *Model) openOrientations() error {
	data, ok := m.Extras[OrientationBlob]
	if !ok {
		return nil
	}
	r := blob.Open(data, orientationKind)
	o := &orientations{lengths: r.Column("lengths", 1<<8), odds: [2]blob.Floats{r.Floats("forward"), r.Floats("back")}}
	for way, name := range OrientationFeatures {
		o.features[way], ok = m.Feature(name)
		r.Require(ok && o.odds[way].Len() == o.lengths.Len() && m.Grammar.Streams() > 1, "lengths")
	}
	if m.orientations = o; r.Err() != nil {
		return &BlobError{OrientationBlob, r.Err()}
	}
	return nil
}

// An orienter is the chart.Placer of a tuple model.
type orienter struct {
	model  *Model
	arcs   []lattice.Arc
	tuples []forest.Symbol
}

func (p *orienter) Read(l *lattice.Lattice) { p.arcs = l.Arcs }

func (p *orienter) Place(scores []float64, arcs []int32, first int32) bool {
	jumps := false
	for _, arc := range arcs {
		jumps = jumps || p.arcs[arc].Jump != 0
	}
	for i := 0; jumps && i < len(scores); i++ {
		for way, odds := range p.odds(arcs, first+int32(i)) {
			scores[i] += float64(odds * p.model.Weights[p.model.orientations.features[way]])
		}
	}
	return jumps
}

func (p *orienter) AddFeatures(values []float64, arcs []int32, rule int32) {
	for way, odds := range p.odds(arcs, rule) {
		values[p.model.orientations.features[way]] += odds
	}
}

// odds sums those of the tuples that a rule writes. A copied word counts as the unknown tuple.
func (p *orienter) odds(arcs []int32, rule int32) (sums [2]float64) {
	o, tuples := p.model.orientations, unknownOutput
	if g := p.model.Grammar; int(rule) < g.Len() {
		p.tuples = g.Output(p.tuples[:0], rule, 1)
		tuples = p.tuples
	}
	at := 0
	for _, tuple := range tuples {
		if at >= len(arcs) || uint(tuple) >= uint(o.lengths.Len()) {
			break
		}
		if jump := p.arcs[arcs[at]].Jump; jump > 0 {
			sums[0] += o.odds[0].At(int32(tuple))
		} else if jump < 0 {
			sums[1] += o.odds[1].At(int32(tuple))
		}
		at += int(o.lengths.At(int32(tuple)))
	}
	return sums
}
