package hiero

import (
	"math"
	"slices"
)

// Restrictions say which rules the textbook grammar has. A negative limit is no limit.
type Restrictions struct {
	Loose         bool // also phrases with unaligned words at an edge, not only the minimal one for some links
	MaxSpan       int  // source words of the phrase that a rule is made from
	MaxTargetSpan int  // and its target words
	MaxSymbols    int  // words and gaps on the source side
	MaxRank       int  // gaps
	AdjacentGaps  bool // allow gaps side by side in the source
	Unaligned     bool // allow rules none of whose words is aligned
}

// Chiang returns the restrictions that define Hiero (Chiang 2007).
func Chiang() Restrictions {
	return Restrictions{MaxSpan: 10, MaxTargetSpan: -1, MaxSymbols: 5, MaxRank: 2}
}

const (
	// maxSide is the most symbols on one side of a rule that a table can link.
	maxSide = math.MaxInt8
	// maxSteps bounds the work on one pair, which without restrictions is exponential in its length.
	maxSteps = 1 << 25
)

func within(n, limit int) bool { return limit < 0 || n <= limit }

// A box is a phrase pair: two spans that no link leaves, with a link between them.
type box struct{ source, target span }

// A cutter lists the ways to cut phrases out of a phrase, under any restrictions. It cannot stand in for a
// walker, which must find the rules of one first word without listing the others, nor a walker for it: that
// has one phrase for a source span, at most 15 words and 2 gaps, so that millions of rules fit in a word each.
type cutter struct {
	Restrictions
	linked, back [MaxWords]span  // for each word, a span that covers its links
	phrases      [MaxWords][]box // by their start in the source, shortest first
	steps        int
	whole        box
	gaps         []box
	visit        func(whole box, gaps []box)
}

func (c *cutter) exhausted() bool { return c.steps > maxSteps }

func (c *cutter) load(s *sentence) {
	clear(c.linked[:])
	clear(c.back[:])
	c.steps = 0
	for _, link := range s.links {
		i, j := int(link.Source), int(link.Target)
		c.linked[i], c.back[j] = c.linked[i].cover(spanOf(j, j+1)), c.back[j].cover(spanOf(i, i+1))
	}
	for start := range s.source {
		c.phrases[start] = c.phrases[start][:0]
		var target span
		for end := start + 1; end <= len(s.source) && within(end-start, c.MaxSpan); end++ {
			source := spanOf(start, end)
			target = target.cover(c.linked[end-1])
			if target.empty() || !c.Loose && (c.linked[start].empty() || c.linked[end-1].empty()) {
				continue
			}
			if !slices.ContainsFunc(c.back[target.start:target.end], func(b span) bool { return !b.empty() && !source.contains(b) }) {
				c.addPhrases(source, target, len(s.target))
			}
		}
	}
}

func (c *cutter) addPhrases(source, core span, words int) {
	free := func(j int) bool { return c.Loose && 0 <= j && j < words && c.back[j].empty() }
	for start := int(core.start); !c.exhausted() && (start == int(core.start) || free(start)); start-- {
		for end := int(core.end); (end == int(core.end) || free(end-1)) && within(end-start, c.MaxTargetSpan); end++ {
			c.phrases[source.start] = append(c.phrases[source.start], box{source, spanOf(start, end)})
			c.steps++
		}
	}
}

// rulesOf visits the rules that are made from a phrase. The gaps are valid only during the call.
func (c *cutter) rulesOf(whole box, visit func(whole box, gaps []box)) {
	c.whole, c.gaps, c.visit = whole, c.gaps[:0], visit
	c.cut(whole.source.start, 0, whole.target.len(), false)
}

// cut chooses the source symbols from a position on.
func (c *cutter) cut(at uint8, symbols, targetSymbols int, aligned bool) {
	c.steps++
	if at == c.whole.source.end {
		if (aligned || c.Unaligned) && targetSymbols <= maxSide {
			c.visit(c.whole, c.gaps)
		}
		return
	}
	if !within(symbols+1, c.MaxSymbols) || symbols == maxSide || c.exhausted() {
		return
	}
	c.cut(at+1, symbols+1, targetSymbols, aligned || !c.linked[at].empty())
	rank := len(c.gaps)
	if !within(rank+1, c.MaxRank) || !c.AdjacentGaps && rank > 0 && c.gaps[rank-1].source.end == at {
		return
	}
	for _, gap := range c.phrases[at] {
		// A source side that is one gap would rewrite to itself for ever.
		if gap.source.end > c.whole.source.end || gap.source == c.whole.source {
			break
		}
		if c.Loose && !c.fits(gap) {
			c.steps++
			continue
		}
		c.gaps = append(c.gaps, gap)
		c.cut(gap.source.end, symbols+1, targetSymbols+1-gap.target.len(), aligned)
		c.gaps = c.gaps[:rank]
	}
}

// fits keeps a loose phrase from taking an unaligned target word that is not there for it.
func (c *cutter) fits(gap box) bool {
	return c.whole.target.contains(gap.target) &&
		!slices.ContainsFunc(c.gaps, func(other box) bool { return other.target.overlaps(gap.target) })
}

// sourceSymbols calls use with the position of each word and -1, and with the start and the number of each gap.
func sourceSymbols(whole box, gaps []box, use func(position uint8, gap int)) {
	for i, k := whole.source.start, 0; i < whole.source.end; {
		if k < len(gaps) && gaps[k].source.start == i {
			use(i, k)
			i, k = gaps[k].source.end, k+1
		} else {
			use(i, -1)
			i++
		}
	}
}

// targetSymbols is sourceSymbols for the other side, where gaps are in any order.
func targetSymbols(whole box, gaps []box, use func(position uint8, gap int)) {
	for j := whole.target.start; j < whole.target.end; {
		k := slices.IndexFunc(gaps, func(gap box) bool { return gap.target.start == j })
		if use(j, k); k >= 0 {
			j = gaps[k].target.end
		} else {
			j++
		}
	}
}
