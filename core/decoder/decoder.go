package decoder

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/search"
)

// A Decoder finds the translations of one lattice at a time, and reuses its memory
// for the next. It is for one goroutine.
type Decoder struct {
	model  *Model
	beam   search.Beam
	chart  *chart.Chart
	search *search.Search
	kbest  forest.KBest

	rescorer *rescorer // or nil

	chartEdges []int32 // by edge of the forest that is searched, if a Study has made one in the place of the chart's

	lattice     *lattice.Lattice
	left        int // how many more translations were asked for
	derivation  forest.Derivation
	translation Translation

	// Stacks of the rules that are being spelt out.
	symbols []forest.Symbol
	matches []int32

	words  []Word
	tokens []int32
}

// New returns a Decoder for a model.
func New(m *Model, o Options) *Decoder {
	o.InvertedGlue = o.InvertedGlue || m.From != "" && m.inverted > 0
	d := &Decoder{
		model:  m,
		beam:   search.NewBeam(o.Beam, m.NGrams),
		chart:  chart.New(m.Grammar, &m.Scorer, o.chart(&m.Conventions)),
		search: search.New(m.NGrams),

		rescorer: newRescorer(o.Joint),
	}
	if m.orientations != nil {
		d.Chain(&orienter{model: m})
	}
	return d
}

// Chain makes d translate by chains of rules without gaps, which p scores where they stand.
func (d *Decoder) Chain(p chart.Placer) { d.chart.Chain(p) }

// SetBeam replaces Options.Beam.
func (d *Decoder) SetBeam(pops int) { d.beam = search.NewBeam(pops, d.model.NGrams) }

// Decode searches for the k best derivations of l, which Next then gives, and reports whether there is one.
func (d *Decoder) Decode(l *lattice.Lattice, k int) bool {
	d.lattice, d.left = l, 0
	d.chart.Parse(l)
	return d.rank(&d.chart.Forest, d.chart, k)
}

func (d *Decoder) rank(f *forest.Forest, rules search.Rules, k int) bool {
	found := d.multiply(f, rules, d.beam, k)
	if found && k > 1 && d.rescorer == nil && !d.covers(k) {
		found = d.multiply(f, rules, d.beam.WithoutThresholds(), k)
	}
	if found {
		d.left = k
	}
	return found
}

// covers reports whether the k best are safe from the beam's thresholds. It lists no more of them than it must.
func (d *Decoder) covers(k int) bool {
	for rank := 1; rank < k; rank++ {
		if !d.beam.Covers(d.kbest.Weight(0) - d.kbest.Weight(rank)) {
			return false
		}
	}
	return true
}

func (d *Decoder) multiply(f *forest.Forest, rules search.Rules, beam search.Beam, k int) bool {
	if !d.search.Run(f, rules, beam) {
		return false
	}
	product := d.search.Product(k == 1 && d.rescorer == nil)
	if d.rescorer != nil {
		d.rescore(product)
	}
	d.kbest.Reset(product)
	return true
}

// origin returns the edge of the chart, and the rule, that an edge of the product was made from.
func (d *Decoder) origin(productEdge int32) (edge, rule int32) {
	if edge, rule = d.search.Origin(productEdge); d.chartEdges != nil {
		edge = d.chartEdges[edge]
	}
	return edge, rule
}

var errTooLarge = errors.New("the search is past the limit of " + strconv.Itoa(forest.MaxSize) + " hypotheses: narrow the beam or the span, or split the line")

// Err tells why the last Decode gave up. It is nil if the input just has no derivation.
func (d *Decoder) Err() error {
	if !d.chart.Damaged() && d.search.TooLarge() {
		return errTooLarge
	}
	return d.chartErr()
}

func (d *Decoder) chartErr() error {
	if d.chart.Damaged() {
		return &BlobError{GrammarBlob, grammar.ErrMisfit}
	}
	if d.chart.TooLarge() {
		return errTooLarge
	}
	return nil
}

// Next returns the next best translation. It is valid until the next call.
func (d *Decoder) Next() (t *Translation, ok bool) {
	if d.left <= 0 {
		return nil, false
	}
	d.left--
	t = &d.translation
	if d.derivation, t.Score, ok = d.kbest.Next(d.derivation); !ok {
		return nil, false
	}
	if d.rescorer != nil {
		d.rescoreExactly()
	}
	t.Words = d.spell(t.Words[:0], 0, 0, 0)
	return t, true
}
