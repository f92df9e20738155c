package chart

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
)

// parseFrom adds the nodes that begin at start, shortest first.
func (c *Chart) parseFrom(start int32) {
	c.reach = c.measureFrom(start)
	c.positions[start].firstNode, c.positions[start].endNode = c.Forest.Nodes(), c.Forest.Nodes()
	c.readWords(start, none, c.grammar.Root(), 0)
	if c.options.PassThrough {
		c.passThrough(start)
	}
	// Swaps are not bound by the span limit.
	for end := start + 1; end <= max(c.reach, c.positions[start].runEnd, c.positions[start].swapEnd); end++ {
		if end > c.reach {
			c.positions[end].items = none
		}
		c.matchSwaps(start, end)
		c.complete(start, end)
		c.addRun(start, end)
		c.positions[start].endNode = c.Forest.Nodes()
		for id := c.positions[end].items; id != none && !c.TooLarge(); id = c.items[id].next {
			if prefix, weight := c.items[id].prefix, c.items[id].weight; prefix.Continues() {
				c.readWords(end, id, prefix, weight)
				c.readGaps(end, id, prefix, weight)
			}
		}
	}
}

// measureFrom sets the distances from start, and returns the last position within the span limit.
func (c *Chart) measureFrom(start int32) (reach int32) {
	c.positions[start].distance, reach = 0, start
	limit := c.options.MaxSpan
	if start == 0 && c.options.Framed {
		limit = math.MaxInt32
	}
	for p := start; p <= reach; p++ {
		distance := c.positions[p].distance
		if int(distance) >= limit || distance == math.MaxInt32 {
			continue
		}
		for _, a := range c.arcsFrom(p) {
			for ; reach < a.to; reach++ {
				c.positions[reach+1].distance, c.positions[reach+1].items = math.MaxInt32, none
			}
			c.positions[a.to].distance = min(c.positions[a.to].distance, distance+1)
		}
	}
	return reach
}

// readWords extends an item that ends at from by each word that follows.
func (c *Chart) readWords(from, id int32, prefix grammar.Prefix, weight float64) {
	for _, a := range c.arcsFrom(from) {
		if a.word == lattice.None || !c.within(a.to) {
			continue
		}
		if longer := c.steps.extend(c.grammar, prefix, a.word); longer != (grammar.Prefix{}) {
			c.addItem(a.to, item{prefix: longer, weight: weight + a.weight, previous: id, last: a.index})
		}
	}
}

// readGaps extends an item that ends at from by each node that follows.
func (c *Chart) readGaps(from, id int32, prefix grammar.Prefix, weight float64) {
	label, longer := int32(none), grammar.Prefix{}
	for node := c.positions[from].firstNode; node < c.positions[from].endNode; node++ {
		span := &c.spans[node]
		if span.To > c.reach {
			return
		}
		if span.Label == runLabel {
			continue
		}
		if span.Label != label {
			label, longer = span.Label, c.fillGap(prefix, span.Label)
		}
		if longer != (grammar.Prefix{}) && c.within(span.To) && c.sameZone(from, span.To) {
			c.addItem(span.To, item{prefix: longer, weight: weight, previous: id, last: ^node})
		}
	}
}

func (c *Chart) fillGap(prefix grammar.Prefix, label int32) grammar.Prefix {
	if int(label) >= len(c.grammar.Labels) {
		return grammar.Prefix{}
	}
	return c.steps.extend(c.grammar, prefix, grammar.Gap(label))
}

func (c *Chart) within(p int32) bool { return p <= c.reach && c.positions[p].distance != math.MaxInt32 }

func (c *Chart) sameZone(from, to int32) bool { return c.positions[from].zone == c.positions[to].zone }

func (c *Chart) addItem(end int32, it item) int32 {
	id := int32(len(c.items))
	it.next, c.positions[end].items = c.positions[end].items, id
	c.items = append(c.items, it)
	return id
}

// completions are the source sides that cover one span, listed by the label of their rules.
type completions struct {
	all    []completion
	first  []int32 // by label
	labels []int32 // those that have any, highest first
}

type completion struct {
	item, rule, endRule int32
	next                int32
}

// complete turns the items that cover a span and have rules into nodes. Lower
// labels come first, so a unary rule's node is still to come when its child is made.
func (c *Chart) complete(start, end int32) {
	todo := &c.completions
	todo.all = todo.all[:0]
	for id := c.positions[end].items; id != none; id = c.items[id].next {
		if p := &c.items[id].prefix; p.FirstRule < p.EndRule {
			c.listRules(id)
		}
	}
	for len(todo.labels) > 0 {
		label := todo.labels[len(todo.labels)-1]
		todo.labels = todo.labels[:len(todo.labels)-1]
		for i := todo.first[label]; i != none; i = todo.all[i].next {
			c.addEdge(todo.all[i])
		}
		todo.first[label] = none
		node := c.addNode(Span{start, end, label})
		if prefix := c.fillGap(c.grammar.Root(), label); prefix != (grammar.Prefix{}) && c.sameZone(start, end) {
			c.listRules(c.addItem(end, item{prefix: prefix, previous: none, last: ^node}))
		}
	}
}

func (c *Chart) listRules(id int32) {
	todo, prefix := &c.completions, c.items[id].prefix
	for rule := prefix.FirstRule; rule < prefix.EndRule; {
		label, end := c.piece, prefix.EndRule
		if int(rule) < c.grammar.Len() {
			label, end = c.grammar.Group(rule, end)
		}
		if todo.first[label] == none {
			todo.labels = append(todo.labels, label)
			for i := len(todo.labels) - 1; i > 0 && todo.labels[i-1] < label; i-- {
				todo.labels[i-1], todo.labels[i] = label, todo.labels[i-1]
			}
		}
		todo.all = append(todo.all, completion{id, rule, end, todo.first[label]})
		todo.first[label], rule = int32(len(todo.all)-1), end
	}
}

func (c *Chart) addEdge(done completion) {
	c.check(done.item, done.rule, done.endRule)
	tails := c.tails[:0]
	for it := done.item; it != none; it = c.items[it].previous {
		if last := c.items[it].last; last < 0 {
			tails = append(tails, ^last)
		}
	}
	slices.Reverse(tails)
	c.tails = tails
	gaps := float64(c.perWord * float64(len(tails))) // which Score takes for words
	c.Forest.AddEdge(done.rule, c.Score(done.rule)-gaps+c.items[done.item].weight, tails...)
	c.edges = append(c.edges, edge{done.item, done.endRule})
}

func (c *Chart) addNode(span Span) int32 {
	c.spans = append(c.spans, span)
	return c.Forest.AddNode()
}

// steps remembers recent steps through the trie. The same prefix meets the same
// word from many starts and after gaps of many lengths.
type steps [1 << stepBits]struct {
	key    uint64
	longer grammar.Prefix
}

const stepBits = 12

func (s *steps) extend(g *grammar.Grammar, prefix grammar.Prefix, symbol int32) grammar.Prefix {
	key := uint64(prefix.ID())<<32 | uint64(uint32(symbol))
	step := &s[key*0x9e3779b97f4a7c15>>(64-stepBits)]
	if step.key != key {
		step.key, step.longer = key, g.Extend(prefix, symbol)
	}
	return step.longer
}
