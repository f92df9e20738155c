package mbot

import (
	"errors"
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

// A lineScanner reads one line of the text format. After its first error it reads nothing.
type lineScanner struct {
	rest string
	err  error
}

func (s *lineScanner) fail(err error) {
	if s.err == nil {
		s.rest, s.err = "", err
	}
}

// more passes spaces and reports whether anything but a comment follows.
func (s *lineScanner) more() bool {
	s.rest = strings.TrimLeft(s.rest, spaces)
	return s.rest != "" && s.rest[0] != '#'
}

func (s *lineScanner) accept(token string) (found bool) {
	if s.more() {
		s.rest, found = strings.CutPrefix(s.rest, token)
	}
	return found
}

func (s *lineScanner) expect(token string) {
	if !s.accept(token) {
		s.expected(strconv.Quote(token))
	}
}

func (s *lineScanner) expectEnd() {
	if s.more() {
		s.expected("the end of the line")
	}
}

func (s *lineScanner) expected(what string) {
	if s.more() {
		s.fail(fmt.Errorf("expected %s, not %.30q", what, s.rest))
	} else {
		s.fail(fmt.Errorf("expected %s, but the line ends", what))
	}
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
	if s.more() && (s.rest[0] == '\'' || s.rest[0] == '"') {
		var parts []string
		quote := s.rest[:1]
		for strings.HasPrefix(s.rest, quote) {
			part, after, closed := strings.Cut(s.rest[1:], quote)
			if parts, s.rest = append(parts, part), after; !closed {
				s.fail(errors.New("the quote " + quote + " is never closed"))
			}
		}
		return strings.Join(parts, quote)
	}
	n := bareLength(s.rest, ends)
	if n == 0 {
		s.expected(what)
	}
	name := s.rest[:n]
	s.rest = s.rest[n:]
	return name
}

// number reads a mark and a number from 1 up, or returns 0 if there is no such mark.
func (s *lineScanner) number(mark string) int {
	if !s.accept(mark) {
		return 0
	}
	text := s.name("a number after "+strconv.Quote(mark), endsState)
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || n == 0 {
		s.fail(fmt.Errorf("expected a number from 1 up after %q, not %.30q", mark, text))
	}
	return int(n)
}

// trees reads terms that commas part. It calls variable after each question mark.
func (s *lineScanner) trees(depth int, variable func() *tree.Tree) (trees []*tree.Tree) {
	if depth > tree.MaxDepth {
		s.fail(notation.ErrTooDeep)
	}
	for more := s.err == nil; more; more = s.accept(",") {
		if s.accept("?") {
			trees = append(trees, variable())
			continue
		}
		node := tree.New(s.name("a tree", endsWord))
		if s.accept("(") {
			if node.Children = s.trees(depth+1, variable); !s.accept(")") {
				s.expected("a comma or a closing bracket")
			}
		}
		trees = append(trees, node)
	}
	return trees
}

// quoteName undoes lineScanner.name.
func quoteName(name, ends string) string {
	switch {
	case name != "" && bareLength(name, ends) == len(name) && strings.IndexAny(name, `?'"`) != 0:
		return name
	case strings.Contains(name, "'") && !strings.Contains(name, `"`):
		return `"` + name + `"`
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}
