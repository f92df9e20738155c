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
type TiburonLine struct{ Rest string }

// More passes spaces and reports whether anything but a comment follows.
func (l *TiburonLine) More() bool {
	l.Rest = strings.TrimLeft(l.Rest, " \t")
	return l.Rest != "" && l.Rest[0] != '%'
}

func (l *TiburonLine) accept(token string) (found bool) {
	if l.More() {
		l.Rest, found = strings.CutPrefix(l.Rest, token)
	}
	return found
}

func (l *TiburonLine) expected(what string) error {
	if !l.More() {
		return fmt.Errorf("expected %s, but the line ends", what)
	}
	return fmt.Errorf("expected %s, not %.30q", what, l.Rest)
}

// symbol reads a symbol, in which any part may be quoted.
func (l *TiburonLine) symbol(what string) (string, error) {
	l.More()
	n := 0
	for n < len(l.Rest) && strings.IndexByte(" \t()#@%", l.Rest[n]) < 0 && !strings.HasPrefix(l.Rest[n:], "->") {
		if strings.HasPrefix(l.Rest[n:], `"""`) {
			n += 2
		} else if l.Rest[n] == '"' {
			length := strings.IndexByte(l.Rest[n+1:], '"')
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
	symbol := l.Rest[:n]
	l.Rest = l.Rest[n:]
	return symbol, nil
}

// Tree reads a symbol and its children, which spaces part.
func (l *TiburonLine) Tree(depth int) (*tree.Tree, error) {
	if depth > tree.MaxDepth {
		return nil, ErrTooDeep
	}
	label, err := l.symbol("a symbol")
	node := tree.New(label)
	if err != nil || !l.accept("(") {
		return node, err
	}
	for !l.accept(")") {
		if !l.More() || strings.IndexByte("#@", l.Rest[0]) >= 0 {
			return nil, l.expected(`")"`)
		}
		child, err := l.Tree(depth + 1)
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

// Ending reads what follows a rule's right side. A rule without a tie has the tie -1.
func (l *TiburonLine) Ending() (weight float64, tie int, err error) {
	weight, tie = 1, -1
	var text string
	if l.accept("#") {
		if text, err = l.symbol("a weight"); err == nil {
			weight, err = ParseWeight(text)
		}
	}
	if err == nil && l.accept("@") {
		text, _ = l.symbol("")
		if tie, err = strconv.Atoi(text); err != nil || tie < 0 {
			err = fmt.Errorf("a tie is a whole number from 0 up, not %.30q", text)
		}
	}
	if err == nil && l.More() {
		err = l.expected("the end of the rule")
	}
	return weight, tie, err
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
	err = EachLine(r, func(number int, text []byte) (err error) {
		line := TiburonLine{string(text)}
		if !line.More() {
			if words := strings.Fields(strings.TrimPrefix(line.Rest, "%")); number == 1 && len(words) == 2 && words[0] == "TYPE" && words[1] != kind {
				return fmt.Errorf("the file's type is %s, not %s", words[1], kind)
			}
			return nil
		}
		state, err := line.symbol("a state")
		switch {
		case err != nil:
			return err
		case start == "" && line.More():
			return errors.New("the start state must stand alone before the first rule")
		case start == "":
			start, startLine = state, number
			return nil
		}
		left := tree.New(state)
		if kind != "RTG" {
			line.Rest = string(text)
			if left, err = line.Tree(1); err != nil {
				return err
			}
		}
		if !line.accept("->") {
			return line.expected(`"->"`)
		}
		return use(number, left, &line)
	})
	if err == nil && start == "" {
		err = &lines.Error{Line: 1, Err: errors.New("expected the start state, but the file ends")}
	}
	return start, startLine, err
}
