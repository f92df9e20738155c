package decoder

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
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

	// Set by a Study.
	entries    func(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error)
	chartEdges []int32 // by edge of the forest that is searched, unless that is the chart's

	lattice     *lattice.Lattice
	left        int // how many more translations were asked for
	derivation  forest.Derivation
	translation Translation

	// Stacks of the rules that are being spelt out.
	symbols []forest.Symbol
	matches []int32

	words  []Word
	tokens []int32
	input  input
	values []float64
}

// A Translation is the output of one derivation.
type Translation struct {
	Score float64
	Words []Word
}

// A Word is one word of a Translation.
type Word struct {
	ID     int32 // in the target vocabulary
	Arc    int32 // the arc of the lattice that it translates, or lattice.None
	Copied bool  // whether it is that arc's own text, passed through
	// Step is the one in the derivation that wrote it, at this Position of its rule's output.
	Step, Position int32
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
	if found && k > 1 && d.rescorer == nil && !d.beam.Covers(d.kbest.Weight(0)-d.kbest.Weight(k-1)) {
		found = d.multiply(f, rules, d.beam.WithoutThresholds(), k)
	}
	if found {
		d.left = k
	}
	return found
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
	if d.chart.TooLarge() || d.search.TooLarge() {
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

// spell appends the words that a step of the derivation writes to one fragment of a stream.
func (d *Decoder) spell(words []Word, step int32, stream, fragment int) []Word {
	edge, rule := d.origin(d.derivation[step].Edge)
	firstSymbol, firstMatch := len(d.symbols), len(d.matches)
	d.symbols, d.matches = d.chart.Output(d.symbols, rule, stream), d.chart.Matches(d.matches, edge)
	matches := d.matches[firstMatch:]
	for position, symbol := range d.symbols[firstSymbol:] {
		switch {
		case symbol == forest.Break:
			fragment--
		case fragment != 0:
		case !symbol.IsWord():
			child, childFragment := symbol.Child()
			words = d.spell(words, d.derivation[step].Children+int32(child), stream, childFragment)
		default:
			if word, ok := d.word(rule, stream, position, symbol, matches); ok {
				word.Step, word.Position = step, int32(position)
				words = append(words, word)
			}
		}
	}
	d.symbols, d.matches = d.symbols[:firstSymbol], d.matches[:firstMatch]
	return words
}

// word returns what stands at a position of a rule's output, unless that is a boundary of the sentence.
func (d *Decoder) word(rule int32, stream, position int, symbol forest.Symbol, matches []int32) (word Word, ok bool) {
	kind, word := d.chart.Kind(rule), Word{ID: int32(symbol), Arc: lattice.None}
	if kind == chart.PassThrough {
		return Word{ID: int32(symbol), Arc: matches[0], Copied: true}, true
	}
	if kind == chart.Listed && stream == 0 {
		if link := d.model.Grammar.Link(rule, position); link >= 0 && link < len(matches) {
			word.Arc = max(matches[link], lattice.None)
		}
	}
	return word, kind == chart.Listed && !isBoundary(word.ID)
}

// Features returns the feature values of the last translation, by Weights. It reuses dst.
func (d *Decoder) Features(dst []float64) []float64 {
	m := d.model
	values := append(dst[:0], make([]float64, len(m.Features))...)
	values[wordPenalty] = perWord * float64(len(d.translation.Words))
	addFeatures(values, d.lattice.EachWord, len(d.translation.Words))
	for _, step := range d.derivation {
		edge, rule := d.origin(step.Edge)
		d.addRule(values, edge, rule)
	}
	for i := range m.NGrams {
		d.addNGrams(values, i)
	}
	if m.ruleFeatures == nil {
		rest := d.translation.Score
		if d.rescorer != nil {
			rest = d.rescorer.without
		}
		for i, value := range values {
			rest -= float64(m.Weights[i] * value)
		}
		values[len(values)-1] = rest
	}
	if d.rescorer != nil {
		values = append(values, d.rescorer.values[:]...)
	}
	return values
}

func (d *Decoder) addRule(values []float64, edge, rule int32) {
	kind := d.chart.Kind(rule)
	if feature, ok := d.model.kindFeature(kind); ok {
		values[feature]++
	}
	if kind == chart.Listed && d.model.ruleFeatures != nil {
		d.model.ruleFeatures.AddTo(values, rule)
	}
	d.chart.AddPlaced(values, edge, rule)
	d.chart.Features(edge, func(features []lattice.Feature) { addFeatures(values, features, 1) })
}

func addFeatures(values []float64, features []lattice.Feature, times int) {
	for _, f := range features {
		values[f.ID] += float64(float64(f.Value) * float64(times))
	}
}

func (d *Decoder) addNGrams(values []float64, model int) {
	m, words := &d.model.NGrams[model], d.translation.Words
	if m.Stream != 0 {
		d.words = d.spell(d.words[:0], 0, m.Stream, 0)
		words = d.words
	}
	d.tokens = d.tokens[:0]
	for _, word := range words {
		token := m.Token(word.ID)
		d.tokens = append(d.tokens, token)
		if token == ngram.Unknown {
			values[unknownFeature(model)]++
		}
	}
	values[scoreFeature(model)] += m.NGrams.Sentence(d.tokens)
}
