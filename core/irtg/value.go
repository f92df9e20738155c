package irtg

import (
	"errors"
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// MaxValueSize bounds the words and brackets of a value, which copying can double at every step.
const MaxValueSize = 1 << 20

var errLargeValue = fmt.Errorf("a value has more than %d symbols", MaxValueSize)

// A Value is a tuple of strings or of trees. The algebras without tuples have one component.
type Value struct {
	Algebra Algebra
	Strings [][]string
	Trees   []*tree.Tree // in TagTrees, a leaf * is a hole
}

// String writes words with spaces between them, a tree as f(a,b), a tuple as [x, y] and a TAG pair as [x / y].
func (v Value) String() string {
	var parts []string
	for _, t := range v.Trees {
		parts = append(parts, t.String())
	}
	for _, words := range v.Strings {
		if v.Algebra == StringTuples {
			words = quoteWords(words)
		}
		parts = append(parts, strings.Join(words, " "))
	}
	switch {
	case v.Algebra.ofTuples():
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 1:
		return parts[0]
	}
	return "[" + strings.Join(parts, " / ") + "]"
}

// quoteWords protects the words that a tuple's reader would take apart.
func quoteWords(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case !strings.ContainsAny(word, ", ") && strings.IndexAny(word, `'"`) != 0:
			quoted[i] = word
		case strings.Contains(word, "'"):
			quoted[i] = `"` + word + `"`
		default:
			quoted[i] = "'" + word + "'"
		}
	}
	return quoted
}

// ParseValue reads what Value.String writes. A tuple of one may go without its brackets.
func (a Algebra) ParseValue(text string) (Value, error) {
	v := Value{Algebra: a}
	text = strings.Trim(text, " \t\r\n")
	inner, bracketed := "", len(text) >= 2 && text[0] == '[' && text[len(text)-1] == ']'
	if bracketed {
		inner = text[1 : len(text)-1]
	}
	var err error
	switch {
	case a == TreeTuples && bracketed:
		var tuple *tree.Tree
		if tuple, err = tree.Parse("t(" + inner + ")"); err == nil {
			v.Trees = tuple.Children
		}
	case a.OfTrees():
		v.Trees = make([]*tree.Tree, 1)
		v.Trees[0], err = tree.Parse(text)
	case a == StringTuples && bracketed:
		v.Strings, err = parseStringTuple(inner)
	case a == TagStrings && strings.Contains(inner, " / "):
		left, right, _ := strings.Cut(inner, " / ")
		v.Strings = [][]string{lines.Fields(nil, left), lines.Fields(nil, right)}
	default:
		v.Strings = [][]string{lines.Fields(nil, text)}
	}
	if err != nil {
		return Value{}, err
	}
	for _, t := range v.Trees {
		for _, leaf := range t.Leaves(nil) {
			if leaf.Variable > 0 {
				return Value{}, fmt.Errorf("a value cannot hold the variable ?%d", leaf.Variable)
			}
		}
	}
	return v, nil
}

func parseStringTuple(text string) ([][]string, error) {
	var tuple [][]string
	var words []string
	for text != "" {
		switch text[0] {
		case ' ', '\t':
			text = text[1:]
		case ',':
			tuple, words, text = append(tuple, words), nil, text[1:]
		case '\'', '"':
			word, rest, closed := strings.Cut(text[1:], text[:1])
			if !closed {
				return nil, errors.New("a quote in the tuple is not closed")
			}
			words, text = append(words, word), rest
		default:
			end := strings.IndexAny(text, " \t,")
			if end < 0 {
				end = len(text)
			}
			words, text = append(words, text[:end]), text[end:]
		}
	}
	return append(tuple, words), nil
}

// Evaluate returns the value of a derivation.
func (in *Interpretation) Evaluate(derivation *tree.Tree) (Value, error) {
	root, err := in.resolve(derivation)
	if err != nil {
		return Value{}, err
	}
	var spelt Operation
	for i := range root.fragments {
		if i > 0 {
			spelt = append(spelt, Piece{Kind: Break})
		}
		if len(spelt)+root.sizes[i] > MaxValueSize+root.nodes {
			return Value{}, errLargeValue
		}
		spelt = root.spell(spelt, i)
	}
	return in.Algebra.value(spelt), nil
}

// A resolved node of a derivation has its operation, and knows how much work each fragment is to spell.
type resolved struct {
	fragments []Operation
	sizes     []int
	nodes     int
	children  []*resolved
}

func (in *Interpretation) resolve(derivation *tree.Tree) (*resolved, error) {
	r := &resolved{nodes: 1}
	var widths []int
	for _, child := range derivation.Children {
		below, err := in.resolve(child)
		if err != nil {
			return nil, err
		}
		r.children, widths = append(r.children, below), append(widths, len(below.fragments))
		r.nodes += below.nodes
	}
	operation, err := in.Operation(derivation.Label, widths)
	if err != nil {
		return nil, err
	}
	r.fragments = operation.fragments()
	for _, fragment := range r.fragments {
		size := len(fragment)
		for _, piece := range fragment {
			if piece.Kind == Fragment {
				size = min(size+r.children[piece.Child].sizes[piece.Fragment], 1<<29)
			}
		}
		r.sizes = append(r.sizes, size)
	}
	return r, nil
}

func (r *resolved) spell(dst Operation, fragment int) Operation {
	for _, piece := range r.fragments[fragment] {
		if piece.Kind == Fragment {
			dst = r.children[piece.Child].spell(dst, piece.Fragment)
		} else {
			dst = append(dst, piece)
		}
	}
	return dst
}

// value is that of an operation without children.
func (a Algebra) value(spelt Operation) Value {
	v := Value{Algebra: a}
	if !a.OfTrees() {
		for _, fragment := range spelt.fragments() {
			words := make([]string, len(fragment))
			for i, piece := range fragment {
				words[i] = piece.Text
			}
			v.Strings = append(v.Strings, words)
		}
		return v
	}
	open := []*tree.Tree{{}}
	for _, piece := range spelt {
		parent := open[len(open)-1]
		switch {
		case piece.Kind == Close:
			open = open[:len(open)-1]
		case piece.Kind == Break && a == TagTrees:
			parent.Children = append(parent.Children, tree.New("*"))
		case piece.Kind != Break:
			child := tree.New(piece.Text)
			parent.Children = append(parent.Children, child)
			if piece.Kind == Open {
				open = append(open, child)
			}
		}
	}
	v.Trees = open[0].Children
	return v
}

// spell undoes value.
func (a Algebra) spell(v Value) Operation {
	var spelt Operation
	var walk func(t *tree.Tree)
	walk = func(t *tree.Tree) {
		switch {
		case len(t.Children) > 0:
			spelt = append(spelt, Piece{Kind: Open, Text: t.Label})
			for _, child := range t.Children {
				walk(child)
			}
			spelt = append(spelt, Piece{Kind: Close})
		case a == TagTrees && t.Label == "*":
			spelt = append(spelt, Piece{Kind: Break})
		default:
			spelt = append(spelt, Piece{Kind: Word, Text: t.Label})
		}
	}
	for _, t := range v.Trees {
		walk(t)
		spelt = append(spelt, Piece{Kind: Break})
	}
	for _, words := range v.Strings {
		for _, word := range words {
			spelt = append(spelt, Piece{Kind: Word, Text: word})
		}
		spelt = append(spelt, Piece{Kind: Break})
	}
	return spelt[:max(len(spelt)-1, 0)]
}
