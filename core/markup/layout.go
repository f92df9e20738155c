package markup

import (
	"math"
	"slices"
	"strings"
)

// A layout decides where the tags of one sentence go in its translation.
//
// The elements form a tree. From the top down, the children of each are put in the order
// of their translations, and a dynamic programme gives them the disjoint ranges of cells
// that hold the most of their own words and the fewest of others'. So tags stay well
// nested, and each range is long enough for every element in it to get a character.
type layout struct {
	plain    string
	sentence Link
	cells    []cell
	tags     []tag // the result, in order

	marks []mark
	base  int    // the index of marks[0] in its passage
	nodes []node // a stack of the rows of siblings being placed
	best  []int
	moves []move
}

// A tag is a mark at its place in the translation.
type tag struct {
	mark, at int
	spaced   bool // it stood between two spaces, and only one is left
}

// A node is an element or a point. A tag whose partner is not in the sentence
// cannot move past any other, and the stretches between such tags are nodes too.
type node struct {
	marks  Span // with its own tags
	source Span
	need   int  // the fewest cells that leave no element in it empty
	anchor int  // the cell that it is at, or near
	adrift bool // no cell answers to it
	spacer bool // it holds a space and nothing else
	cells  Span
}

// maxWork bounds cells times tags. Past it, tags keep their order and are spread by their offsets.
const maxWork = 1 << 19

func (l *layout) arrange(marks []mark, base int) {
	l.marks, l.base, l.tags, l.nodes = marks, base, l.tags[:0], l.nodes[:0]
	tags := 0
	for i := range marks {
		if marks[i].kind >= object {
			tags++
		}
	}
	if tags*len(l.cells) > maxWork || !l.arrangeStretches() {
		l.spread()
	}
}

func (l *layout) spread() {
	source, all := l.sentence.Source, Span{0, len(l.cells)}
	for i, m := range l.marks {
		if m.kind >= point {
			cell := (m.Start - source.Start) * len(l.cells) / (source.End - source.Start)
			l.tags = append(l.tags, tag{mark: i, at: l.offset(min(max(cell, 0), all.End), m.kind == closing, all)})
		}
	}
}

// pair is the other tag of mark i's element, or none if that is not in the sentence.
func (l *layout) pair(i int) int {
	if pair := l.marks[i].pair - l.base; l.marks[i].pair != none && pair >= 0 && pair < len(l.marks) {
		return pair
	}
	return none
}

// arrangeStretches places everything, unless the translation has too few characters for its elements.
func (l *layout) arrangeStretches() bool {
	first, start, need := 0, l.sentence.Source.Start, 0
	for i := 0; i <= len(l.marks); i++ {
		end := l.sentence.Source.End
		if i < len(l.marks) {
			if l.marks[i].kind < opening || l.pair(i) != none {
				continue
			}
			end = l.marks[i].Start
		}
		stretch := l.newNode(Span{first, i}, Span{start, end})
		if start < end && !l.isInsideFence(stretch.marks) {
			stretch.need = l.innerNeed(stretch.marks)
		}
		l.nodes, need = append(l.nodes, stretch), need+stretch.need
		first, start = i+1, end
	}
	if need > len(l.cells) {
		return false
	}
	stretches, all := l.nodes, Span{0, len(l.cells)}
	if len(stretches) > 1 {
		l.share(stretches, all)
	}
	// Stretches leave no gaps: each reaches to the next that has any text.
	end, leading := all.End, slices.IndexFunc(stretches, func(s node) bool { return s.hasText() })
	for i := len(stretches) - 1; i >= 0; i-- {
		s := &stretches[i]
		if i <= leading {
			s.cells.Start = 0
		} else if !s.hasText() {
			s.cells.Start = end
		}
		s.cells.End, end = end, s.cells.Start
	}
	for _, s := range stretches {
		if fence := s.marks.Start - 1; fence >= 0 {
			l.tags = append(l.tags, tag{mark: fence, at: l.offset(s.cells.Start, l.marks[fence].kind == closing, all)})
		}
		l.arrangeChildren(s.marks, s.source, s.cells)
	}
	return true
}

// isInsideFence reports whether a stretch is the start or the end of an element.
func (l *layout) isInsideFence(stretch Span) bool {
	return stretch.Start > 0 && l.marks[stretch.Start-1].kind == opening || stretch.End < len(l.marks) && l.marks[stretch.End].kind == closing
}

func (l *layout) newNode(marks, source Span) node {
	n := node{marks: marks, source: l.trim(source), need: l.innerNeed(marks)}
	if n.hasText() {
		n.need = max(n.need, 1)
	}
	n.spacer = n.need == 0 && source.Start < source.End
	return n
}

