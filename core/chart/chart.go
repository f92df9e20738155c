// Package chart parses a lattice with the source side of a synchronous grammar.
// The result is a forest with one edge for each way in which a source side covers
// a span; the rules that share that side are the edge's alternatives.
package chart

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
)

// Options say which derivations there are beside the grammar's own.
type Options struct {
	// Goal is the label of a derivation that the grammar makes of the whole input.
	Goal string
	// MaxSpan is the most words that a rule of the grammar covers, gaps included.
	MaxSpan int
	// Glue lets any sequence of pieces cover the input.
	Glue bool
	// InvertedGlue also lets a piece go before all earlier ones.
	InvertedGlue bool
	// PassThrough lets any word stand for itself.
	PassThrough bool
	// Framed replaces Glue by the grammar's own: the lattice starts with <s>, from which spans have no limit, and ends with </s>.
	Framed bool
	// Piece, unless empty, replaces grammar.PieceLabel.
	Piece string
}

// A Chart holds the arenas for one parse at a time. It is for one goroutine.
type Chart struct {
	Forest forest.Forest

	grammar *grammar.Grammar
	options Options
	scorer  Scorer
	// Labels. Those that the grammar lacks get numbers beyond its own.
	piece, goal int32
	glueScores  [fixedRules]float64

	lattice   *lattice.Lattice
	arcs      []arc // by origin
	positions []position
	reach     int32 // the last position that a rule from the current start may reach
	items     []item
	spans     []Span    // by node
	edges     []edge    // by edge
	copies    []float64 // by arc of the lattice: the score of its pass-through rule

	placer  Placer    // nil unless it parses chains
	path    []int32   // the arcs that are being matched
	placed  []float64 // by rule of one source side
	mayDrop bool      // whether rules with no target apply

	nextSwap []int32 // by swap: like position.firstSwap
	perWord  float64

	checked []uint64 // a bit for each rule that starts a run of checked ones
	damaged bool

	completions completions
	steps       steps
	tails       []int32
	output      []forest.Symbol
	glued       []int32 // by position: the glue node that ends there, or none
	sameEnd     []int32 // by node: another that ends at the same position, or none
}

// A Span is what a node of the forest covers.
type Span struct {
	From, To int32
	Label    int32 // an index into the grammar's labels, or beyond them for glue
}

type arc struct {
	to, word int32
	index    int32 // in the lattice
	weight   float64
}

// A position is a node of the lattice.
type position struct {
	firstArc, zone     int32
	firstNode, endNode int32 // the forest's nodes that start here, shortest first
	joint, firstSwap   int32 // 1 + an index into the lattice's, or 0
	swapEnd, runEnd    int32 // how far swaps reach from here, and the runs of pieces that they need
	// For the current start: the fewest arcs from there, and the first item that ends here.
	distance, items int32
}

// An item is a prefix of source sides, matched from the current start up to some position.
type item struct {
	prefix   grammar.Prefix
	weight   float64 // of the arcs that it read
	previous int32   // the item one symbol shorter, or none
	last     int32   // the arc of the lattice that matched its last symbol, or ^node for a gap
	next     int32   // another item that ends at the same position, or none
}

type edge struct {
	item    int32 // or none, for glue
	endRule int32
}

const none = -1

// New returns a Chart for a grammar.
func New(g *grammar.Grammar, scorer Scorer, o Options) *Chart {
	c := &Chart{grammar: g, options: o, scorer: scorer, checked: make([]uint64, g.Len()/64+1)}
	piece := cmp.Or(o.Piece, grammar.PieceLabel)
	labels := slices.Concat(g.Labels, []string{piece, o.Goal})
	c.piece, c.goal = int32(slices.Index(labels, piece)), int32(slices.Index(labels, o.Goal))
	c.completions.first = slices.Repeat([]int32{none}, len(labels))
	for kind := range fixedRules {
		c.glueScores[kind] = scorer.Rule(kind, fixedOutputs[kind])
	}
	return c
}

// Parse fills Forest with the derivations of l, or empties it if there are none.
// The goal's outputs run from ngram.Begin to ngram.End.
func (c *Chart) Parse(l *lattice.Lattice) {
	c.Forest.Reset()
	c.items, c.spans, c.edges = c.items[:0], c.spans[:0], c.edges[:0]
	c.damaged = false
	c.index(l)
	if c.placer != nil {
		c.matchChains()
	} else {
		// From the right, so that whatever can fill a gap is complete when a rule reaches it (Sennrich 2014).
		for start := l.Last() - 1; start >= 0 && !c.TooLarge(); start-- {
			c.parseFrom(start)
		}
	}
	if c.damaged || c.TooLarge() || !c.addGoal() {
		c.Forest.Reset()
	}
}

// TooLarge reports whether the last Parse gave up, past forest.MaxSize matches.
func (c *Chart) TooLarge() bool { return len(c.items)+len(c.edges) > forest.MaxSize }

func (c *Chart) index(l *lattice.Lattice) {
	c.lattice = l
	c.positions = slices.Grow(c.positions[:0], int(l.Last())+2)[:l.Last()+2]
	clear(c.positions)
	c.copies = slices.Grow(c.copies[:0], len(l.Arcs))[:len(l.Arcs)]
	c.arcs = slices.Grow(c.arcs[:0], len(l.Arcs))[:len(l.Arcs)]
	for i := range l.Arcs {
		c.positions[l.Arcs[i].From].firstArc++
		c.positions[l.Arcs[i].To].zone = l.Arcs[i].Zone
	}
	for p := 1; p < len(c.positions); p++ {
		c.positions[p].firstArc += c.positions[p-1].firstArc
	}
	for i := len(l.Arcs) - 1; i >= 0; i-- {
		a := &l.Arcs[i]
		from := &c.positions[a.From]
		from.firstArc--
		c.arcs[from.firstArc] = arc{a.To, a.Word, int32(i), c.scorer.Weigh(a.Features(l))}
	}
	c.perWord = c.scorer.Weigh(l.EachWord)
	for i, joint := range l.Joints {
		c.positions[joint.At].joint = 1 + int32(i)
	}
	c.indexSwaps()
}

func (c *Chart) arcsFrom(p int32) []arc {
	return c.arcs[c.positions[p].firstArc:c.positions[p+1].firstArc]
}

// Span returns what a node covers.
func (c *Chart) Span(node int32) Span { return c.spans[node] }

// Matches appends what each symbol of an edge's source side matched: an arc of the lattice, or ^node.
func (c *Chart) Matches(dst []int32, edge int32) []int32 {
	start := len(dst)
	for it := c.edges[edge].item; it != none; it = c.items[it].previous {
		dst = append(dst, c.items[it].last)
	}
	slices.Reverse(dst[start:])
	return dst
}

// Features calls use with the features that an edge takes from the lattice, other than EachWord.
func (c *Chart) Features(edge int32, use func([]lattice.Feature)) {
	l, e := c.lattice, &c.Forest.Edges[edge]
	for it := c.edges[edge].item; it != none; it = c.items[it].previous {
		if arc := c.items[it].last; arc >= 0 {
			use(l.Arcs[arc].Features(l))
		}
	}
	switch c.Kind(e.Label) {
	case Swap:
		use(l.Swaps[e.Label-c.swapRule(0)].Features(l))
	case Glue:
		if left := c.spans[c.Forest.Tails(e)[0]]; left.Label == glueLabel {
			use(c.jointAt(left.To))
		}
	}
}
