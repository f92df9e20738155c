package tree

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

var errTooDeep = errors.New("the tree is nested more than " + strconv.Itoa(MaxDepth) + " deep")

// String writes the tree as a term, f(a,?1), which Parse and Alto read.
func (t *Tree) String() string { return string(t.appendTerm(nil)) }

func (t *Tree) appendTerm(b []byte) []byte {
	if t.Variable > 0 {
		return strconv.AppendInt(append(b, '?'), int64(t.Variable), 10)
	}
	b = append(b, Quote(t.Label)...)
	separator := byte('(')
	for _, child := range t.Children {
		b, separator = child.appendTerm(append(b, separator)), ','
	}
	if len(t.Children) > 0 {
		b = append(b, ')')
	}
	return b
}

// Quote puts a name in quotes unless Alto reads it bare. Alto cannot write a name
// with both kinds of quote; in such a name the single ones are doubled.
func Quote(name string) string {
	bare := name != "" && !strings.Contains(name, "//") && !strings.Contains(name, "/*") && !strings.Contains(name, "->")
	for i := 0; bare && i < len(name); i++ {
		c := name[i]
		bare = 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_*$@+", c) >= 0 || i > 0 && strings.IndexByte("0123456789<>/.-", c) >= 0
	}
	switch {
	case bare:
		return name
	case strings.Contains(name, "'") && !strings.Contains(name, `"`):
		return `"` + name + `"`
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}

// Parse reads a term such as f(a, 'b c', ?1). A name needs quotes only if it holds
// a space, a comma or a bracket, or starts with a quote or looks like a variable.
func Parse(text string) (*Tree, error) {
	t, rest, err := ParsePrefix(text)
	if err == nil && rest != "" {
		return nil, expected("the end of the term", rest)
	}
	return t, err
}

// ParsePrefix reads the term that text starts with, and returns what follows it and any spaces.
func ParsePrefix(text string) (t *Tree, rest string, err error) { return parseTerm(text, 1) }

const spaces = " \t\r\n"

func parseTerm(text string, depth int) (t *Tree, rest string, err error) {
	if depth > MaxDepth {
		return nil, text, errTooDeep
	}
	if t, rest, err = parseSymbol(strings.TrimLeft(text, spaces)); err != nil {
		return nil, rest, err
	}
	if rest = strings.TrimLeft(rest, spaces); !strings.HasPrefix(rest, "(") {
		return t, rest, nil
	}
	if t.Variable > 0 {
		return nil, rest, errors.New("the variable " + t.String() + " cannot have children")
	}
	rest = strings.TrimLeft(rest[1:], spaces)
	for more := !strings.HasPrefix(rest, ")"); more; rest, more = strings.CutPrefix(rest, ",") {
		var child *Tree
		if child, rest, err = parseTerm(rest, depth+1); err != nil {
			return nil, rest, err
		}
		t.Children = append(t.Children, child)
	}
	if !strings.HasPrefix(rest, ")") {
		return nil, rest, expected("a comma or a closing bracket", rest)
	}
	return t, strings.TrimLeft(rest[1:], spaces), nil
}

func parseSymbol(text string) (t *Tree, rest string, err error) {
	if text != "" && (text[0] == '\'' || text[0] == '"') {
		quote, label := text[:1], []byte{}
		for rest = text; strings.HasPrefix(rest, quote); {
			part, after, closed := strings.Cut(rest[1:], quote)
			if !closed {
				return nil, text, errors.New("the quote " + quote + " is never closed")
			}
			label, rest = append(append(label, part...), quote...), after
		}
		return New(string(label[:len(label)-1])), rest, nil
	}
	end := strings.IndexAny(text, spaces+"(),")
	if end < 0 {
		end = len(text)
	}
	if end == 0 {
		return nil, text, expected("a name", text)
	}
	if end > 1 && text[0] == '?' && strings.Trim(text[1:end], "0123456789") == "" {
		n, err := strconv.Atoi(text[1:end])
		if err != nil || n == 0 {
			return nil, text, errors.New(text[:end] + " is not a variable: they count from ?1")
		}
		return Var(n), text[end:], nil
	}
	return New(text[:end]), text[end:], nil
}

func expected(what, rest string) error {
	if rest == "" {
		return errors.New("expected " + what + ", but the term ends")
	}
	_, size := utf8.DecodeRuneInString(rest)
	return errors.New("expected " + what + ", found " + strconv.Quote(rest[:size]))
}
