// Package markup translates HTML with a translator of plain text.
//
// The text between two block tags is a passage. It is translated whole, as a
// reader sees it, and its inline tags are then put back around the words that
// translate their content. All else is copied byte for byte.
package markup

import (
	"cmp"
	"unsafe"
)

// A Span is a range of bytes.
type Span struct{ Start, End int }

func (s Span) of(text string) string { return text[s.Start:s.End] }
func (s Span) holds(i int) bool      { return s.Start <= i && i < s.End }

// A Link joins a span of a text to the span of its translation. Source is empty for a word that translates nothing.
type Link struct{ Source, Target Span }

// A Translation holds the translated sentences of a text, in order. What lies between them stays as it is.
type Translation struct {
	Text      []byte
	Sentences []Link
	Words     []Link // in the order of Text
}

// A Translator adds the sentences of a plain text to an empty Translation. It must copy
// each U+FFFC, which stands for an element that is not to be translated.
type Translator func(text string, into *Translation) error

// A Rewriter translates HTML. It reuses its memory, so each goroutine needs its own.
type Rewriter struct {
	translate Translator
	tree
	out []byte
	err error

	// An attribute or an aside is translated while the passage around it is being written.
	passages []*passage
	depth    int
}

// NewRewriter returns a Rewriter that has its text translated by translate.
func NewRewriter(translate Translator) *Rewriter { return &Rewriter{translate: translate} }

// Append appends the translation of a document or a fragment to dst.
func (w *Rewriter) Append(dst []byte, source string) ([]byte, error) {
	w.out, w.err = dst, nil
	for w.reset(source); w.position < len(source) && w.err == nil; {
		if w.err = w.readBlock(); w.err == nil {
			w.writeTokens(0, len(w.tokens))
		}
	}
	dst, w.out = w.out, nil
	w.reset("") // let go of the caller's text
	return dst, w.err
}

func (w *Rewriter) writeTokens(from, to int) {
	for from < to {
		end, hasText := w.passageEnd(from, to)
		if hasText {
			p := w.enter()
			p.readTokens(from, end)
			p.write()
			w.depth--
		} else if end > from {
			for i := from; i < end; i = w.unitEnd(i) {
				w.writeUnit(i)
			}
		} else {
			w.writeToken(from)
			end++
		}
		from = end
	}
}

// passageEnd finds how far the tokens may belong to one sentence.
func (w *Rewriter) passageEnd(from, to int) (end int, hasText bool) {
	for end = from; end < to; end = w.unitEnd(end) {
		t := &w.tokens[end]
		whole := t.kind == inert || t.class&void != 0 || t.kind == startTag && t.match != none
		if !t.live || t.class&block != 0 || t.class&(aside|verbatim) != 0 && !whole {
			break
		}
		hasText = hasText || t.kind == textToken && skipSpace(w.source[:t.End], t.Start) < t.End
	}
	return end, hasText
}

// unitEnd is the token after token i, or after its element if that moves in one piece.
func (w *Rewriter) unitEnd(i int) int {
	if t := &w.tokens[i]; t.class&(aside|verbatim) != 0 && t.match > i {
		return t.match + 1
	}
	return i + 1
}

func (w *Rewriter) writeUnit(i int) {
	w.writeToken(i)
	if last := w.unitEnd(i) - 1; last > i {
		w.writeTokens(i+1, last)
		w.writeToken(last)
	}
}

func (w *Rewriter) writeToken(i int) {
	t := &w.tokens[i]
	done := t.Start
	if t.sendsText {
		done += len("<option")
		w.out = append(w.out, w.source[t.Start:done]...)
		w.writeValue(i)
	}
	if t.labels != 0 {
		for _, r := readTag(w.source, t.Start); r.next(); {
			if r.label()&t.labels != 0 {
				w.out = append(w.out, w.source[done:r.value.Start]...)
				w.writeLabel(&r)
				done = r.value.End
			}
		}
	}
	w.out = append(w.out, w.source[done:t.End]...)
}

func (w *Rewriter) writeLabel(r *tagReader) {
	p := w.enter()
	p.quote = cmp.Or(r.quote, '"')
	p.readText(r.value, r.keepsLines())
	start := len(w.out)
	p.write()
	if r.quote == 0 && view(w.out[start:]) != r.value.of(w.source) {
		w.out = quoteFrom(w.out, start)
	}
	w.depth--
}

// enter returns an empty passage, which is in use until depth is lowered again.
func (w *Rewriter) enter() *passage {
	if w.depth == len(w.passages) {
		w.passages = append(w.passages, &passage{w: w})
	}
	p := w.passages[w.depth]
	w.depth++
	p.plain, p.marks, p.quote = p.plain[:0], p.marks[:0], 0
	return p
}

// view reads bytes as a string, for as long as they do not change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
