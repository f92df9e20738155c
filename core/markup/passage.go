package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// standIn is the object replacement character, which holds the place of a verbatim element.
const standIn = "\uFFFC"

// A passage is text as a reader sees it, with marks for all that the source has besides.
type passage struct {
	w     *Rewriter
	plain []byte
	marks []mark // in the source's order
	quote byte   // that ends the attribute, or 0 in content

	unclosed    []int
	translation Translation
	layout      layout
}

type markKind uint8

const (
	blank     markKind = iota // white space that is spelt otherwise, or not at all
	reference                 // &eacute;
	object                    // a verbatim element or a line break
	point                     // takes up no text: a comment, an image, a footnote's number
	opening
	closing
)

// A mark is a span of the source that the plain text does not have as it is.
type mark struct {
	Span   // of the plain text
	kind   markKind
	source Span // of a blank or a reference; of tokens for the others
	pair   int  // the mark of the element's other tag, if all between them is well nested; else none
	copied bool // an object that the translation has
}

func (p *passage) add(kind markKind, text string, source Span) {
	start := len(p.plain)
	p.plain = append(p.plain, text...)
	p.marks = append(p.marks, mark{Span: Span{start, len(p.plain)}, kind: kind, source: source, pair: none})
}

func (p *passage) readTokens(from, to int) {
	w := p.w
	p.unclosed = p.unclosed[:0]
	menu := w.isMenu(from, to)
	for i := from; i < to; {
		t, unit := &w.tokens[i], Span{i, w.unitEnd(i)}
		switch {
		case t.kind == textToken:
			p.readText(t.Span, t.class&spaced != 0)
		case t.class&lineBreak != 0:
			p.add(object, "\n", unit)
		case t.class&verbatim != 0:
			p.add(object, standIn, unit)
		case t.class&aside != 0:
			if t.class&visible != 0 && isWordRune(p.lastRune()) && isWordRune(w.firstRune(unit.End, to)) {
				p.add(blank, "\n", Span{})
			}
			p.add(point, "", unit)
		case t.class&note != 0 && !unicode.IsSpace(p.lastRune()) && w.isFootnote(i):
			unit.End = t.match + 1
			p.add(point, "", unit)
		case t.kind == startTag:
			if p.startsItem(i, to, menu) {
				p.add(blank, "\n", Span{})
			}
			p.unclosed = append(p.unclosed, len(p.marks))
			p.add(opening, "", unit)
		default:
			p.add(closing, "", unit)
			p.pairWith(t.match)
		}
		i = unit.End
	}
}

// pairWith joins the last mark to that of its start tag. A misnested tag leaves every element around it unpaired.
func (p *passage) pairWith(token int) {
	last, top := len(p.marks)-1, len(p.unclosed)-1
	if top < 0 || p.marks[p.unclosed[top]].source.Start != token {
		p.unclosed = p.unclosed[:0]
		return
	}
	first := p.unclosed[top]
	p.marks[first].pair, p.marks[last].pair, p.unclosed = last, first, p.unclosed[:top]
}

// readText decodes references and, unless it is spaced, makes one space of each run of white space.
func (p *passage) readText(text Span, spaced bool) {
	s := p.w.source[:text.End]
	done := text.Start
	for i := done; i < len(s); {
		b := s[i]
		if b > '&' || b != '&' && (spaced || !isSpace(b) || b == ' ' && i > text.Start && !isSpace(byteAt(s, i+1))) {
			i++
			continue
		}
		p.plain = append(p.plain, s[done:i]...)
		if b == '&' {
			var decoded string
			decoded, done = readReference(s, i, p.quote != 0)
			if decoded == s[i:done] {
				p.plain = append(p.plain, decoded...)
			} else {
				p.add(reference, decoded, Span{i, done})
			}
		} else if done = skipSpace(s, i); p.lastRune() == ' ' {
			p.add(blank, "", Span{i, done})
		} else {
			p.add(blank, " ", Span{i, done})
		}
		i = done
	}
	p.plain = append(p.plain, s[done:]...)
}

// lastRune is a line end for an empty passage.
func (p *passage) lastRune() rune {
	if len(p.plain) == 0 {
		return '\n'
	}
	r, _ := utf8.DecodeLastRune(p.plain)
	return r
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lookahead bounds the tokens that are read to judge one tag.
const lookahead = 16

// firstRune is the character that the text from token i on starts with, or a space if that is far off.
func (w *Rewriter) firstRune(i, to int) rune {
	for n := 0; n < lookahead && i < to; n, i = n+1, w.unitEnd(i) {
		if t := &w.tokens[i]; t.kind == textToken {
			text := t.of(w.source)
			if byteAt(text, 0) == '&' {
				text, _ = readReference(text, 0, false)
			}
			r, _ := utf8.DecodeRuneInString(text)
			return r
		}
	}
	return ' '
}

// isFootnote reports whether the sup at token i holds no letters: "casa<sup>1</sup>" is not the word "casa1".
func (w *Rewriter) isFootnote(i int) bool {
	last := w.tokens[i].match
	if last < i || last-i > lookahead {
		return false
	}
	for _, t := range w.tokens[i:last] {
		if t.class&block != 0 || t.kind == textToken && strings.ContainsFunc(t.of(w.source), unicode.IsLetter) {
			return false
		}
	}
	return true
}

// isMenu reports whether all the words of a passage are inside links, buttons and the like.
func (w *Rewriter) isMenu(from, to int) bool {
	for i := from; i < to; i = w.unitEnd(i) {
		if t := &w.tokens[i]; t.class&apart != 0 && t.match > i {
			i = t.match
		} else if t.kind == textToken && hasLetters(t.of(w.source)) {
			return false
		}
	}
	return true
}

// startsItem reports whether the element at token i starts a text of its own, which a style sheet
// sets apart: a capitalised entry of a menu, or one glued to a word that another element ends.
func (p *passage) startsItem(i, to int, menu bool) bool {
	w := p.w
	if len(p.plain) == 0 {
		return false
	}
	isItem, before := w.tokens[i].class&apart != 0, &w.tokens[i-1]
	if menu && isItem {
		return !unicode.IsLower(w.firstRune(i, to)) || before.kind == endTag
	}
	if before.kind != endTag || !isWordRune(p.lastRune()) {
		return false
	}
	first := w.firstRune(i, to)
	return isItem && before.class&apart != 0 && isWordRune(first) || unicode.IsLower(p.lastRune()) && unicode.IsUpper(first)
}
