package treerules

import (
	"encoding/binary"
	"sort"

	"github.com/treeling-mt/treeling/core/forest"
)

// A ruleRange is a node of the trie of the sorted keys: the rules that agree up to some token.
type ruleRange struct{ from, to int }

// A deriver finds every derivation of a pair of trees, whatever its links were. Its items are sequences of
// nodes on both sides. Their labels give the state, and a rule that fits them gives the items of its children.
type deriver struct {
	*Table

	sides   [2]side
	forest  *forest.Forest
	items   map[string]int32 // the node in the forest, or none
	scratch []byte
	// Stacks, which the items below leave as they found them.
	matches   []match
	variables []variable
	path      []variable
	edges     []int32
}

// A match is a rule that fits an item, with its range of variables.
type match struct{ rule, from, to int }

// A variable is where a rule leaves off, for a fragment of a child. Those of one child come in order.
type variable struct{ child, side, node int32 }

func (d *deriver) derivations(sides [2]side) *forest.Forest {
	d.sides, d.forest = sides, &forest.Forest{}
	clear(d.items)
	d.derive([2][]int32{{0}, {0}})
	d.forest.Trim()
	return d.forest
}

func (d *deriver) derive(nodes [2][]int32) int32 {
	d.scratch = append(d.scratch[:0], byte(len(nodes[source])), byte(len(nodes[source])>>8))
	for _, side := range nodes {
		for _, n := range side {
			d.scratch = binary.AppendUvarint(d.scratch, uint64(n))
		}
	}
	if node, known := d.items[string(d.scratch)]; known {
		return node
	}
	item := string(d.scratch)
	firstMatch, firstVariable, firstEdge := len(d.matches), len(d.variables), len(d.edges)
	d.scratch = appendState(d.scratch[:0], d.sides, nodes)
	if state, known := d.stateIDs[key(d.scratch)]; known {
		d.match(d.states[state], len(d.scratch)/tokenSize, &nodes, source, 0, nodes[source][0])
	}
	for _, m := range d.matches[firstMatch:] {
		d.deriveChildren(m)
	}
	node := int32(none)
	for edges := d.edges[firstEdge:]; len(edges) > 0; edges = edges[2+edges[1]:] {
		d.forest.AddEdge(edges[0], 0, edges[2:][:edges[1]]...)
	}
	if len(d.edges) > firstEdge {
		node = d.forest.AddNode()
	}
	d.matches, d.variables, d.edges = d.matches[:firstMatch], d.variables[:firstVariable], d.edges[:firstEdge]
	d.items[item] = node
	return node
}

// deriveChildren pushes the rule, its rank and its tails on the edges, if each child has a derivation.
func (d *deriver) deriveChildren(m match) {
	start := len(d.edges)
	d.edges = append(d.edges, int32(m.rule), 0)
	var room [2][4]int32
	for child := int32(0); ; child++ {
		nodes := [2][]int32{room[source][:0], room[target][:0]}
		for _, v := range d.variables[m.from:m.to] {
			if v.child == child {
				nodes[v.side] = append(nodes[v.side], v.node)
			}
		}
		if len(nodes[source]) == 0 {
			d.edges[start+1] = child
			return
		}
		tail := d.derive(nodes)
		if tail == none {
			d.edges = d.edges[:start]
			return
		}
		d.edges = append(d.edges, tail)
	}
}

// match walks the trie and the trees together. The rules fit up to token depth, and up to node n of a fragment of side s.
func (d *deriver) match(rules ruleRange, depth int, nodes *[2][]int32, s, fragment int, n int32) {
	if n == d.sides[s][nodes[s][fragment]].end {
		if fragment++; fragment == len(nodes[s]) {
			s, fragment = s+1, 0
		}
		if s == len(d.sides) {
			d.matches = append(d.matches, match{rules.from, len(d.variables), len(d.variables) + len(d.path)})
			d.variables = append(d.variables, d.path...)
			return
		}
		n = nodes[s][fragment]
	}
	node := d.sides[s][n]
	rules = d.narrow(rules, depth, uint32(node.label))
	if opened := d.narrow(rules, depth+1, uint32(node.arity)); opened.from < opened.to {
		d.match(opened, depth+2, nodes, s, fragment, n+1)
	}
	for rules.from = d.seek(rules, depth+1, variableFlag); rules.from < rules.to; {
		place := d.rules[rules.from].key.at(depth + 1)
		end := d.seek(rules, depth+1, place+1)
		child, _ := split(place)
		d.path = append(d.path, variable{int32(child), int32(s), n})
		d.match(ruleRange{rules.from, end}, depth+2, nodes, s, fragment, node.end)
		d.path, rules.from = d.path[:len(d.path)-1], end
	}
}

// narrow keeps the rules that have the token at that depth.
func (t *Table) narrow(rules ruleRange, depth int, token uint32) ruleRange {
	rules.from = t.seek(rules, depth, token)
	rules.to = t.seek(rules, depth, token+1)
	return rules
}

// seek returns the first of the rules whose token at that depth is at least the given one.
func (t *Table) seek(rules ruleRange, depth int, token uint32) int {
	if rules.from == rules.to || t.rules[rules.from].key.at(depth) >= token {
		return rules.from
	}
	if t.rules[rules.to-1].key.at(depth) < token {
		return rules.to
	}
	return rules.from + sort.Search(rules.to-rules.from, func(i int) bool { return t.rules[rules.from+i].key.at(depth) >= token })
}
