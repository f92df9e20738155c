package hiero

import (
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
)

// A label names a target span after the constituents of a parse tree (SAMT, Zollmann and Venugopal 2006).
// The zero label is X.
type label struct {
	first, second int32 // categories
	joint         byte  // between them; 0 for a constituent
}

// categories numbers the labels of constituents. X is 0.
type categories struct {
	names   []string
	numbers map[string]int32
}

// plainName takes out of a label what rule tables read as syntax.
var plainName = strings.NewReplacer(",", "COMMA", "[", "-LSB-", "]", "-RSB-", "|", "BAR", " ", "_")

func newCategories(spans [][]tree.Span) *categories {
	c := &categories{names: []string{grammar.PieceLabel}, numbers: map[string]int32{grammar.PieceLabel: 0, "": 0}}
	for _, sentence := range spans {
		for _, s := range sentence {
			if _, ok := c.numbers[s.Label]; !ok {
				c.numbers[s.Label] = int32(len(c.names))
				c.names = append(c.names, plainName.Replace(s.Label))
			}
		}
	}
	return c
}

func (c *categories) name(l label) string {
	switch {
	case l.joint != 0:
		return c.names[l.first] + string(l.joint) + c.names[l.second]
	case c.names[l.first] == "S":
		return "SENT" // S is the goal, which glue rules make
	}
	return c.names[l.first]
}

// A labeller labels the spans of one sentence at a time.
type labeller struct {
	*categories
	width        int
	constituents []int32 // by start and end, the topmost one's category; -1 for none
}

func (l *labeller) load(spans []tree.Span, words int) {
	l.width, l.constituents = words+1, l.constituents[:0]
	for range l.width * l.width {
		l.constituents = append(l.constituents, -1)
	}
	for _, s := range spans {
		if 0 <= s.Start && s.Start < s.End && s.End <= words {
			l.constituents[s.Start*l.width+s.End] = l.numbers[s.Label]
		}
	}
}

// label tries a constituent, two of them (IN+DT), the smallest that lacks
// another on its right (VP/PP), and the smallest that lacks one on its left (DT\NP).
func (l *labeller) label(s span) label {
	start, end := int(s.start), int(s.end)
	at := func(start, end int) int32 { return l.constituents[start*l.width+end] }
	if whole := at(start, end); whole >= 0 {
		return label{first: whole}
	}
	for k := start + 1; k < end; k++ {
		if left, right := at(start, k), at(k, end); left >= 0 && right >= 0 {
			return label{left, right, '+'}
		}
	}
	for k := end + 1; k < l.width; k++ {
		if whole, lacking := at(start, k), at(end, k); whole >= 0 && lacking >= 0 {
			return label{whole, lacking, '/'}
		}
	}
	for k := start - 1; k >= 0; k-- {
		if whole, lacking := at(k, end), at(k, start); whole >= 0 && lacking >= 0 {
			return label{lacking, whole, '\\'}
		}
	}
	return label{}
}
