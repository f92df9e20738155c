package irtg

import (
	"fmt"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/search"
)

// A Search says how much of a product Decode builds.
type Search struct {
	// K is the number of derivations that are wanted; 0 means 1.
	K int
	// Beam is the most rules of the product that are tried for one state of the chart; 0 is exact.
	// It applies to back-off models on charts without cycles. All else is decoded exactly.
	Beam int
	// Limit is the most rules that are built; 0 means DefaultLimit.
	Limit int
}

// Decode is source-channel decoding: it returns the best derivations of the inputs, each weighing its weight
// in g times what the model gives its value in one component. That is the Product of the inputs' chart.
func (g *Grammar) Decode(inputs map[string]Value, component string, model NGrams, s Search) ([]Derivation, error) {
	in, err := g.Interpretation(component)
	if err != nil {
		return nil, err
	}
	chart, err := g.Parse(inputs)
	if err != nil {
		return nil, err
	}
	s.K = max(s.K, 1)
	if s.Limit <= 0 {
		s.Limit = DefaultLimit
	}
	if backOff, ok := model.(*BackOffModel); ok {
		if rules := newChartRules(chart, in, backOff); rules != nil {
			return rules.best(s)
		}
	}
	product, err := chart.Product(component, model, s.Limit)
	if err != nil {
		return nil, err
	}
	return product.Best(s.K)
}

// chartRules show a chart to package search. Their labels are the chart's rules, and then one
// for each final state, which puts <s> and </s> around its values.
type chartRules struct {
	chart   *Grammar
	model   search.Model
	forest  sorted
	outputs [][]forest.Symbol
	scores  []float64
}

// newChartRules returns nil for a chart that package search cannot take, and leaves it to Product to
// multiply or refuse: one with a cycle, a copy, a deletion, or values of different widths at one state.
func newChartRules(chart *Grammar, in *Interpretation, model *BackOffModel) *chartRules {
	operations, widths, err := chart.Operations(in)
	if err != nil {
		return nil
	}
	labels := len(chart.Rules) + len(chart.Final)
	c := &chartRules{
		chart: chart, model: search.Model{NGrams: model.model, Weight: math.Ln10},
		outputs: make([][]forest.Symbol, labels), scores: make([]float64, labels),
	}
	h := &graph{nodes: int32(len(chart.States))}
	add := func(head State, label int, operation Operation, weight float64, tails ...State) {
		c.outputs[label] = model.output(operation)
		c.scores[label] = math.Log(weight) + c.model.Estimate(c.outputs[label])
		h.addEdge(head, int32(label), c.scores[label], tails...)
	}
	var below []int
	for r, rule := range chart.Rules {
		below = below[:0]
		for _, child := range rule.Children {
			below = append(below, widths[child])
		}
		if rule.Weight == 0 || slices.Contains(below, 0) {
			continue
		}
		if len(below) > math.MaxInt16 || operations[r].Linear(below) != nil {
			return nil
		}
		add(rule.State, r, operations[r], rule.Weight, rule.Children...)
	}
	goal := h.addNode()
	for i, state := range chart.Final {
		add(goal, len(chart.Rules)+i, sentences(widths[state]), 1, state)
	}
	h.prune()
	if c.forest = h.sort(goal); len(c.forest.cycles) > 0 {
		return nil
	}
	return c
}

// sentences is the operation that makes each component of its one child a sentence.
func sentences(width int) (operation Operation) {
	for fragment := range width {
		if fragment > 0 {
			operation = append(operation, Piece{Kind: Break})
		}
		operation = append(operation, Piece{Kind: Word, Text: ngram.Reserved[ngram.Begin]},
			Piece{Kind: Fragment, Fragment: fragment}, Piece{Kind: Word, Text: ngram.Reserved[ngram.End]})
	}
	return operation
}

// output is an operation's yield in the model's vocabulary.
func (m *BackOffModel) output(operation Operation) []forest.Symbol {
	output := make([]forest.Symbol, 0, len(operation))
	for _, piece := range operation {
		switch piece.Kind {
		case Word:
			output = append(output, forest.Symbol(m.ids[piece.Text]))
		case Fragment:
			output = append(output, forest.Child(piece.Child, piece.Fragment))
		case Break:
			output = append(output, forest.Break)
		case Open, Close:
		}
	}
	return output
}

func (c *chartRules) Alternatives(edge int32) int32 { return c.forest.edges.Edges[edge].Label + 1 }

func (c *chartRules) Score(rule int32) float64 { return c.scores[rule] }

func (c *chartRules) Output(dst []forest.Symbol, rule int32, _ int) []forest.Symbol {
	return append(dst, c.outputs[rule]...)
}

func (c *chartRules) best(s Search) ([]Derivation, error) {
	models := []search.Model{c.model}
	beam := search.NewBeam(s.Beam, models)
	if s.K > 1 {
		beam = beam.WithoutThresholds() // they would drop the runners-up
	}
	product := search.New(models)
	product.Limit = min(s.Limit, math.MaxInt32/(2*forest.MaxFragments))
	if !product.Run(&c.forest.edges, c, beam) {
		if product.TooLarge() {
			return nil, fmt.Errorf("%w: it goes past the limit of %d rules; a narrow beam builds fewer", ErrTooLarge, product.Limit)
		}
		return nil, nil
	}
	found := product.Product(s.K == 1)
	for edge := range found.Edges {
		_, rule := product.Origin(int32(edge))
		if int(rule) >= len(c.chart.Rules) {
			rule = none
		}
		found.Edges[edge].Label = rule
	}
	// To list derivations, a Forest needs to know only which node is no state.
	f := Forest{sorted: sorted{edges: *found}, grammar: c.chart, states: make([]State, found.Nodes())}
	f.states[found.Goal()] = none
	return f.Best(s.K)
}
