package treerules

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
)

// A cut is a sequence of subtrees on each side whose words link to each other and to nothing else.
// The cuts of a pair nest, and what lies between a cut and its children is a minimal rule.
type cut struct {
	nodes    [2][]int32
	groups   []int32
	children []*cut
	parent   *cut
}

// A Cut is where the minimal rules of a pair meet: the subtrees on each side, in order, as labelled spans of leaves.
type Cut struct{ Source, Target []tree.Span }

// Cuts returns the cuts of one pair, each before those inside it. The first is that of the two roots.
func Cuts(pair Pair, o Options) ([]Cut, error) {
	var labels []string
	sides, err := pair.sides(func(label string) int32 {
		labels = append(labels, label)
		return int32(len(labels) - 1)
	})
	if err != nil {
		return nil, err
	}
	var cuts []Cut
	for _, c := range findCuts(sides, pair.Links, o) {
		var spans [2][]tree.Span
		for s, side := range sides {
			for _, n := range c.nodes[s] {
				spans[s] = append(spans[s], tree.Span{Start: int(side[n].firstWord), End: int(side[n].endWord), Label: labels[side[n].label]})
			}
		}
		cuts = append(cuts, Cut{spans[source], spans[target]})
	}
	return cuts, nil
}

// A cutter finds the cuts of one pair. It works on groups: the words that links connect.
type cutter struct {
	Options
	sides  [2]side
	group  [2][]int32 // by word; none if it has no link
	groups int
	linked [2]tally
	chosen [2]tally
	member []bool // by group: whether it is among the chosen
}

// findCuts returns the cuts of a pair, each before its children. The first is that of the two roots.
func findCuts(sides [2]side, links []align.Link, o Options) []*cut {
	c := cutter{Options: o, sides: sides}
	c.connect(links)
	return c.nest(c.place(c.candidates()))
}

// connect sorts the linked words into groups.
func (c *cutter) connect(links []align.Link) {
	offset := [2]int{0, c.sides[source].words()}
	leader := slices.Repeat([]int{none}, offset[target]+c.sides[target].words())
	find := func(word int) int {
		for leader[word] != none {
			word = leader[word]
		}
		return word
	}
	for _, link := range links {
		if a, b := find(int(link.Source)), find(offset[target]+int(link.Target)); a != b {
			leader[max(a, b)] = min(a, b)
		}
	}
	for s := range c.sides {
		c.group[s] = slices.Repeat([]int32{none}, c.sides[s].words())
		c.chosen[s] = make(tally, c.sides[s].words()+1)
	}
	var all []int32
	for _, link := range links {
		first := &c.group[source][find(int(link.Source))]
		if *first == none {
			*first = int32(len(all))
			all = append(all, *first)
		}
		c.group[source][link.Source], c.group[target][link.Target] = *first, *first
	}
	c.groups, c.member = len(all), make([]bool, len(all))
	c.choose(all)
	c.linked = [2]tally{slices.Clone(c.chosen[source]), slices.Clone(c.chosen[target])}
}

func (c *cutter) choose(groups []int32) {
	clear(c.member)
	for _, g := range groups {
		c.member[g] = true
	}
	for s, chosen := range c.chosen {
		for word, g := range c.group[s] {
			chosen[word+1] = chosen[word]
			if g != none && c.member[g] {
				chosen[word+1]++
			}
		}
	}
}

// candidates returns the sets of groups that make cuts, each with its highest nodes, the smallest first.
// Those of a single source subtree never overlap. An STSSG adds the others that overlap none before them.
func (c *cutter) candidates() (found []*cut) {
	try := func(s int, widest [2]int) {
		for _, n := range c.sides[s] {
			if n.arity == 0 || c.linked[s].in(n) == 0 {
				continue
			}
			groups := slices.Compact(slices.Sorted(slices.Values(c.group[s][n.firstWord:n.endWord])))
			if groups[0] == none {
				groups = groups[1:]
			}
			c.choose(groups)
			candidate := &cut{groups: groups}
			fits := !slices.ContainsFunc(found, func(other *cut) bool { return c.clashes(other, len(groups)) })
			for i := 0; i < len(c.sides) && fits; i++ {
				candidate.nodes[i] = c.sides[i].cover(c.chosen[i], c.linked[i])
				fits = len(candidate.nodes[i]) <= widest[i]
			}
			if fits {
				found = append(found, candidate)
			}
		}
	}
	widest := cmp.Or(c.MaxFragments, MaxWords)
	if c.Class == mbot.STSG {
		widest = 1
	}
	try(source, [2]int{1, widest})
	if c.Class == mbot.STSSG {
		try(target, [2]int{widest, widest})
		try(source, [2]int{widest, widest})
	}
	slices.SortStableFunc(found, func(a, b *cut) int { return len(a.groups) - len(b.groups) })
	return found
}

// clashes reports whether the chosen groups are those of another cut, or overlap them without nesting.
func (c *cutter) clashes(other *cut, chosen int) bool {
	shared := 0
	for _, g := range other.groups {
		if c.member[g] {
			shared++
		}
	}
	return shared > 0 && (shared == chosen) == (shared == len(other.groups))
}

// place puts each cut as low as it can go, which leaves unaligned words to the rule above. Where both
// sides have higher nodes over the same links, it pairs those off as further cuts.
func (c *cutter) place(candidates []*cut) (cuts []*cut) {
	taken := [2][]bool{make([]bool, len(c.sides[source])), make([]bool, len(c.sides[target]))}
	for _, candidate := range candidates {
		nodes := candidate.nodes
		for s := range nodes {
			for i, n := range nodes[s] {
				nodes[s][i] = c.sides[s].lower(n, c.linked[s], taken[s])
			}
		}
		for moved := [2]bool{true, true}; moved[source] && moved[target] && nodes[source][0] > 0 && nodes[target][0] > 0; {
			cuts = append(cuts, &cut{nodes: nodes, groups: candidate.groups})
			for s := range nodes {
				for _, n := range nodes[s] {
					taken[s][n] = true
				}
				nodes[s], moved[s] = c.sides[s].raise(nodes[s], c.linked[s])
			}
		}
	}
	return cuts
}

// nest hangs each cut, from the largest down, under the smallest one around it, if the restriction lets it.
func (c *cutter) nest(ascending []*cut) []*cut {
	root := &cut{nodes: [2][]int32{{0}, {0}}}
	cuts, around := []*cut{root}, slices.Repeat([]*cut{root}, c.groups)
	for _, child := range slices.Backward(ascending) {
		child.parent = around[child.groups[0]]
		if !c.Restriction.allows(child, c.sides[target]) {
			continue
		}
		child.parent.children = append(child.parent.children, child)
		cuts = append(cuts, child)
		for _, g := range child.groups {
			around[g] = child
		}
	}
	return cuts
}
