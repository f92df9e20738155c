package order

import (
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/train/align"
)

// An example is the right answers for one sentence, read off its links.
type example struct {
	linked  []span                    // by source word: the target words that it links to
	back    []span                    // the same by target word
	phrases [][order.MaxSpan + 1]span // by start and length: the target side of a minimal phrase, or none
	// By place, the target words that all source words before it and after it link to.
	before, after []span
}

// A span runs from first to last, inclusive.
type span struct{ first, last int16 }

var none = span{math.MaxInt16, -1}

func (s span) cover(other span) span { return span{min(s.first, other.first), max(s.last, other.last)} }

func filled(spans []span, n int) []span {
	for spans = spans[:0]; len(spans) < n; {
		spans = append(spans, none)
	}
	return spans
}

func (e *example) reset(words int, links []align.Link) {
	targets := 0
	for _, l := range links {
		targets = max(targets, int(l.Target)+1)
	}
	e.linked, e.back = filled(e.linked, words), filled(e.back, targets)
	for _, l := range links {
		i, j := int16(l.Source), int16(l.Target)
		e.linked[i], e.back[j] = e.linked[i].cover(span{j, j}), e.back[j].cover(span{i, i})
	}
	e.before, e.after = filled(e.before, words+1), filled(e.after, words+1)
	e.phrases = slices.Grow(e.phrases[:0], words)[:words]
	for i := range words {
		e.before[i+1] = e.before[i].cover(e.linked[i])
		e.after[words-1-i] = e.after[words-i].cover(e.linked[words-1-i])
		e.findPhrases(i)
	}
}

func (e *example) findPhrases(start int) {
	target := none
	for length := 1; length <= order.MaxSpan; length++ {
		e.phrases[start][length] = none
		last := start + length - 1
		if last >= len(e.linked) || e.linked[start] == none || e.linked[last] == none {
			continue
		}
		target = target.cover(e.linked[last])
		source := none
		for _, s := range e.back[target.first : target.last+1] {
			source = source.cover(s)
		}
		if source == (span{int16(start), int16(last)}) {
			e.phrases[start][length] = target
		}
	}
}

func (e *example) isCut(at int) bool { return e.before[at].last < e.after[at].first }

func (e *example) swaps(from, mid, to int) bool {
	left, right := e.phrases[from][mid-from], e.phrases[mid][to-mid]
	return left != none && right.last >= 0 && right.last < left.first && e.phrases[from][to-from] != none
}
