package mbot

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/internal/notation"
	"github.com/treeling-mt/treeling/core/tree"
)

// What ends a name without quotes, besides an arrow.
const (
	spaces    = " \t\u00a0"
	endsWord  = spaces + "(),[]#"
	endsState = endsWord + ".:"
)

// A lineScanner reads one line of the text format. It is a tree.Lexer.
type lineScanner struct {
	notation.Line
	variable func() *tree.Tree // reads what follows a question mark
}

func newLineScanner(text []byte) *lineScanner {
	return &lineScanner{Line: notation.Line{Rest: string(text), Spaces: spaces, Comment: '#'}}
}

// end returns the line's error, or one about what is left of it.
func (s *lineScanner) end() error {
	if s.More() {
		s.Expected("the end of the line")
	}
	return s.Err
}

func bareLength(text, ends string) int {
	for n, c := range text {
		if strings.ContainsRune(ends, c) || strings.HasPrefix(text[n:], "->") || strings.HasPrefix(text[n:], "=>") {
			return n
		}
	}
	return len(text)
}

// name reads a name, in which a quote of the kind that encloses it is doubled.
func (s *lineScanner) name(what, ends string) string {
	if s.More() && (s.Rest[0] == '\'' || s.Rest[0] == '"') {
		name, rest, err := tree.CutQuoted(s.Rest)
		if s.Rest = rest; err != nil {
			s.Fail(err)
		}
		return name
	}
	n := bareLength(s.Rest, ends)
	if n == 0 {
		s.Expected(what)
	}
	return s.Take(n)
}

// number reads a mark and a number from 1 up, or returns 0 if there is no such mark.
func (s *lineScanner) number(mark string) int {
	if !s.Accept(mark) {
		return 0
	}
	text := s.name("a number after "+strconv.Quote(mark), endsState)
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || n == 0 {
		s.Fail(fmt.Errorf("expected a number from 1 up after %q, not %.30q", mark, text))
	}
	return int(n)
}

// Symbol reads a name or a variable.
func (s *lineScanner) Symbol() *tree.Tree {
	if s.Accept("?") {
		return s.variable()
	}
	return tree.New(s.name("a tree", endsWord))
}

// trees reads terms that commas part. It calls variable after each question mark.
func (s *lineScanner) trees(variable func() *tree.Tree) (trees []*tree.Tree) {
	s.variable = variable
	for more := s.Err == nil; more; more = s.Accept(",") {
		trees = append(trees, tree.Scan(s))
	}
	return trees
}

// quoteName undoes lineScanner.name.
func quoteName(name, ends string) string {
	if name != "" && bareLength(name, ends) == len(name) && strings.IndexAny(name, `?'"`) != 0 {
		return name
	}
	return tree.InQuotes(name)
}