func (n *node) hasText() bool { return n.source.Start < n.source.End }

// innerNeed counts the innermost elements that have any text.
func (l *layout) innerNeed(marks Span) (need int) {
	open := none
	for i := marks.Start; i < marks.End; i++ {
		switch m := &l.marks[i]; {
		case m.kind == opening && l.hasText(Span{m.Start, l.marks[l.pair(i)].Start}):
			open = i
		case m.kind == closing && l.pair(i) == open:
			need++
		}
	}
	return need
}

func (l *layout) hasText(source Span) bool { return strings.TrimSpace(source.of(l.plain)) != "" }

// trim drops the spaces at both ends. A span of nothing else shrinks to its start.
func (l *layout) trim(source Span) Span {
	text := source.of(l.plain)
	trimmed := strings.TrimSpace(text)
	start := source.Start + strings.Index(text, trimmed)
	return Span{start, start + len(trimmed)}
}

// arrangeChildren places the elements and points among some marks, which lie in a span of the source, on some cells.
func (l *layout) arrangeChildren(marks, source, cells Span) {
	first := len(l.nodes)
	for i := marks.Start; i < marks.End; i++ {
		if l.marks[i].kind < point {
			continue
		}
		last := max(i, l.pair(i))
		child := l.newNode(Span{i, last + 1}, Span{l.marks[i].Start, l.marks[last].Start})
		l.locate(&child, source, cells)
		l.nodes, i = append(l.nodes, child), last
	}
	children := l.nodes[first:]
	slices.SortStableFunc(children, func(a, b node) int { return a.order() - b.order() })
	l.share(children, cells)
	for i, child := range children {
		if child.need > 0 && child.source == source { // with the words that translate nothing
			l.widen(children, i, cells)
		}
	}
	for _, child := range children {
		l.addTags(child, cells)
	}
	l.nodes = l.nodes[:first]
}

// order puts a point before the element that starts at its anchor.
func (n *node) order() int { return 2*n.anchor + min(n.need, 1) }

// widen gives all the cells to one child. Its siblings have no text, and go to either side.
func (l *layout) widen(children []node, i int, cells Span) {
	for j := range children {
		switch {
		case j < i:
			children[j].cells = Span{cells.Start, cells.Start}
		case j > i:
			children[j].cells = Span{cells.End, cells.End}
		}
	}
	children[i].cells = cells
}

func (l *layout) addTags(n node, within Span) {
	first, last := n.marks.Start, n.marks.End-1
	if n.need > 0 {
		l.tags = append(l.tags, tag{mark: first, at: l.cells[n.cells.Start].Start})
		l.arrangeChildren(Span{first + 1, last}, n.source, n.cells)
		l.tags = append(l.tags, tag{mark: last, at: l.cells[n.cells.End-1].End})
		return
	}
	for i := first; i <= last; i++ {
		if m := &l.marks[i]; m.kind >= point {
			spaced := i == last && i+1 < len(l.marks) && l.marks[i+1].kind == blank && l.marks[i+1].End == m.Start
			l.tags = append(l.tags, tag{i, l.offset(n.cells.Start, l.leansBack(m.Start) || n.spacer && m.Start == n.source.Start, within), spaced})
		}
	}
}

// leansBack reports whether something at this byte of the plain text touches the word before it.
func (l *layout) leansBack(at int) bool { return byteAt(l.plain, at-1) > ' ' }

// locate finds a node's anchor: the middle one of its own cells, or else the edge of the word that was next to it.
func (l *layout) locate(n *node, parent, cells Span) {
	own := 0
	for _, c := range l.cells[cells.Start:cells.End] {
		if n.source.holds(c.source) {
			own += c.weight
		}
	}
	for i, seen := cells.Start, 0; own > 0; i++ {
		if c := &l.cells[i]; n.source.holds(c.source) {
			if seen += c.weight; 2*seen >= own {
				n.anchor = i
				return
			}
		}
	}
	n.adrift, n.anchor = true, cells.Start
	if n.source.Start <= parent.Start {
		return
	} else if n.source.Start >= parent.End {
		n.anchor = cells.End
		return
	}
	nearest, back := math.MaxInt, l.leansBack(n.source.Start)
	for i := cells.Start; i < cells.End; i++ {
		source := l.cells[i].source
		distance, anchor := 2*(source-n.source.End)+1, i
		if source < n.source.Start {
			distance, anchor = 2*(n.source.Start-source), i+1
		}
		if back && source >= n.source.Start {
			distance += 2
		}
		if source != none && (distance < nearest || distance == nearest && anchor > i) {
			nearest, n.anchor = distance, anchor
		}
	}
}
