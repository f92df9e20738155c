package irtg

import "fmt"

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
	direct    []waiter // items on the agenda that need no node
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
	c.run()
	if c.full() {
		return errLargeChart
	}
	goal := c.newNode(item{}, none)
	for _, final := range c.finals {
		if node, ok := c.wholes.get(wholeKey(final, c.lists.cells[whole])); ok {
			c.addEdge(goal, none, 0, node)
		}
	}
	c.write(f, goal)
	if c.size() <= maxPooled {
		x.builders.Put(c)
	}
	return nil
}

// run works off the agenda.
func (c *chartBuilder) run() {
	for next := int32(0); !c.full(); {
		if last := len(c.direct) - 1; last >= 0 {
			w := c.direct[last]
			c.direct = c.direct[:last]
			c.advance(w.item, w.node)
			continue
		}
		if next == c.nodes {
			return
		}
		if found := &c.found[next]; found.category != none {
			c.announce(next, c.categories[found.category], found.done)
		} else if found.prefix != none {
			c.advance(found.item, next)
		}
		next++
	}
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
	return len(c.edges) + len(c.direct) + c.waits + 2*(len(c.found)+len(c.junctions)+len(c.lists.cells))
}

func (c *chartBuilder) full() bool { return c.size() > MaxChartSize }
