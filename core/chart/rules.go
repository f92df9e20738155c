package chart

import (
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A Kind says where a rule comes from. The chart's own rules are numbered after
// the grammar's: first the fixed ones, then a pass-through rule for each arc, and then one for each swap.
type Kind int32

// The kinds of rule.
const (
	// Start makes the first piece the beginning of the sentence.
	Start Kind = iota
	// Glue adds the next piece.
	Glue
	// Finish ends the sentence.
	Finish
	// Run makes a piece the first of those on one side of a swap, or of a sentence that may be inverted.
	Run
	// Invert puts the next piece before all that came earlier.
	Invert
	// Enclose begins and ends a sentence that may be inverted.
	Enclose
	// PassThrough copies a word.
	PassThrough
	// Swap lets two neighbours change places.
	Swap
	// Listed is a rule of the grammar.
	Listed

	fixedRules = PassThrough
)

var fixedOutputs = [fixedRules][]forest.Symbol{
	Start:   {forest.Symbol(ngram.Begin), forest.Child(0, 0)},
	Glue:    {forest.Child(0, 0), forest.Child(1, 0)},
	Run:     {forest.Child(0, 0)},
	Invert:  {forest.Child(1, 0), forest.Child(0, 0)},
	Enclose: {forest.Symbol(ngram.Begin), forest.Child(0, 0), forest.Symbol(ngram.End)},
	Finish:  {forest.Child(0, 0), forest.Symbol(ngram.End)},
}

// A Scorer weighs what the grammar's scores do not cover.
type Scorer interface {
	// Rule scores one of the chart's own rules, as grammar.Grammar.Score would.
	Rule(kind Kind, output []forest.Symbol) float64
	// Weigh scores features from the lattice.
	Weigh(features []lattice.Feature) float64
}

// Kind returns that of a rule.
func (c *Chart) Kind(rule int32) Kind {
	own := rule - int32(c.grammar.Len())
	if own < 0 {
		return Listed
	}
	if rule >= c.swapRule(0) {
		return Swap
	}
	return min(Kind(own), PassThrough)
}

func (c *Chart) ownRule(kind Kind) int32 { return int32(c.grammar.Len()) + int32(kind) }

func (c *Chart) swapRule(swap int32) int32 { return c.ownRule(PassThrough) + int32(len(c.arcs)) + swap }

// Alternatives returns the end of the rules that can stand at an edge.
func (c *Chart) Alternatives(edge int32) int32 { return c.edges[edge].endRule }

// Score returns that of a rule. Where the lattice weighs each word, a matched rule's gaps count as words here,
// and its edge takes that back.
func (c *Chart) Score(rule int32) float64 {
	switch kind := c.Kind(rule); kind {
	case Listed:
		return c.grammar.Score(rule) + float64(c.perWord*float64(c.grammar.Length(rule)))
	case PassThrough:
		return c.copies[rule-c.ownRule(PassThrough)]
	case Swap:
		return 2 * c.perWord
	default:
		return c.glueScores[kind]
	}
}

// Output appends one of a rule's outputs to dst.
func (c *Chart) Output(dst []forest.Symbol, rule int32, stream int) []forest.Symbol {
	switch kind := c.Kind(rule); {
	case kind == Listed:
		return c.grammar.Output(dst, rule, stream)
	case kind == Swap:
		return append(dst, forest.Child(1, 0), forest.Child(0, 0))
	case kind != PassThrough:
		return append(dst, fixedOutputs[kind]...)
	case stream > 0:
		return append(dst, forest.Symbol(ngram.Unknown))
	}
	arc := &c.lattice.Arcs[rule-c.ownRule(PassThrough)]
	dst = append(dst, forest.Symbol(arc.Copy))
	for _, word := range c.lattice.Rest(arc) {
		dst = append(dst, forest.Symbol(word))
	}
	return dst
}

// passThrough matches the pass-through rule of each arc that leaves start.
func (c *Chart) passThrough(start int32) {
	for _, a := range c.arcsFrom(start) {
		if c.lattice.Arcs[a.index].Copy == lattice.None || !c.within(a.to) {
			continue
		}
		c.addItem(a.to, item{prefix: c.copyRule(a.index), weight: a.weight, previous: none, last: a.index})
	}
}

// copyRule scores the pass-through rule of an arc, and returns it as the only one of a source side.
func (c *Chart) copyRule(arc int32) grammar.Prefix {
	rule := c.ownRule(PassThrough) + arc
	c.output = c.Output(c.output[:0], rule, 0)
	c.copies[arc] = c.scorer.Rule(PassThrough, c.output) + float64(c.perWord*float64(len(c.output)))
	return grammar.Prefix{FirstRule: rule, EndRule: rule + 1}
}
