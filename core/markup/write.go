package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// write translates the passage and writes it as HTML.
func (p *passage) write() {
	t, plain := &p.translation, view(p.plain)
	t.Text, t.Sentences, t.Words = t.Text[:0], t.Sentences[:0], t.Words[:0]
	if p.w.err == nil {
		p.w.err = p.w.translate(plain, t)
	}
	done, next, words := 0, 0, t.Words // the plain text and the marks that are written, and the words that are not
	for _, sentence := range t.Sentences {
		n := 0
		for n < len(words) && words[n].Target.Start < sentence.Target.End {
			n++
		}
		if sentence.Source.of(plain) != sentence.Target.of(view(t.Text)) {
			inner, all := p.marksOf(sentence.Source, next)
			start := sentence.Source.Start
			if all.Start < inner.Start {
				start = p.marks[all.Start].Start
			}
			p.writeSource(Span{done, start}, Span{next, all.Start})
			p.writeBlanks(Span{start, sentence.Source.Start}, Span{all.Start, inner.Start})
			p.writeSentence(sentence, words[:n], all)
			done, next = sentence.Source.End, all.End
			if all.End > inner.End {
				done = p.marks[all.End-1].End
			}
			p.writeBlanks(Span{sentence.Source.End, done}, Span{inner.End, all.End})
		}
		words = words[n:]
	}
	p.writeSource(Span{done, len(plain)}, Span{next, len(p.marks)})
}

// marksOf finds the marks inside a sentence, from next on; and all that move with it, which
// takes in the tags that only spaces part from it, if their elements end or start inside it.
func (p *passage) marksOf(sentence Span, next int) (inner, all Span) {
	inner.Start = next
	for inner.Start < len(p.marks) && p.marks[inner.Start].End <= sentence.Start {
		inner.Start++
	}
	inner.End = inner.Start
	for inner.End < len(p.marks) && p.marks[inner.End].Start < sentence.End {
		inner.End++
	}
	reach := sentence
	for byteAt(view(p.plain), reach.Start-1) == ' ' {
		reach.Start--
	}
	for byteAt(view(p.plain), reach.End) == ' ' {
		reach.End++
	}
	all = inner
	for _, m := range p.marks[inner.Start:inner.End] {
		if m.pair >= next && reach.Start <= p.marks[m.pair].Start && p.marks[m.pair].Start <= reach.End {
			all = Span{min(all.Start, m.pair), max(all.End, m.pair+1)}
		}
	}
	return inner, all
}

// writeSource writes a span of the plain text and its marks as the source has them.
func (p *passage) writeSource(plain, marks Span) {
	for i := marks.Start; i < marks.End; i++ {
		m := &p.marks[i]
		p.w.out = append(p.w.out, p.plain[plain.Start:max(plain.Start, m.Start)]...)
		p.writeMark(m)
		plain.Start = max(plain.Start, m.End)
	}
	p.w.out = append(p.w.out, p.plain[plain.Start:max(plain.Start, plain.End)]...)
}

// writeBlanks is writeSource without the tags, which have moved into the sentence.
func (p *passage) writeBlanks(plain, marks Span) {
	for i := marks.Start; i < marks.End; i++ {
		if m := &p.marks[i]; m.kind <= reference {
			p.writeSource(Span{plain.Start, m.End}, Span{i, i + 1})
			plain.Start = m.End
		}
	}
	p.writeSource(plain, Span{})
}

func (p *passage) writeMark(m *mark) {
	if m.kind <= reference {
		p.w.out = append(p.w.out, m.source.of(p.w.source)...)
		return
	}
	for i := m.source.Start; i < m.source.End; i = p.w.unitEnd(i) {
		p.w.writeUnit(i)
	}
}

func (p *passage) writeSentence(sentence Link, words []Link, marks Span) {
	target := view(p.translation.Text)
	own := p.marks[marks.Start:marks.End]
	if !slices.ContainsFunc(own, func(m mark) bool { return m.kind != blank }) && !strings.ContainsAny(sentence.Source.of(view(p.plain)), "<>&") {
		p.writeEscaped(sentence.Target.of(target))
		return
	}
	l := &p.layout
	l.reset(view(p.plain), target, sentence, words)
	p.findObjects(own)
	l.arrange(own, marks.Start)
	done, cells := sentence.Target.Start, l.cells
	writeUpTo := func(end int) {
		for ; len(cells) > 0 && cells[0].Start < end; cells = cells[1:] {
			p.writeCharacters(target[done:cells[0].Start], own)
			p.writeCell(&cells[0], own)
			done = cells[0].End
		}
		p.writeCharacters(target[done:max(done, end)], own)
		done = max(done, end)
	}
	for _, tag := range l.tags {
		writeUpTo(tag.at)
		p.writeMark(&own[tag.mark])
		if tag.spaced && byteAt(target, done-1) == ' ' {
			p.w.out = append(p.w.out, ' ')
		}
	}
	writeUpTo(sentence.Target.End)
}

// findObjects gives each copied cell the mark that spells it. An object that
// was not copied, which only a strange model can bring about, becomes a point.
func (p *passage) findObjects(marks []mark) {
	for i := range p.layout.cells {
		c := &p.layout.cells[i]
		if !c.copied || isLetter(p.plain[c.source]) && c.End-c.Start == 1 {
			continue
		}
		at, _ := slices.BinarySearchFunc(marks, c.source+1, func(m mark, end int) int { return m.End - end })
		if at < len(marks) && marks[at].Span == (Span{c.source, c.source + c.End - c.Start}) {
			if m := &marks[at]; m.kind == reference || m.kind == object && !m.copied {
				c.mark, m.copied = at, true
			}
		}
	}
	for i := range marks {
		if m := &marks[i]; m.kind == object && !m.copied {
			m.kind = point
		}
	}
}

func (p *passage) writeCell(c *cell, marks []mark) {
	target := view(p.translation.Text)
	text, beforeSpace := c.of(target), byteAt(target, c.End) == ' '
	switch {
	case c.mark != none && (marks[c.mark].kind == object || beforeSpace || p.isClosed(&marks[c.mark])):
		p.writeMark(&marks[c.mark])
	case c.mark == none && c.copied && (text == ">" || beforeSpace && (text == "<" || text == "&")): // as harmless as in the source
		p.w.out = append(p.w.out, text...)
	case c.copied && c.mark == none:
		p.writeEscaped(text)
	default:
		p.writeCharacters(text, marks)
	}
}

// isClosed reports a reference that ends in a semicolon, so that anything may follow it.
func (p *passage) isClosed(m *mark) bool { return p.w.source[m.source.End-1] == ';' }

// writeCharacters spells signs and spaces as the sentence did: &nbsp; and &quot; stay.
func (p *passage) writeCharacters(text string, marks []mark) {
	if r, _ := utf8.DecodeRuneInString(text); text != "" && r != ' ' && !unicode.IsLetter(r) {
		const reach = 256
		for i := range marks[:min(len(marks), reach)] {
			if m := &marks[i]; m.kind == reference && m.of(view(p.plain)) == text && p.isClosed(m) {
				p.writeMark(m)
				return
			}
		}
	}
	p.writeEscaped(text)
}
