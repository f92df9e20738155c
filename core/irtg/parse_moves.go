package irtg

import "slices"

// newNode also puts the node on the agenda.
func (c *chartBuilder) newNode(it item, category int32) int32 {
	c.found = append(c.found, finding{})
	f := &c.found[len(c.found)-1]
	f.prefix, f.start, f.end, f.done, f.held, f.category = it.prefix, it.start, it.end, it.done, it.held, category
	return c.addNode()
}

// junction is valid until the next call.
func (c *chartBuilder) junction(port, at int32) *junction {
	c.waits++
	number, fresh := c.ports.add(key{a: pack2(port, at)}, int32(len(c.junctions)))
	if fresh {
		c.junctions = slices.Grow(c.junctions, 1)[:number+1]
		j := &c.junctions[number]
		j.items, j.children = j.items[:0], j.children[:0]
	}
	return &c.junctions[number]
}

func (c *chartBuilder) scan(it item) (next int32, ok bool) {
	if int(it.end) < len(c.input) {
		next, ok = c.scans.get(key{a: pack2(it.prefix, c.input[it.end])})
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
	if w.node == none { // only words came before, so there is no other way here
		c.direct = append(c.direct, waiter{item: w.item, node: child.node})
		return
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
		c.newNode(it, none)
	}
	c.addEdge(node, none, 0, left, right)
}

func wholeKey(category int32, last spanCell) key {
	return key{a: pack2(category, last.before), b: pack2(last.start, last.end)}
}

func (c *chartBuilder) complete(it item, children, ending int32) {
	e := &c.prefixes[it.prefix].endings[ending]
	if it.start > 0 && !c.categories[e.category].inner {
		return
	}
	head, fresh := c.wholes.add(wholeKey(e.category, spanCell{it.done, it.start, it.end}), c.nodes)
	if fresh {
		c.newNode(item{done: c.lists.push(it.done, it.start, it.end)}, e.category)
	}
	best := e.uses[0]
	if len(e.uses) == 1 {
		c.addEdge(head, best, c.uses[best].logWeight, children)
		return
	}
	rules, fresh := c.alike.add(key{a: pack2(it.prefix, ending)}, c.nodes)
	if fresh {
		c.newNode(item{prefix: none, start: it.prefix, end: ending}, none)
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
