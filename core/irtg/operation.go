package irtg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

// An Operation is the normal form of a term in any algebra: a template that makes a tuple of
// strings from its children's tuples. A tree is the string of its brackets and leaves, and a hole
// in a tree, like the gap of a TAG pair, is a Break. Without Open and Close it spells the yield.
type Operation []Piece

// A Piece is one step of an Operation.
type Piece struct {
	Kind            PieceKind
	Text            string // of a Word or an Open
	Child, Fragment int    // of a Fragment, both from 0
}

// A PieceKind says what a Piece writes.
type PieceKind uint8

// The kinds of piece.
const (
	Word     PieceKind = iota // a word, or a leaf of a tree
	Fragment                  // one fragment of a child's value
	Break                     // the end of one fragment and the start of the next
	Open                      // the start of a node that has children
	Close                     // its end
)

// Width is the number of fragments that the operation makes.
func (o Operation) Width() int {
	width := 1
	for _, piece := range o {
		if piece.Kind == Break {
			width++
		}
	}
	return width
}

// Linear returns an error that names a fragment which is copied or deleted, if there is one.
func (o Operation) Linear(widths []int) error {
	uses := make([][forest.MaxFragments]int, len(widths))
	for _, piece := range o {
		if piece.Kind == Fragment {
			uses[piece.Child][piece.Fragment]++
		}
	}
	for child, width := range widths {
		for fragment, n := range uses[child][:width] {
			if n == 1 {
				continue
			}
			verb := "copies"
			if n == 0 {
				verb = "deletes"
			}
			if width == 1 {
				return fmt.Errorf("%s ?%d", verb, child+1)
			}
			return fmt.Errorf("%s component %d of ?%d", verb, fragment+1, child+1)
		}
	}
	return nil
}

func (o Operation) fragments() []Operation {
	var fragments []Operation
	start := 0
	for i, piece := range o {
		if piece.Kind == Break {
			fragments, start = append(fragments, o[start:i:i]), i+1
		}
	}
	return append(fragments, o[start:])
}

// Operation returns the normal form of a term whose arguments have the given numbers of fragments.
func (a Algebra) Operation(term *tree.Tree, widths []int) (Operation, error) {
	return a.appendTerm(nil, term, widths)
}

// A function is what a symbol does in an algebra.
type function uint8

const (
	constant function = iota
	node
	concatenate
	pair
	project
	fill // every break of the first argument with the second
	hole
)

// A meaning is a function with what it asks of its arguments.
type meaning struct {
	function function
	arity    int
	text     string // of a constant or node
	number   int    // of the component to project
	widths   string // that the arguments must have, a digit each
}

// meaning looks up a symbol, and checks its number of arguments.
func (a Algebra) meaning(term *tree.Tree) (meaning, error) {
	m := a.lookUp(term.Label, len(term.Children))
	if m.arity != len(term.Children) {
		return m, fmt.Errorf("%q takes %d arguments in %s, not %d", term.Label, m.arity, a, len(term.Children))
	}
	return m, nil
}

func (a Algebra) lookUp(symbol string, arity int) meaning {
	switch a {
	case StringTuples, TreeTuples:
		if symbol == "**" && arity > 0 {
			return meaning{function: pair, arity: 2}
		}
		if n, ok := numbered(symbol, "proj_"); ok && arity > 0 {
			return meaning{function: project, arity: 1, number: n}
		}
	case WideStrings:
		if n, ok := numbered(symbol, "conc"); ok {
			return meaning{function: concatenate, arity: n}
		}
	case TreesWithArities:
		if cut := strings.LastIndexByte(symbol, '_'); cut > 0 {
			if n, ok := numbered(symbol[cut:], "_"); ok {
				symbol, arity = symbol[:cut], n
			}
		}
	case TagStrings:
		switch symbol {
		case "*CONC11*", "*CONC12*", "*CONC21*":
			return meaning{function: concatenate, arity: 2, widths: symbol[5:7]}
		case "*WRAP21*", "*WRAP22*":
			return meaning{function: fill, arity: 2, widths: symbol[5:7]}
		case "*E*":
			return meaning{function: concatenate}
		case "*EE*":
			return meaning{function: hole}
		}
	case TagTrees:
		switch symbol {
		case "*":
			return meaning{function: hole}
		case "@":
			return meaning{function: fill, arity: 2}
		}
	}
	switch {
	case arity > 0 && a.OfTrees():
		return meaning{function: node, arity: arity, text: symbol}
	case arity > 0 && symbol == "*" && (a == Strings || a == StringTuples):
		return meaning{function: concatenate, arity: 2}
	case symbol == "" && !a.OfTrees():
		return meaning{function: concatenate}
	}
	return meaning{function: constant, text: symbol}
}

func numbered(symbol, prefix string) (int, bool) {
	digits, ok := strings.CutPrefix(symbol, prefix)
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), err == nil
}

var errWide = fmt.Errorf("a value has more than %d components", forest.MaxFragments)

func (a Algebra) appendTerm(dst Operation, term *tree.Tree, widths []int) (Operation, error) {
	if term.Variable > len(widths) {
		return nil, fmt.Errorf("there is no child ?%d", term.Variable)
	}
	if term.Variable > 0 {
		for fragment := range widths[term.Variable-1] {
			if fragment > 0 {
				dst = append(dst, Piece{Kind: Break})
			}
			dst = append(dst, Piece{Kind: Fragment, Child: term.Variable - 1, Fragment: fragment})
		}
		return dst, nil
	}
	m, err := a.meaning(term)
	if err != nil {
		return nil, err
	}
	start := len(dst)
	switch m.function {
	case constant:
		return append(dst, Piece{Kind: Word, Text: m.text}), nil
	case hole:
		return append(dst, Piece{Kind: Break}), nil
	case node:
		dst = append(dst, Piece{Kind: Open, Text: m.text})
	}
	last := start // where the last argument starts
	for i, argument := range term.Children {
		if i > 0 && m.function == pair {
			dst = append(dst, Piece{Kind: Break})
		}
		last = len(dst)
		if dst, err = a.appendTerm(dst, argument, widths); err != nil {
			return nil, err
		}
		if m.widths != "" && dst[last:].Width() != int(m.widths[i]-'0') {
			return nil, fmt.Errorf("argument %d of %s has %d components", i+1, term.Label, dst[last:].Width())
		}
		if a.ofTuples() && m.function != pair && m.function != project {
			dst = dst[:last+len(dst[last:].fragments()[0])]
		}
	}
	switch m.function {
	case node:
		dst = append(dst, Piece{Kind: Close})
	case project:
		fragments := dst[start:].fragments()
		if m.number < 1 || m.number > len(fragments) {
			return nil, fmt.Errorf("%s is applied to a tuple of %d", term.Label, len(fragments))
		}
		dst = append(dst[:start], fragments[m.number-1]...)
	case fill:
		around, filling := slices.Clone(dst[start:last]).fragments(), slices.Clone(dst[last:])
		if start+len(around)*len(filling) > MaxValueSize {
			return nil, errLargeValue
		}
		dst = append(dst[:start], around[0]...)
		for _, fragment := range around[1:] {
			dst = append(append(dst, filling...), fragment...)
		}
	}
	if (a.ofTuples() || a == TagTrees) && dst[start:].Width() > forest.MaxFragments {
		return nil, errWide
	}
	return dst, nil
}
