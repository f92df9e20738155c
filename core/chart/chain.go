package chart

import (
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
)

// A Placer scores rules by where in a lattice they stand. The arcs that it is given are
// those that a source side matched, in order. Rules from the grammar's Len on are pass-through rules.
type Placer interface {
	// Read is called once for a lattice, before any of its rules is placed.
	Read(l *lattice.Lattice)
	// Place adds to scores[i] what rule first+i gains on these arcs. It reports false if it added nothing.
	Place(scores []float64, arcs []int32, first int32) bool
	// AddFeatures adds the values that Place weighed for one rule, by the model's features.
	AddFeatures(values []float64, arcs []int32, rule int32)
}

// Chain makes c a parser of chains: rules without gaps follow one another along a path of the
// lattice, which alone changes the order of words. Its work is linear in the lattice.
func (c *Chart) Chain(p Placer) {
	c.placer = p
	c.options.Glue, c.options.InvertedGlue, c.options.Framed = true, false, false
}

// In a sentence of so few tokens no rule may drop a word, or nothing might be left.
const fewWords = 3

// matchChains adds a piece for each path that is a source side. They are glued as any others.
func (c *Chart) matchChains() {
	c.placer.Read(c.lattice)
	c.path, c.mayDrop = c.path[:0], false
	for i := range c.lattice.Arcs {
		c.mayDrop = c.mayDrop || c.lattice.Arcs[i].Place >= fewWords
	}
	for start := int32(0); start < c.lattice.Last() && !c.TooLarge(); start++ {
		c.follow(start, start, item{prefix: c.grammar.Root()}, none)
	}
}

// follow extends the item that leads from start to a position by each arc that leaves there.
func (c *Chart) follow(start, at int32, shorter item, id int32) {
	depth := len(c.path)
	for _, a := range c.arcsFrom(at) {
		c.path = append(c.path[:depth], a.index)
		it := item{weight: shorter.weight + a.weight, previous: id, last: a.index}
		if depth == 0 && c.options.PassThrough && c.lattice.Arcs[a.index].Copy != lattice.None {
			it.prefix = c.copyRule(a.index)
			c.addPiece(Span{start, a.to, c.piece}, it)
		}
		if a.word == lattice.None {
			continue
		}
		if it.prefix = c.steps.extend(c.grammar, shorter.prefix, a.word); it.prefix == (grammar.Prefix{}) {
			continue
		}
		if longer := c.addPiece(Span{start, a.to, c.piece}, it); it.prefix.Continues() && !c.TooLarge() {
			c.follow(start, a.to, it, longer)
		}
	}
	c.path = c.path[:depth]
}

// addPiece adds an item, and a node if it has rules. Where their place changes their order, each gets its own edge.
func (c *Chart) addPiece(span Span, it item) (id int32) {
	id, c.items = int32(len(c.items)), append(c.items, it)
	first, end := it.prefix.FirstRule, it.prefix.EndRule
	if first == end {
		return id
	}
	c.check(id, first, end)
	c.placed = slices.Grow(c.placed[:0], int(end-first))[:end-first]
	clear(c.placed)
	run, edges := end-first, len(c.edges)
	if c.placer.Place(c.placed, c.path, first) || !c.mayDrop {
		run = 1
	}
	for rule := first; rule < end; rule += run {
		if !c.mayDrop && c.Kind(rule) == Listed && c.grammar.Length(rule) == 0 {
			continue
		}
		c.Forest.AddEdge(rule, c.Score(rule)+it.weight+c.placed[rule-first])
		c.edges = append(c.edges, edge{id, rule + run})
	}
	if len(c.edges) > edges {
		c.addNode(span)
	}
	return id
}

// AddPlaced adds the features that a rule has from its place at an edge of a chain.
func (c *Chart) AddPlaced(values []float64, edge, rule int32) {
	if c.placer != nil && c.edges[edge].item != none {
		c.path = c.Matches(c.path[:0], edge)
		c.placer.AddFeatures(values, c.path, rule)
	}
}
