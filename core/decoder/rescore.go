package decoder

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
)

const (
	// margin is how far behind the best derivation, in units of the beam, an edge may be and still be rescored.
	margin   = 3
	rounding = 1e-6 // keeps the best derivation itself, if the unit is 0
)

// A rescorer adds a joint model's scores to the edges of a product. This is forest
// reranking (Huang 2008) with one derivation a node: an edge is scored with the best
// words of its tails. Little is lost, since the n-gram models have split nodes by their margins.
type rescorer struct {
	weights *joint.Features
	scorer  *joint.Scorer

	source []int32 // the words of one reading of the lattice
	leaves []int32 // by node of the lattice: the arc by which that reading would leave it
	places []int32 // by node of the lattice: its position in source

	inside, outside, best []float64
	pieces                []joint.Piece // by node of the product
	added                 []float64     // by edge of the product
	children              []*joint.Piece
	rules                 [1 << 10]ruleScore

	values  joint.Features // of the last translation
	without float64        // its score without them
}

// A ruleScore is the weighted sum of a rule's own features.
type ruleScore struct {
	rule  int32 // plus one
	score float64
}

func newRescorer(m *joint.Model) *rescorer {
	if m == nil {
		return nil
	}
	return &rescorer{weights: &m.Weights, scorer: joint.NewScorer(m)}
}

// read gives the joint model one reading of the lattice: at each node, the first arc that has a known word.
func (r *rescorer) read(l *lattice.Lattice) {
	r.leaves = append(r.leaves[:0], make([]int32, l.Last())...)
	for i, arc := range l.Arcs {
		if old := r.leaves[arc.From] - 1; old < 0 || l.Arcs[old].Word == lattice.None && arc.Word != lattice.None {
			r.leaves[arc.From] = int32(i) + 1
		}
	}
	r.source, r.places = append(r.source[:0], joint.Boundary), r.places[:0]
	next := int32(0)
	for node, leaving := range r.leaves {
		if int32(node) >= next && leaving > 0 {
			arc := &l.Arcs[leaving-1]
			r.source, next = append(r.source, arc.Word), arc.To
		}
		r.places = append(r.places, int32(len(r.source)-2))
	}
	r.source = append(r.source, joint.Boundary)
	r.scorer.Read(r.source)
}

// rescore drops the edges of the product that are far behind, and adds to the weights of the rest.
func (d *Decoder) rescore(product *forest.Forest) {
	r, impossible := d.rescorer, math.Inf(-1)
	r.read(d.lattice)
	r.inside = product.Inside(forest.Viterbi, r.inside)
	floor := r.inside[product.Goal()] - float64(margin*d.beam.Unit) - rounding
	r.outside = product.Outside(forest.Viterbi, r.inside, floor, r.outside)
	r.pieces = slices.Grow(r.pieces[:0], len(r.inside))[:len(r.inside)]
	r.best, r.added = r.best[:0], r.added[:0]
	for range r.inside {
		r.best = append(r.best, impossible)
	}
	var piece joint.Piece
	product.Revise(func(head int32, e *forest.Edge) bool {
		if r.outside[head]+product.Below(e, r.inside) < floor || product.Below(e, r.best) == impossible {
			return false
		}
		r.children = r.children[:0]
		for _, tail := range product.Tails(e) {
			r.children = append(r.children, &r.pieces[tail])
		}
		var values joint.Features
		d.join(&piece, int32(len(r.added)), r.children, &values)
		added := values.Dot(r.weights)
		r.added, e.Weight = append(r.added, added), e.Weight+added
		if score := product.Below(e, r.best); score > r.best[head] {
			r.best[head], r.pieces[head] = score, piece
		}
		return true
	})
}

// join sets piece to what an edge of the product makes of its children, and adds the edge's features to values.
func (d *Decoder) join(piece *joint.Piece, productEdge int32, children []*joint.Piece, values *joint.Features) {
	r := d.rescorer
	edge, rule := d.search.Origin(productEdge)
	kind := d.chart.Kind(rule)
	d.symbols, d.matches = d.chart.Output(d.symbols[:0], rule, 0), d.matches[:0]
	if kind == chart.PassThrough || kind == chart.Listed {
		d.matches = d.chart.Matches(d.matches, edge)
	}
	for position, symbol := range d.symbols {
		if !symbol.IsWord() {
			child, _ := symbol.Child()
			r.scorer.AddPiece(children[child])
			continue
		}
		word := joint.Word{ID: int32(symbol), At: joint.Unlinked}
		switch {
		case kind == chart.PassThrough:
			word.At = d.place(0)
		case kind == chart.Listed:
			word.At = d.place(d.model.Grammar.Link(rule, position))
		case word.ID == ngram.Begin:
			word.At = -1
		default:
			word.At = int32(len(r.source) - 2)
		}
		r.scorer.AddWord(word, values)
	}
	after := int32(0)
	for link := range d.matches {
		after = max(after, d.place(link)+1)
	}
	r.scorer.Finish(piece, after, values)
	d.symbols, d.matches = d.symbols[:0], d.matches[:0]
	switch kind {
	case chart.Listed:
		values[joint.Rules] += d.ruleScore(rule)
	case chart.Glue:
		values[joint.Glue]++
	case chart.Swap, chart.Invert:
		values[joint.Swaps]++
	}
}

// place is the position in the sentence of a symbol of the current rule's source side.
func (d *Decoder) place(link int) int32 {
	if link < 0 || link >= len(d.matches) || d.matches[link] < 0 {
		return joint.Unlinked
	}
	return d.rescorer.places[d.lattice.Arcs[d.matches[link]].From]
}

func (d *Decoder) ruleScore(rule int32) float64 {
	slot := &d.rescorer.rules[int(rule)%len(d.rescorer.rules)]
	if slot.rule != rule+1 {
		*slot = ruleScore{rule + 1, d.model.Grammar.Score(rule) - d.model.Outputs(func(stream int) []forest.Symbol {
			d.symbols = d.chart.Output(d.symbols[:0], rule, stream)
			return d.symbols
		})}
		d.symbols = d.symbols[:0]
	}
	return slot.score
}

// Weights returns the names and the weights of the values that Features gives.
func (d *Decoder) Weights() (names []string, weights []float64) {
	if d.rescorer == nil {
		return d.model.Features, d.model.Weights
	}
	return slices.Concat(d.model.Features, joint.FeatureNames()), slices.Concat(d.model.Weights, d.rescorer.weights[:])
}

// rescoreExactly corrects the last translation's score: the edges were scored with the words of the best one.
func (d *Decoder) rescoreExactly() {
	r := d.rescorer
	r.values, r.without = d.jointFeatures()
	d.translation.Score = r.without + r.values.Dot(r.weights)
}

// jointFeatures returns those of the last derivation, and the score that it has without them.
func (d *Decoder) jointFeatures() (values joint.Features, without float64) {
	r := d.rescorer
	r.pieces = slices.Grow(r.pieces[:0], len(d.derivation))[:len(d.derivation)]
	end := int32(len(d.derivation))
	for i, step := range slices.Backward(d.derivation) {
		r.children = r.children[:0]
		for child := step.Children; child < end; child++ {
			r.children = append(r.children, &r.pieces[child])
		}
		d.join(&r.pieces[i], step.Edge, r.children, &values)
		without, end = without+d.search.Weight(step.Edge)-r.added[step.Edge], step.Children
	}
	return values, without
}
