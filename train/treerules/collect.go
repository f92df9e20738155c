package treerules

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/train/align"
)

// A collector adds the rules of one pair after another to a table.
type collector struct {
	Options
	table    *Table
	labelIDs map[string]int32
	ruleIDs  map[key]int32

	sides      [2]side
	links      []align.Link
	tried      int
	gaps       [2][]gap   // by node
	position   [2][]int32 // by word: its place among the words of the rule, or none
	numbered   []*cut
	key, inner []byte
}

// A gap is a fragment of a child of the rule at hand.
type gap struct {
	child    *cut
	fragment int
}

func (c *collector) label(name string) int32 {
	id, known := c.labelIDs[name]
	if !known {
		id = int32(len(c.table.labels))
		c.labelIDs[name], c.table.labels = id, append(c.table.labels, name)
	}
	return id
}

func (c *collector) addPair(pair Pair) (err error) {
	if c.sides, err = pair.sides(c.label); err != nil {
		return err
	}
	c.table.pairs, c.links, c.tried = append(c.table.pairs, c.sides), pair.Links, 0
	for s := range c.sides {
		c.gaps[s], c.position[s] = make([]gap, len(c.sides[s])), make([]int32, c.sides[s].words())
	}
	for _, top := range findCuts(c.sides, pair.Links, c.Options) {
		c.compose(top, top.children, 0, 1)
	}
	if c.tried > maxPairRules || len(c.table.rules) > MaxRules {
		return fmt.Errorf("too many rules, over %d in a pair or %d in all: compose fewer, or allow fewer symbols", maxPairRules, MaxRules)
	}
	return nil
}

// compose adds the rule from top down to children, which is made of size minimal ones, and those that
// also take in the children from the index open on. So each rule comes once.
func (c *collector) compose(top *cut, children []*cut, open, size int) {
	symbols := c.symbols(top, children)
	if c.tried++; c.tried > maxPairRules {
		return
	}
	// Composition never shortens the input, but it may lower the rank.
	tooLong := c.MaxSymbols > 0 && symbols > c.MaxSymbols
	if size == 1 || !tooLong && (c.MaxRank == 0 || len(children) <= c.MaxRank) {
		c.addRule(top, children)
	}
	for i := open; i < len(children) && size < c.Compose && !tooLong; i++ {
		c.compose(top, slices.Concat(children[:i], children[i].children, children[i+1:]), i, size+1)
	}
}

// symbols counts the leaves of a rule's input.
func (c *collector) symbols(top *cut, children []*cut) int {
	words := func(of *cut) (total int) {
		for _, n := range of.nodes[source] {
			total += int(c.sides[source][n].endWord - c.sides[source][n].firstWord)
		}
		return total
	}
	total := words(top)
	for _, child := range children {
		total += len(child.nodes[source]) - words(child)
	}
	return total
}

func (c *collector) addRule(top *cut, children []*cut) {
	c.key, c.numbered = appendState(c.key[:0], c.sides, top.nodes), c.numbered[:0]
	for s := range c.sides {
		for _, child := range children {
			for fragment, n := range child.nodes[s] {
				c.gaps[s][n] = gap{child, fragment}
			}
		}
		c.spell(s, top.nodes[s])
	}
	c.inner = c.inner[:0]
	for _, link := range c.links {
		if from, to := c.position[source][link.Source], c.position[target][link.Target]; from != none {
			c.inner = binary.BigEndian.AppendUint32(c.inner, join(int(from), int(to)))
		}
	}
	id, known := c.ruleIDs[key(c.key)]
	if !known {
		id = int32(len(c.table.rules))
		c.table.rules = append(c.table.rules, entry{key: key(c.key)})
		c.ruleIDs[c.table.rules[id].key] = id
	}
	c.table.rules[id].occur(c.inner)
}

// spell adds one side of the rule to the key, numbers its words, and clears its gaps.
func (c *collector) spell(s int, roots []int32) {
	for word := range c.position[s] {
		c.position[s][word] = none
	}
	words := int32(0)
	for _, root := range roots {
		for n := root; n < c.sides[s][root].end; {
			node, found := c.sides[s][n], c.gaps[s][n]
			if found.child == nil {
				if node.arity == 0 {
					c.position[s][node.firstWord] = words
					words++
				}
				c.key = appendTokens(c.key, uint32(node.label), uint32(node.arity))
				n++
				continue
			}
			if s == source && found.fragment == 0 {
				c.numbered = append(c.numbered, found.child)
			}
			c.key = appendTokens(c.key, uint32(node.label), variableFlag|join(slices.Index(c.numbered, found.child), found.fragment))
			c.gaps[s][n], n = gap{}, node.end
		}
	}
}

// occur counts an occurrence. Boyer and Moore's vote keeps the links that more than half of them have, if any do.
func (e *entry) occur(links []byte) {
	e.count++
	switch {
	case e.links == string(links):
		e.votes++
	case e.votes == 0:
		e.links, e.votes = string(links), 1
	default:
		e.votes--
	}
}
