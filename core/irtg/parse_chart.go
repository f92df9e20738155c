package irtg

import (
	"fmt"
	"slices"
)

// A chartBuilder parses one value from the bottom up, with an agenda.
type chartBuilder struct {
	*ruleIndex
	graph
	input     []int32 // tokens; none for a break and for what the grammar lacks
	after     []int32 // in TagTrees, by position: the end of the subtree that starts there, or 0
	lists     spanLists
	found     []finding // by node
	items     numbering // nodes
	wholes    numbering // nodes, by category and spans
	alike     numbering // nodes, by prefix and ending
	ports     numbering // junctions, by port and position
	junctions []junction
	waits     int
}

// maxPooled is the size of the largest chart whose memory is kept: a small one would have to clear it all.
const maxPooled = 1 << 16

func (x *ruleIndex) builder() *chartBuilder {
	c, ok := x.builders.Get().(*chartBuilder)
	if !ok {
		return &chartBuilder{ruleIndex: x, lists: spanLists{cells: make([]spanCell, 1)}}
	}
	c.nodes, c.edges, c.tails, c.found = 0, c.edges[:0], c.tails[:0], c.found[:0]
	c.lists.cells, c.junctions, c.waits = c.lists.cells[:1], c.junctions[:0], 0
	for _, n := range []*numbering{&c.items, &c.wholes, &c.alike, &c.ports, &c.lists.numbers} {
		n.reset()
	}
	return c
}

// An item is a prefix of some operations that matches the input. Its last fragment lies from start to
// end, and done lists the earlier ones. Of its children it remembers only those that occur again,
// so a string has n² items for a prefix of any length.
type item struct {
	prefix, start, end int32
	done, held         int32
}

// A finding is what a node stands for: an item, or a category over the spans in item.done, or the rules
// of the ending item.end at the prefix item.start.
type finding struct {
	item
	category int32
}

// A junction is where items meet the children whose fragments start at their end.
type junction struct {
	items    []waiter
	children []arrival
}

type waiter struct {
	item       // with the prefix that it is to reach
	node int32 // of its children so far, or none
	hold bool
}

type arrival struct{ node, end, spans int32 }

func (x *ruleIndex) parse(f *Forest, v Value) error {
	if len(v.Strings)+len(v.Trees) == 0 || x.in.Algebra.OfTrees() != (len(v.Trees) > 0) {
		return fmt.Errorf("the input for [%s] is no value of %s", x.in.Name, x.in.Algebra)
	}
	c := x.builder()
	spelt := x.in.Algebra.spell(v)
	whole := c.read(spelt)
	for at := range int32(len(c.input) + 1) {
		c.advance(item{start: at, end: at}, none)
	}
	for next := int32(0); next < c.nodes && !c.full(); next++ {
		if found := &c.found[next]; found.category != none {
			c.announce(next, c.categories[found.category], found.done)
		} else if found.prefix != none {
			c.advance(found.item, next)
		}
	}
	if c.full() {
		return errLargeChart
	}
	goal := c.newNode(finding{item{}, none})
	for _, final := range c.finals {
		if node, ok := c.wholes.get(key{pack2(final, whole)}); ok {
			c.addEdge(goal, none, 0, node)
		}
	}
	c.write(f, goal)
	if c.size() <= maxPooled {
		x.builders.Put(c)
	}
	return nil
}

func (c *chartBuilder) write(f *Forest, goal int32) {
	c.sortInto(&f.sorted, goal)
	f.grammar, f.uses, f.nested = c.grammar, c.uses, false
	f.states, f.spans, f.alike = resized(f.states, len(f.was)), resized(f.spans, len(f.was)), f.alike[:0]
	f.lists.cells = append(f.lists.cells[:0], c.lists.cells...)
	for node, was := range f.was {
		f.states[node], f.spans[node] = none, c.found[was].done
		if found := &c.found[was]; found.category != none {
			f.states[node] = c.categories[found.category].state
		} else if found.prefix == none {
			f.alike = append(f.alike, alikeRules{int32(node), c.prefixes[found.start].endings[found.end].uses})
		}
	}
}

// read takes in the input, and returns the spans of its fragments.
func (c *chartBuilder) read(spelt Operation) (spans int32) {
	c.input, c.after = make([]int32, len(spelt)), make([]int32, len(spelt)+1)
	var open []int
	start := int32(0)
	for at, piece := range spelt {
		token, known := c.tokens[piece]
		if c.input[at] = token; !known {
			c.input[at] = none
		}
		switch piece.Kind {
		case Open:
			open = append(open, at)
		case Close:
			c.after[open[len(open)-1]], open = int32(at+1), open[:len(open)-1]
		case Break:
			spans, start = c.lists.push(spans, start, int32(at)), int32(at+1)
			fallthrough
		default:
			c.after[at] = int32(at + 1)
		}
	}
	return c.lists.push(spans, start, int32(len(spelt)))
}

// size counts double what is numbered as well.
func (c *chartBuilder) size() int {
	return len(c.edges) + c.waits + 2*(len(c.found)+len(c.junctions)+len(c.lists.cells))
}

func (c *chartBuilder) full() bool { return c.size() > MaxChartSize }

