package markup

import (
	"unicode"
	"unicode/utf8"
)

// A cell is a character of a translated sentence that is not a space. Tags go between cells.
type cell struct {
	Span        // of the translation
	source int  // the byte of the plain text that it answers to, or none
	word   Span // the source of its word
	weight int  // its share of the word's weight
	mark   int  // that spells it, or none
	inside bool // it goes on with the word of the cell before it, be that a term or a placeholder with spaces
	copied bool // its word is the same in the source
}

// The weights by which elements are placed.
const (
	wordWeight   = 1 << 12
	signWeight   = wordWeight / 4
	objectWeight = wordWeight * 64 // a verbatim element all but never changes its parent
	strayWeight  = wordWeight / 16 // against taking in a word that translates nothing
	driftWeight  = wordWeight / 12 // for each cell that an element without words is from its neighbours'
	cutWeight    = wordWeight * 8  // against cutting a word that the source does not cut
)

// A word gets about this many cells at most, so that a huge one, such as a data URL, takes little memory.
const mostCells = 1 << 10

// reset cuts a sentence's translation into cells.
func (l *layout) reset(plain, target string, sentence Link, words []Link) {
	l.plain, l.sentence, l.cells = plain, sentence, l.cells[:0]
	done := sentence.Target.Start
	for _, word := range words {
		l.addCells(target, Link{Target: Span{done, word.Target.Start}}) // ¿ and ¡
		if first, _ := utf8.DecodeRuneInString(word.Target.of(target)); word.Source == (Span{}) && l.startsSentence(first) {
			word.Source = Span{sentence.Source.Start, sentence.Source.Start + 1} // the "I" of "Tengo"
		}
		l.addCells(target, word)
		done = word.Target.End
	}
}

// startsSentence reports whether a word with this first letter would be the translation's first.
func (l *layout) startsSentence(first rune) bool {
	return unicode.IsLetter(first) && (len(l.cells) == 0 || len(l.cells) == 1 && l.cells[0].source == none)
}

func (l *layout) addCells(target string, word Link) {
	text, first := word.Target.of(target), len(l.cells)
	copied, weight := text == word.Source.of(l.plain), signWeight
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		at, last := word.Target.Start+i, len(l.cells)-1
		touches := last >= first && l.cells[last].End == at
		switch {
		case unicode.IsSpace(r):
		case touches && (at-l.cells[last].Start < len(text)/mostCells || r >= 0x300 && unicode.IsMark(r) && text[i-min(i, len(standIn)):i] != standIn):
			l.cells[last].End += size
		default:
			l.cells = append(l.cells, cell{Span: Span{at, at + size}, source: word.Source.Start + i, word: word.Source, mark: none, inside: last >= first, copied: copied})
			if isWordRune(r) {
				weight = wordWeight
			}
		}
		i += size
	}
	cells, length := l.cells[first:], word.Source.End-word.Source.Start
	for i := range cells {
		c := &cells[i]
		c.weight = max(weight/len(cells), 1)
		switch {
		case length == 0:
			c.source, c.weight = none, max(strayWeight/len(cells), 1)
		case length != len(text): // so a tag that cuts a word cuts its translation about as far in
			c.source = word.Source.Start + min((i*length+len(cells)-1)/len(cells), length-1)
		case copied && c.of(target) == standIn:
			c.weight = objectWeight
		}
	}
}

// cutCost is the cost of a tag before cell i that stood at this byte of the plain text.
func (l *layout) cutCost(i, at int) int {
	if i == len(l.cells) || !l.cells[i].inside || l.cells[i].word.Start < at && at < l.cells[i].word.End {
		return 0
	}
	return cutWeight
}

// offset is where a tag before cell i goes, among the given cells: ahead of the space there if it is early.
func (l *layout) offset(i int, early bool, within Span) int {
	switch {
	case len(l.cells) == 0:
		return l.sentence.Target.Start
	case i == len(l.cells) || i > within.Start && (early || i == within.End) || i > 0 && early && within.Start == within.End:
		return l.cells[i-1].End
	}
	return l.cells[i].Start
}
