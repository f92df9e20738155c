package irtg

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
)

// A tiburonLine is what remains to be read of one line in any of Tiburon's formats.
// Symbols keep their quotes, which set a terminal apart from a state of the same name.
type tiburonLine struct{ rest string }

// more passes spaces and reports whether anything but a comment follows.
func (l *tiburonLine) more() bool {
	l.rest = strings.TrimLeft(l.rest, " \t")
	return l.rest != "" && l.rest[0] != '%'
}

func (l *tiburonLine) accept(token string) (found bool) {
	if l.more() {
		l.rest, found = strings.CutPrefix(l.rest, token)
	}
	return found
}

func (l *tiburonLine) expected(what string) error {
	if !l.more() {
		return fmt.Errorf("expected %s, but the line ends", what)
	}
	return fmt.Errorf("expected %s, not %.30q", what, l.rest)
}

// symbol reads a symbol, in which any part may be quoted.
func (l *tiburonLine) symbol(what string) (string, error) {
	l.more()
	n := 0
	for n < len(l.rest) && strings.IndexByte(" \t()#@%", l.rest[n]) < 0 && !strings.HasPrefix(l.rest[n:], "->") {
		if strings.HasPrefix(l.rest[n:], `"""`) {
			n += 2
		} else if l.rest[n] == '"' {
			length := strings.IndexByte(l.rest[n+1:], '"')
			if length < 0 {
				return "", errors.New(`the quote " is not closed`)
			}
			n += length + 1
		}
		n++
	}
	if n == 0 {
		return "", l.expected(what)
	}
	symbol := l.rest[:n]
	l.rest = l.rest[n:]
	return symbol, nil
}

// tree reads a symbol and its children, which spaces part.
func (l *tiburonLine) tree(depth int) (*tree.Tree, error) {
	if depth > tree.MaxDepth {
		return nil, errTooDeep
	}
	label, err := l.symbol("a symbol")
	node := tree.New(label)
	if err != nil || !l.accept("(") {
		return node, err
	}
	for !l.accept(")") {
		if !l.more() || strings.IndexByte("#@", l.rest[0]) >= 0 {
			return nil, l.expected(`")"`)
		}
		child, err := l.tree(depth + 1)
		if err != nil {
			return nil, err
		}
		if child.Label != "," && strings.HasSuffix(child.Label, ",") {
			return nil, fmt.Errorf("%.30q ends in a comma: spaces part children, and a symbol with a comma needs quotes", child.Label)
		}
		node.Children = append(node.Children, child)
	}
	return node, nil
}

// ending reads what follows a rule's right side. A rule without a tie has the tie -1.
func (l *tiburonLine) ending() (weight float64, tie int, err error) {
	weight, tie = 1, -1
	var text string
	if l.accept("#") {
		if text, err = l.symbol("a weight"); err == nil {
			weight, err = parseWeight(text)
		}
	}
	if err == nil && l.accept("@") {
		text, _ = l.symbol("")
		if tie, err = strconv.Atoi(text); err != nil || tie < 0 {
			err = fmt.Errorf("a tie is a whole number from 0 up, not %.30q", text)
		}
	}
	if err == nil && l.more() {
		err = l.expected("the end of the rule")
	}
	return weight, tie, err
}

func tiburonUnquote(symbol string) string {
	if len(symbol) > 1 && symbol[0] == '"' && symbol[len(symbol)-1] == '"' {
		return symbol[1 : len(symbol)-1]
	}
	return symbol
}

func tiburonQuote(name string) (string, error) {
	switch {
	case name != `"` && strings.ContainsAny(name, "\"\n"):
		return "", fmt.Errorf("the symbol %q cannot be quoted in Tiburon's format", name)
	case name == "" || strings.ContainsAny(name, " \t\r\"().,#@%>:"):
		return `"` + name + `"`, nil
	}
	return name, nil
}

// ReadValue is ParseValue, but also takes a tree as Tiburon writes it, f(a b), or in a treebank's brackets, (f a b).
func (a Algebra) ReadValue(text string) (Value, error) {
	value, err := a.ParseValue(text)
	if err == nil || !a.OfTrees() {
		return value, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "(") {
		if parsed, _ := tree.ReadPenn(strings.NewReader(text)); len(parsed) == 1 && parsed[0].Tree != nil {
			return Value{Algebra: a, Trees: []*tree.Tree{parsed[0].Tree}}, nil
		}
	}
	line := tiburonLine{text}
	if t, failed := line.tree(1); failed == nil && !line.more() {
		return Value{Algebra: a, Trees: []*tree.Tree{new(Rule).takeStates(t, nil)}}, nil
	}
	return value, err
}
