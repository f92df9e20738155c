package notation

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// A TiburonLine is what remains to be read of one line in any of Tiburon's formats.
// Symbols keep their quotes, which set a terminal apart from a state of the same name.
type TiburonLine struct{ Line }

// NewTiburonLine starts to read a text.
func NewTiburonLine(text string) *TiburonLine {
	return &TiburonLine{Line{Rest: text, Spaces: " \t", Comment: '%'}}
}

// symbol reads a symbol, in which any part may be quoted.
func (l *TiburonLine) symbol(what string) string {
	l.More()
	n := 0
	for n < len(l.Rest) && strings.IndexByte(" \t()#@%", l.Rest[n]) < 0 && !strings.HasPrefix(l.Rest[n:], "->") {
		if strings.HasPrefix(l.Rest[n:], `"""`) {
			n += 2
		} else if l.Rest[n] == '"' {
			length := strings.IndexByte(l.Rest[n+1:], '"')
			if length < 0 {
				l.Fail(errors.New(`the quote " is not closed`))
				return ""
			}
			n += length + 1
		}
		n++
	}
	if n == 0 {
		l.Expected(what)
	}
	return l.Take(n)
}

// Tree reads a symbol and its children. Spaces part them, so this is no term for tree.Scan.
func (l *TiburonLine) Tree() (*tree.Tree, error) {
	t := l.tree(1)
	return t, l.Err
}

func (l *TiburonLine) tree(depth int) *tree.Tree {
	if depth > tree.MaxDepth {
		l.Fail(tree.ErrTooDeep)
	}
	node := tree.New(l.symbol("a symbol"))
	for open := l.Accept("("); open && l.Err == nil && !l.Accept(")"); {
		if !l.More() || strings.IndexByte("#@", l.Rest[0]) >= 0 {
			l.Expected(`")"`)
		}
		child := l.tree(depth + 1)
		if child.Label != "," && strings.HasSuffix(child.Label, ",") {
			l.Fail(fmt.Errorf("%.30q ends in a comma: spaces part children, and a symbol with a comma needs quotes", child.Label))
		}
		node.Children = append(node.Children, child)
	}
	return node
}

// Ending reads what follows a rule's right side. A rule without a tie has the tie -1.
func (l *TiburonLine) Ending() (weight float64, tie int, err error) {
	weight, tie = 1, -1
	if l.Accept("#") {
		if weight, err = ParseWeight(l.symbol("a weight")); err != nil {
			l.Fail(err)
		}
	}
	if l.Accept("@") {
		text := l.symbol("a tie")
		if tie, err = strconv.Atoi(text); err != nil || tie < 0 {
			l.Fail(fmt.Errorf("a tie is a whole number from 0 up, not %.30q", text))
		}
	}
	if l.More() {
		l.Expected("the end of the rule")
	}
	return weight, tie, l.Err
}

// TiburonUnquote takes the quotes off a symbol.
func TiburonUnquote(symbol string) string {
	if len(symbol) > 1 && symbol[0] == '"' && symbol[len(symbol)-1] == '"' {
		return symbol[1 : len(symbol)-1]
	}
	return symbol
}

// ReadTiburon reads a file of a kind such as RTG: it returns the start state with its line, and hands
// each rule to use as its left side and what follows the arrow.
func ReadTiburon(r io.Reader, kind string, use func(number int, left *tree.Tree, rest *TiburonLine) error) (start string, startLine int, err error) {
	err = lines.Numbered(r, func(number int, text []byte) error {
		line := NewTiburonLine(string(text))
		if !line.More() {
			if words := strings.Fields(strings.TrimPrefix(line.Rest, "%")); number == 1 && len(words) == 2 && words[0] == "TYPE" && words[1] != kind {
				return fmt.Errorf("the file's type is %s, not %s", words[1], kind)
			}
			return nil
		}
		state := line.symbol("a state")
		switch {
		case line.Err != nil:
			return line.Err
		case start == "" && line.More():
			return errors.New("the start state must stand alone before the first rule")
		case start == "":
			start, startLine = state, number
			return nil
		}
		left := tree.New(state)
		if kind != "RTG" {
			line.Rest = string(text)
			left = line.tree(1)
		}
		if line.Expect("->"); line.Err != nil {
			return line.Err
		}
		return use(number, left, line)
	})
	if err == nil && start == "" {
		err = &lines.Error{Line: 1, Err: errors.New("expected the start state, but the file ends")}
	}
	return start, startLine, err
}