// newNode also puts the node on the agenda.
func (c *chartBuilder) newNode(f finding) int32 {
	c.found = append(c.found, f)
	return c.addNode()
}

// junction is valid until the next call.
func (c *chartBuilder) junction(port, at int32) *junction {
	c.waits++
	number, fresh := c.ports.add(key{pack2(port, at)}, int32(len(c.junctions)))
	if fresh {
		c.junctions = slices.Grow(c.junctions, 1)[:number+1]
		j := &c.junctions[number]
		j.items, j.children = j.items[:0], j.children[:0]
	}
	return &c.junctions[number]
}

func (c *chartBuilder) scan(it item) (next int32, ok bool) {
	if int(it.end) < len(c.input) {
		next, ok = c.scans.get(key{pack2(it.prefix, c.input[it.end])})
	}
	return next, ok
}

// advance draws all consequences of an item. A move that only one item can lead to needs no node of its own.
func (c *chartBuilder) advance(it item, node int32) {
	for ok := true; ok && !c.full(); it.end++ {
		p := &c.prefixes[it.prefix]
		for i := range p.endings {
			c.complete(it, node, int32(i))
		}
		for _, m := range p.moves {
			next := it
			next.prefix = m.next
			switch m.kind {
			case bindMove:
				j, w := c.junction(m.port, it.end), waiter{next, node, m.hold}
				j.items = append(j.items, w)
				for _, child := range j.children {
					c.bind(w, child)
				}
			case breakMove:
				c.jump(next, node)
			default:
				c.recall(next, node, m)
			}
		}
		it.prefix, ok = c.scan(it)
	}
}

// jump ends a fragment, and starts the next wherever the algebra lets it lie.
func (c *chartBuilder) jump(it item, node int32) {
	first, last := int32(0), int32(len(c.input))
	switch {
	case c.in.Algebra == TagTrees && !c.copies: // else the two sides of a hole may be met in different copies
		first, last = max(1, c.after[it.end]), c.after[it.end]
	case !c.in.Algebra.ofTuples():
		first = it.end
	}
	it.done = c.lists.push(it.done, it.start, it.end)
	for at := first; at <= last; at++ {
		it.start, it.end = at, at
		c.advance(it, node)
	}
}

func (c *chartBuilder) recall(it item, node int32, m move) {
	fragment := c.lists.at(c.lists.at(it.held, m.child).start, m.fragment)
	text := c.input[fragment.start:fragment.end]
	if m.kind == recallMove && fragment.start != it.end ||
		m.kind == copyMove && !slices.Equal(text, c.input[it.end:min(len(c.input), int(it.end)+len(text))]) {
		return
	}
	if it.end += int32(len(text)); m.hold {
		c.advance(it, node)
		return
	}
	it.held = c.lists.without(it.held, m.child)
	c.reach(it, node, none)
}

func (c *chartBuilder) bind(w waiter, child arrival) {
	if w.end = child.end; w.hold {
		w.held = c.lists.push(w.held, child.spans, 0)
	}
	c.reach(w.item, w.node, child.node)
}

// reach records one way to an item, unless the next word rules the item out.
func (c *chartBuilder) reach(it item, left, right int32) {
	if p := &c.prefixes[it.prefix]; len(p.moves)+len(p.endings) == 0 {
		if _, ok := c.scan(it); !ok {
			return
		}
	}
	node, fresh := c.items.add(key{pack2(it.prefix, it.done), pack2(it.start, it.end), uint64(it.held)}, c.nodes)
	if fresh {
		c.newNode(finding{it, none})
	}
	c.addEdge(node, none, 0, left, right)
}

func (c *chartBuilder) complete(it item, children, ending int32) {
	e := &c.prefixes[it.prefix].endings[ending]
	spans, best := c.lists.push(it.done, it.start, it.end), e.uses[0]
	head, fresh := c.wholes.add(key{pack2(e.category, spans)}, c.nodes)
	if fresh {
		c.newNode(finding{item{done: spans}, e.category})
	}
	if len(e.uses) == 1 {
		c.addEdge(head, best, c.uses[best].logWeight, children)
		return
	}
	rules, fresh := c.alike.add(key{pack2(it.prefix, ending)}, c.nodes)
	if fresh {
		c.newNode(finding{item{prefix: none, start: it.prefix, end: ending}, none})
		c.addEdge(rules, best, c.uses[best].logWeight)
	}
	c.addEdge(head, none, 0, children, rules)
}

// announce offers each fragment of a finished child to the items that wait for it, and to the operations that it starts.
func (c *chartBuilder) announce(node int32, of category, spans int32) {
	for i := range of.width() {
		port, fragment := of.port+i, c.lists.at(spans, of.width()-1-i)
		j, child := c.junction(port, fragment.start), arrival{node, fragment.end, spans}
		j.children = append(j.children, child)
		for _, w := range j.items {
			c.bind(w, child)
		}
		for _, m := range c.starts[port] {
			it := item{prefix: m.next, start: fragment.start, end: fragment.end}
			if m.hold {
				it.held = c.lists.push(0, spans, 0)
			}
			c.advance(it, node)
		}
	}
}
