// Package plf reads one line of input: tokens, or a lattice in the Python lattice format,
//
//	((('al',-0.1,2),('a',-2.3,1),),(('el',0,1),),)
//
// which lists the arcs that leave each node: a word, its values, and how many nodes it advances.
package plf

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// The limits of one line.
const (
	MaxTokens = 20_000  // and nodes of a lattice
	MaxSize   = 1 << 20 // arcs and their values, once empty arcs are folded into their neighbours
	maxValues = 256     // on one arc
)

// The errors for a line past a limit.
var (
	ErrTooLong  = errors.New("more than " + strconv.Itoa(MaxTokens) + " tokens in one line")
	ErrTooLarge = errors.New("the lattice has more than " + strconv.Itoa(MaxSize) + " arcs and values")
)

// DensePrefix and a position from 0 name a value that has no name of its own.
const DensePrefix = "LatticeCost_"

// An Input is a lattice of words as they are spelt. Every reading leads from node 0 to Last.
type Input struct {
	Arcs []Arc // ordered by From; none is empty
	Last int32
	// Probabilities makes Read take the natural logarithm of values without a name, as Moses does.
	Probabilities bool

	tokens []string
}

// An Arc is one word of one reading.
type Arc struct {
	From, To int32
	Word     string
	Values   []Value
}

// A Value is that of one feature.
type Value struct {
	Name  string
	Value float64
}

// Is reports whether a line is a lattice, rather than tokens.
func Is(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "((('") || strings.HasPrefix(line, `((("`)
}

// Read replaces the input by that of a line. Tokens make a lattice with one path.
func (in *Input) Read(line string) error {
	in.Arcs, in.Last = in.Arcs[:0], 0
	if Is(line) {
		return in.readLattice(line)
	}
	if in.tokens = lines.Fields(in.tokens[:0], line); len(in.tokens) > MaxTokens {
		return ErrTooLong
	}
	for _, token := range in.tokens {
		in.Arcs = append(in.Arcs, Arc{From: in.Last, To: in.Last + 1, Word: token})
		in.Last++
	}
	return nil
}

// LogProbability is the natural logarithm with Moses' floor.
func LogProbability(p float64) float64 { return float64(float32(max(math.Log(p), -100))) }

func (in *Input) readLattice(line string) error {
	s := scanner{text: line}
	size := 0
	s.list('(', ')', func() {
		s.list('(', ')', func() {
			arc := s.arc(in.Last, in.Probabilities)
			in.Arcs = append(in.Arcs, arc)
			if size += 1 + len(arc.Values); size > MaxSize {
				s.err = ErrTooLarge
			}
		})
		if in.Last++; in.Last > MaxTokens {
			s.fail("more than " + strconv.Itoa(MaxTokens) + " nodes")
		}
	})
	if s.peek(); s.at < len(line) {
		s.fail("text after its end")
	}
	if s.err != nil {
		return s.err
	}
	ends, empty := false, false
	for _, arc := range in.Arcs {
		if arc.To > in.Last {
			return errors.New("lattice: the arc '" + arc.Word + "' from node " + strconv.Itoa(int(arc.From)) + " leads past the last node")
		}
		ends, empty = ends || arc.To == in.Last, empty || arc.Word == epsilon
	}
	if !ends {
		return errors.New("lattice: no arc leads to the last node")
	}
	if empty {
		return in.foldEmptyArcs()
	}
	return nil
}
