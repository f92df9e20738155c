// Package grammar holds synchronous grammars: as a Table of rules, and packed as
// a trie of source sides that is used in place.
package grammar

import (
	"strconv"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
)

// A Grammar is a packed set of rules, safe for concurrent use. Rules with the same
// source side are numbered consecutively: by label, and then best first.
type Grammar struct {
	// Labels are ordered so that a unary rule leads from a lower to a higher one.
	Labels         []string
	Source, Target Vocabulary

	// The trie, by node, breadth first. Its symbols are the labels and then the source words.
	symbols  blob.Keys
	children blob.Starts
	rules    blob.Starts

	fragments []int // by label: how many its rules write

	// By rule.
	labels  blob.Column // absent if there is only one
	scores  blob.Floats
	streams []stream
	links   blob.Column // by symbol of the first stream: 1 + its link; absent if there are none
}

// A stream holds one output of each rule. The first one is the target side.
type stream struct {
	starts  blob.Starts
	symbols blob.Column
	// Codes below len(specials) are children and breaks; the words follow.
	specials []forest.Symbol
}

// Open returns the grammar among a blob's sections. Faults are recorded in r.
// Whether each rule suits its source side is left to Fits: a pass over all would double the time to a first translation.
func Open(r *blob.Reader) *Grammar {
	labels := r.Strings("labels")
	g := &Grammar{Labels: labels.All(), Source: openVocabulary(r, "source"), Target: openVocabulary(r, "target")}
	g.scores = r.Floats("rule.scores")
	g.symbols = r.Keys("trie.symbols", len(g.Labels)+g.Source.Len())
	g.children = r.Starts("trie.children", 1, g.symbols.Len())
	g.rules = r.Starts("trie.rules", 0, g.Len())
	r.Require(len(g.Labels) > 0 && g.children.Len() == g.symbols.Len() && g.rules.Len() == g.symbols.Len(), "trie.symbols")
	if len(g.Labels) > 1 {
		g.labels = r.Column("rule.labels", len(g.Labels))
		r.Require(g.labels.Len() == g.Len(), "rule.labels")
	}
	for i := 0; i == 0 || r.Has(streamName(i)); i++ {
		words := 1 << 30 // a further stream's tokens are bounded by the model that reads them
		if i == 0 {
			words = g.Target.Len()
		}
		g.streams = append(g.streams, openStream(r, streamName(i), g.Len(), words))
	}
	if r.Has("rule.links") {
		g.links = r.Column("rule.links", 1<<8)
		r.Require(g.links.Len() == g.streams[0].symbols.Len(), "rule.links")
	}
	if r.Err() == nil {
		r.Require(g.rules[1] == 0 && g.isShallow(), "trie.children")
		r.Require(g.unaryRulesLeadUp(), "rule.labels")
		r.Require(g.countFragments(), streamName(0))
	}
	return g
}

func streamName(i int) string { return "out" + strconv.Itoa(i) }

func openStream(r *blob.Reader, name string, rules, words int) (s stream) {
	specials := r.Column(name+"/specials", 1<<30)
	for i := range int32(specials.Len()) {
		s.specials = append(s.specials, ^forest.Symbol(specials.At(i)))
	}
	s.symbols = r.Column(name, len(s.specials)+words)
	s.starts = r.Starts(name+"/n", 0, s.symbols.Len())
	r.Require(s.starts.Len() == rules, name)
	return s
}

// Len is the number of rules.
func (g *Grammar) Len() int { return g.scores.Len() }

// Streams is the number of outputs that each rule has.
func (g *Grammar) Streams() int { return len(g.streams) }

// A Prefix is the start of some source sides. The zero value starts none.
type Prefix struct {
	firstChild, endChild int32
	// FirstRule and EndRule delimit the rules whose source side is the prefix itself.
	FirstRule, EndRule int32
}

// Continues reports whether a longer source side starts with p.
func (p Prefix) Continues() bool { return p.firstChild < p.endChild }

// ID tells prefixes that continue apart.
func (p Prefix) ID() int32 { return p.firstChild }

// Root is the empty prefix.
func (g *Grammar) Root() Prefix { return g.prefix(0) }

func (g *Grammar) prefix(node int32) Prefix {
	return Prefix{g.children[node], g.children[node+1], g.rules[node], g.rules[node+1]}
}

// Extend returns p followed by a source word or a Gap.
func (g *Grammar) Extend(p Prefix, symbol int32) Prefix {
	node := g.symbols.Find(p.firstChild, p.endChild, trieSymbol(symbol, len(g.Labels)))
	if node < 0 {
		return Prefix{}
	}
	return g.prefix(node)
}

func trieSymbol(symbol int32, labels int) int32 {
	if symbol < 0 {
		return Gap(symbol)
	}
	return symbol + int32(labels)
}

// Group returns the label of a rule, and where the rules with that label end, before end.
func (g *Grammar) Group(rule, end int32) (label, groupEnd int32) {
	if len(g.Labels) == 1 {
		return 0, end
	}
	label = g.labels.At(rule)
	for rule++; rule < end && g.labels.At(rule) == label; {
		rule++
	}
	return label, rule
}

func (g *Grammar) label(rule int32) int32 {
	if len(g.Labels) == 1 {
		return 0
	}
	return g.labels.At(rule)
}

// Score is the rule's weighted features plus what the n-gram models make of its words out of context.
func (g *Grammar) Score(rule int32) float64 { return g.scores.At(rule) }

// Length is the number of symbols on a rule's target side.
func (g *Grammar) Length(rule int32) int32 {
	return g.streams[0].starts[rule+1] - g.streams[0].starts[rule]
}

// Output appends one of a rule's outputs to dst. Stream 0 is the target side.
func (g *Grammar) Output(dst []forest.Symbol, rule int32, stream int) []forest.Symbol {
	s := &g.streams[stream]
	specials := int32(len(s.specials))
	for i, end := s.starts[rule], s.starts[rule+1]; i < end; i++ {
		if code := s.symbols.At(i); code < specials {
			dst = append(dst, s.specials[code])
		} else {
			dst = append(dst, forest.Symbol(code-specials))
		}
	}
	return dst
}

// Link returns the position in the source side that a symbol of the target side translates, or NoLink.
func (g *Grammar) Link(rule int32, position int) int {
	if g.links.Len() == 0 {
		return NoLink
	}
	return int(g.links.At(g.streams[0].starts[rule]+int32(position))) - 1
}
