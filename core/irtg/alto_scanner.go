package irtg

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// A scanner walks through a file in one of Alto's notations, where line breaks mean nothing.
// It is a tree.Lexer: it keeps its first error, and is at the end from then on.
type scanner struct {
	rest string // starts at a token
	line int    // of that token
	last int    // the line of the token before
	err  error

	leaves map[leaf]*tree.Tree // shared, as they are half of all nodes
}

type leaf struct {
	label    string
	variable int
}

func newScanner(r io.Reader) *scanner {
	var text strings.Builder
	err := lines.Numbered(r, func(_ int, line []byte) error {
		text.Write(line)
		return text.WriteByte('\n')
	})
	s := &scanner{line: 1, err: err, leaves: map[leaf]*tree.Tree{}}
	if err == nil {
		s.rest = text.String()
		s.advance(0)
	}
	return s
}

func errorAt(line int, format string, args ...any) error {
	return &lines.Error{Line: line, Err: fmt.Errorf(format, args...)}
}

func (s *scanner) fail(line int, format string, args ...any) {
	if s.err == nil {
		s.err, s.rest = errorAt(line, format, args...), ""
	}
}

func (s *scanner) Fail(err error) { s.fail(s.line, "%w", err) }

// Expected reports that something else stands where what should.
func (s *scanner) Expected(what string) {
	switch {
	case s.rest == "":
		s.fail(s.last, "expected %s, but the file ends", what)
	case s.line > s.last:
		s.fail(s.last, "expected %s, but line %d goes on with %.30q", what, s.line, s.rest[:s.until(" \t\n")])
	default:
		s.fail(s.line, "expected %s, not %.30q", what, s.rest[:s.until(" \t\n")])
	}
}

// until returns how far it is to the first of some characters, or to the end.
func (s *scanner) until(stops string) int {
	if n := strings.IndexAny(s.rest, stops); n >= 0 {
		return n
	}
	return len(s.rest)
}

// advance returns a token of n bytes, and passes the spaces and comments after it.
func (s *scanner) advance(n int) string {
	token := s.rest[:n]
	s.rest, s.last = s.rest[n:], s.line
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n':
			s.line++
			fallthrough
		case c == ' ' || c == '\t':
			s.rest = s.rest[1:]
		case strings.HasPrefix(s.rest, "\u00a0"): // as in text copied from a web page
			s.rest = s.rest[2:]
		case strings.HasPrefix(s.rest, "//"):
			s.rest = s.rest[s.until("\n"):]
		case strings.HasPrefix(s.rest, "/*"):
			comment, rest, closed := strings.Cut(s.rest[2:], "*/")
			if s.rest = rest; !closed {
				s.fail(s.line, "the comment is never closed with */")
			}
			s.line += strings.Count(comment, "\n")
		default:
			return token
		}
	}
	return token
}

func (s *scanner) Accept(token string) bool {
	found := strings.HasPrefix(s.rest, token)
	if found {
		s.advance(len(token))
	}
	return found
}

func (s *scanner) expect(token string) {
	if !s.Accept(token) {
		s.Expected(strconv.Quote(token))
	}
}

// keyword takes word if it is the whole of a bare name.
func (s *scanner) keyword(word string) bool {
	return strings.HasPrefix(s.rest, word) && bareLength(s.rest) == len(word) && s.Accept(word)
}

// bareLength measures the name without quotes that text starts with.
func bareLength(text string) int {
	for i := range len(text) {
		switch c := text[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', c == '_', c == '*', c == '$', c == '@', c == '+':
		case i > 0 && ('-' <= c && c <= '9' || c == '<' || c == '>'): // - . / and the digits
		default:
			return i
		}
	}
	return len(text)
}

// name reads a bare or quoted name; what says in a message which one was due.
func (s *scanner) name(what string) string {
	if s.rest != "" && (s.rest[0] == '\'' || s.rest[0] == '"') {
		n := 1
		for s.rest[n] != s.rest[0] && s.rest[n] != '\n' {
			n++
		}
		if s.rest[n] == '\n' {
			s.fail(s.line, "the quote %c is not closed on its line", s.rest[0])
			return ""
		}
		return s.advance(n + 1)[1:n]
	}
	n := bareLength(s.rest)
	next, _ := utf8.DecodeRuneInString(s.rest[n:])
	if s.rest != "" && !strings.ContainsRune(" \t\n\u00a0()[],:!°?", next) && !strings.HasPrefix(s.rest, "->") {
		s.fail(s.line, "the name %.30q needs quotes, because of the %q", s.rest[:s.until(" \t\n(),]")], next)
		return ""
	}
	if n == 0 {
		s.Expected(what)
	}
	return s.advance(n)
}

// Symbol reads a name or a variable.
func (s *scanner) Symbol() *tree.Tree {
	if !strings.HasPrefix(s.rest, "?") {
		return s.node(leaf{label: s.name("a term")})
	}
	token := s.advance(s.until(" \t\n(),[]/"))
	n, err := strconv.Atoi(token[1:])
	if err != nil || n < 1 {
		s.fail(s.last, "a variable is ?1, ?2 and so on, not %.30q", token)
	}
	return s.node(leaf{variable: n})
}

// node is new if children follow.
func (s *scanner) node(l leaf) *tree.Tree {
	if strings.HasPrefix(s.rest, "(") {
		return &tree.Tree{Label: l.label, Variable: l.variable}
	}
	t := s.leaves[l]
	if t == nil {
		t = &tree.Tree{Label: l.label, Variable: l.variable}
		s.leaves[l] = t
	}
	return t
}

// list reads what may follow a name: items in parentheses.
func (s *scanner) list(item func()) {
	if !s.Accept("(") || s.Accept(")") {
		return
	}
	for item(); s.Accept(","); {
		item()
	}
	if !s.Accept(")") {
		s.Expected("a comma or a closing bracket")
	}
}

// stateNames numbers the states of a grammar as they are first mentioned.
type stateNames map[string]State

func (known stateNames) intern(g *RTG, name string) State {
	state, found := known[name]
	if !found {
		state = State(len(g.States))
		known[name], g.States = state, append(g.States, name)
	}
	return state
}
