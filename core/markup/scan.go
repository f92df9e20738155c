package markup

import (
	"slices"
	"strings"
)

// x/net/html's tokenizer tells no offsets of attributes, and would bring fmt and os
// into the WebAssembly module. This one follows the same standard, and is tested against it.

type tokenKind uint8

const (
	textToken tokenKind = iota
	startTag
	endTag
	inert // a comment, a doctype, or a tag that the input ends in
)

// A token is a span of the source. The tree adds what it takes to translate it.
type token struct {
	Span
	kind      tokenKind
	class     class
	match     int    // the index of the element's other tag, or none
	live      bool   // it stands among text that is translated
	labels    labels // its attributes that are translated
	sendsText bool   // it is an option that needs a value, or its form would send the translation
}

const none = -1

func isSpace(b byte) bool  { return b == ' ' || b == '\n' || b == '\t' || b == '\r' || b == '\f' }
func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }
func isDigit(b byte) bool  { return b-'0' < 10 }
func endsName(b byte) bool { return isSpace(b) || b == '/' || b == '>' }

// byteAt is s[i], or 0 outside it.
func byteAt(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

func skipSpace(s string, i int) int {
	for isSpace(byteAt(s, i)) {
		i++
	}
	return i
}

// after is the end of the first closing in s[i:], or of s.
func after(s string, i int, closing string) int {
	if n := strings.Index(s[i:], closing); n >= 0 {
		return i + n + len(closing)
	}
	return len(s)
}

// sameName compares as HTML does, ignoring the case of ASCII letters only.
func sameName(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// kindAt tells what starts at s[i].
func kindAt(s string, i int) tokenKind {
	switch next := byteAt(s, i+1); {
	case s[i] != '<':
	case isLetter(next):
		return startTag
	case next == '/' && isLetter(byteAt(s, i+2)):
		return endTag
	case next == '!' || next == '?' || next == '/' && i+2 < len(s):
		return inert
	}
	return textToken
}

func textEnd(s string, i int) int {
	for {
		n := strings.IndexByte(s[i:], '<')
		if n < 0 {
			return len(s)
		}
		if i += n; kindAt(s, i) != textToken {
			return i
		}
		i++
	}
}

func inertEnd(s string, i int, xml bool) int {
	if xml && strings.HasPrefix(s[i:], "<![CDATA[") {
		return after(s, i, "]]>")
	}
	if !strings.HasPrefix(s[i:], "<!--") {
		return after(s, i, ">")
	}
	for end := i; ; {
		end = after(s, end, ">")
		if end == len(s) || strings.HasSuffix(s[i:end], "-->") || strings.HasSuffix(s[i+4:end], "--!>") {
			return end
		}
	}
}

// rawEnd finds the end tag of an element in which nothing else is markup.
func rawEnd(s string, i int, name string) int {
	if sameName(name, "plaintext") {
		return len(s)
	}
	names := func(i int) bool {
		end := i + len(name)
		return end < len(s) && sameName(s[i:end], name) && endsName(s[end])
	}
	// In a script, "<!--" and then "<script" hide the next end tag.
	script, commented, hidden := sameName(name, "script"), false, false
	for ; i < len(s); i++ {
		switch {
		case s[i] == '>' && commented && s[i-2:i] == "--":
			commented, hidden = false, false
		case s[i] != '<':
		case byteAt(s, i+1) == '/' && names(i+2):
			if !hidden {
				return i
			}
			hidden = false
		case script && strings.HasPrefix(s[i:], "<!--"):
			commented = true
		case commented && names(i+1):
			hidden = true
		}
	}
	return len(s)
}

// A tagReader steps through the attributes of a tag.
type tagReader struct {
	source   string
	position int // the tag's end, once next has returned false

	name  string // of the attribute
	value Span
	quote byte // or 0

	closed, selfClosed bool
}

// readTag starts on the tag at s[i], and returns its name.
func readTag(s string, i int) (name string, r tagReader) {
	if i++; s[i] == '/' {
		i++
	}
	end := i
	for end < len(s) && !endsName(s[end]) {
		end++
	}
	return s[i:end], tagReader{source: s, position: end}
}

func (r *tagReader) next() bool {
	s, i := r.source, r.position
	for isSpace(byteAt(s, i)) || byteAt(s, i) == '/' {
		i++
	}
	if i == len(s) || s[i] == '>' {
		r.closed, r.selfClosed = i < len(s), i > r.position && s[i-1] == '/'
		r.position = min(i+1, len(s))
		return false
	}
	start := i
	for i++; i < len(s) && !endsName(s[i]) && s[i] != '='; {
		i++
	}
	r.name, r.value, r.quote, r.position = s[start:i], Span{i, i}, 0, i
	if i = skipSpace(s, i); byteAt(s, i) == '=' {
		r.readValue(skipSpace(s, i+1))
	}
	return true
}

func (r *tagReader) readValue(start int) {
	s := r.source
	if quote := byteAt(s, start); quote == '"' || quote == '\'' {
		r.position = after(s, start+1, s[start:start+1])
		r.quote, r.value = quote, Span{start + 1, max(r.position-1, start+1)}
		return
	}
	end := start
	for end < len(s) && !isSpace(s[end]) && s[end] != '>' {
		end++
	}
	r.value, r.position = Span{start, end}, end
}

// has reports whether the rest of the tag has an attribute, with one of some values if any are given.
func (r tagReader) has(name string, values ...string) bool {
	for r.next() {
		if sameName(r.name, name) {
			return len(values) == 0 || slices.ContainsFunc(values, func(v string) bool { return sameName(v, r.value.of(r.source)) })
		}
	}
	return false
}
