package tree

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrTooDeep refuses a tree that is deeper than MaxDepth.
var ErrTooDeep = errors.New("the tree is nested deeper than the limit of " + strconv.Itoa(MaxDepth))

// A Lexer holds what differs between the formats that write terms: their names, variables, spaces
// and comments. It keeps its first error, and accepts nothing from then on.
type Lexer interface {
	// Symbol reads a name or a variable as a new leaf, which is never nil.
	Symbol() *Tree
	// Accept takes a token if it comes next.
	Accept(token string) bool
	// Expected fails because something else stands where what should.
	Expected(what string)
	Fail(err error)
}

// Scan reads one term: a symbol, and perhaps terms in brackets that commas part.
// The term means nothing if the lexer has failed.
func Scan(l Lexer) *Tree { return scan(l, 1) }

func scan(l Lexer, depth int) *Tree {
	if depth > MaxDepth {
		l.Fail(ErrTooDeep)
	}
	t := l.Symbol()
	if !l.Accept("(") {
		return t
	}
	if t.Variable > 0 {
		l.Fail(errors.New("a variable cannot have children"))
	}
	if l.Accept(")") {
		return t
	}
	for more := true; more; more = l.Accept(",") {
		t.Children = append(t.Children, scan(l, depth+1))
	}
	if !l.Accept(")") {
		l.Expected("a comma or a closing bracket")
	}
	return t
}

// Parse reads a term such as f(a, 'b c', ?1). A name needs quotes only if it holds
// a space, a comma or a bracket, or starts with a quote or looks like a variable.
func Parse(text string) (*Tree, error) {
	l := &plainLexer{rest: text}
	t := Scan(l)
	if l.more() {
		l.Expected("the end of the term")
	}
	if l.err != nil {
		return nil, l.err
	}
	return t, nil
}

const spaces = " \t\r\n"

// A plainLexer reads a term that stands by itself.
type plainLexer struct {
	rest string
	err  error
}

func (l *plainLexer) more() bool {
	l.rest = strings.TrimLeft(l.rest, spaces)
	return l.rest != ""
}

func (l *plainLexer) Accept(token string) (found bool) {
	if l.more() {
		l.rest, found = strings.CutPrefix(l.rest, token)
	}
	return found
}

func (l *plainLexer) Fail(err error) {
	if l.err == nil {
		l.rest, l.err = "", err
	}
}

func (l *plainLexer) Expected(what string) {
	found := "but the term ends"
	if l.more() {
		_, size := utf8.DecodeRuneInString(l.rest)
		found = "found " + strconv.Quote(l.rest[:size])
	}
	l.Fail(errors.New("expected " + what + ", " + found))
}

func (l *plainLexer) Symbol() *Tree {
	if l.more() && (l.rest[0] == '\'' || l.rest[0] == '"') {
		name, rest, err := CutQuoted(l.rest)
		if l.rest = rest; err != nil {
			l.Fail(err)
		}
		return New(name)
	}
	end := strings.IndexAny(l.rest, spaces+"(),")
	if end < 0 {
		end = len(l.rest)
	}
	name := l.rest[:end]
	if l.rest = l.rest[end:]; name == "" {
		l.Expected("a name")
	}
	if len(name) < 2 || name[0] != '?' || strings.Trim(name[1:], "0123456789") != "" {
		return New(name)
	}
	n, err := strconv.Atoi(name[1:])
	if err != nil || n == 0 {
		l.Fail(errors.New(name + " is not a variable: they count from ?1"))
	}
	return Var(n)
}

// CutQuoted undoes InQuotes at the start of a text, whose first byte is the quote.
func CutQuoted(text string) (name, rest string, err error) {
	quote := text[:1]
	var parts []string
	for rest = text; strings.HasPrefix(rest, quote); {
		part, after, closed := strings.Cut(rest[1:], quote)
		if !closed {
			return "", "", errors.New("the quote " + quote + " is never closed")
		}
		parts, rest = append(parts, part), after
	}
	return strings.Join(parts, quote), rest, nil
}
