package irtg

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
)

// An scfgSide is one of the two context-free rules of a pair.
type scfgSide struct {
	head    string
	symbols []string
	indices []int // by symbol: the number in its brackets, or 0
	line    int
}

// ReadAltoSCFG reads Alto's notation for synchronous grammars: the start symbol, then pairs of rules.
// As in Alto the labels are r1, r2 and so on, and the interpretations left, right, left_tree and right_tree.
func ReadAltoSCFG(r io.Reader) (*Grammar, error) {
	s := newScanner(r)
	startLine := s.line
	start := s.scfgSymbol("the start symbol")
	if strings.HasPrefix(s.rest, "->") {
		s.fail(startLine, "the start symbol must stand before the first rule")
	}
	var sides []scfgSide
	g, states := &Grammar{}, stateNames{}
	for s.rest != "" {
		side := s.scfgSide()
		states.intern(&g.RTG, side.head)
		sides = append(sides, side)
	}
	if _, found := states[start]; !found {
		s.fail(startLine, "the start symbol %.30q has no rule", start)
	}
	if s.err != nil {
		return nil, s.err
	}
	g.Final = []State{states[start]}
	for _, name := range []string{"left", "right"} {
		g.Interpretations = append(g.Interpretations,
			Interpretation{Name: name, Algebra: Strings, Homomorphism: Homomorphism{}},
			Interpretation{Name: name + "_tree", Algebra: TreesWithArities, Homomorphism: Homomorphism{}})
	}
	for pair := range slices.Chunk(sides, 2) {
		if len(pair) == 1 || pair[0].head != pair[1].head {
			return nil, errorAt(pair[0].line, "the rule is not followed by a second one for %q", pair[0].head)
		}
		if err := g.addPair(pair[0], pair[1], states); err != nil {
			return nil, err
		}
	}
	return checked(g)
}

func (s *scanner) scfgSymbol(what string) string {
	if n := s.until(" \t\n["); n > 0 && s.rest[:n] != "->" {
		return s.advance(n)
	}
	s.Expected(what)
	return ""
}

func (s *scanner) scfgSide() scfgSide {
	side := scfgSide{line: s.line}
	side.head = s.scfgSymbol("a nonterminal")
	s.expect("->")
	for s.rest != "" {
		before := *s
		symbol, index := s.scfgSymbol("a symbol"), 0
		if s.rest[:s.until(" \t\n")] == "->" { // the symbol starts the next rule
			*s = before
			break
		}
		if s.Accept("[") {
			number := s.advance(s.until("] \n"))
			if index, _ = strconv.Atoi(number); index < 1 {
				s.fail(s.last, "an index is a whole number from 1, not %.30q", number)
			}
			s.expect("]")
		}
		side.symbols, side.indices = append(side.symbols, symbol), append(side.indices, index)
	}
	if side.symbols == nil {
		s.fail(side.line, "the rule has nothing after its arrow")
	}
	return side
}

func (g *Grammar) addPair(left, right scfgSide, states stateNames) error {
	rule := Rule{State: states[left.head], Label: "r" + strconv.Itoa(len(g.Rules)+1), Weight: 1, Line: left.line}
	if slices.Max(left.indices) > 0 {
		return errorAt(left.line, "only the second rule of a pair may have indices")
	}
	var leaves [2][]*tree.Tree
	variables := map[string][]int{} // by nonterminal
	for _, symbol := range left.symbols {
		leaf := tree.New(symbol)
		if state, found := states[symbol]; found {
			rule.Children = append(rule.Children, state)
			leaf = tree.Var(len(rule.Children))
			variables[symbol] = append(variables[symbol], leaf.Variable)
		}
		leaves[0] = append(leaves[0], leaf)
	}
	// Alto's reader counts all nonterminals of the first rule, its manual only those of one name.
	// We follow the reader, unless that would link different nonterminals.
	countsAll := true
	for i, symbol := range right.symbols {
		if choices := variables[symbol]; len(choices) > 1 && !slices.Contains(choices, right.indices[i]) {
			countsAll = false
		}
	}
	for i, symbol := range right.symbols {
		_, nonterminal := states[symbol]
		choices, index, leaf := variables[symbol], right.indices[i], tree.New(symbol)
		switch {
		case !nonterminal && index == 0:
		case len(choices) == 0:
			return errorAt(right.line, "%q is not a nonterminal of the first rule of the pair", symbol)
		case len(choices) == 1:
			leaf = tree.Var(choices[0])
		case countsAll:
			leaf = tree.Var(index)
		case index < 1 || index > len(choices):
			return errorAt(right.line, "%q needs an index from [1] to [%d]", symbol, len(choices))
		default:
			leaf = tree.Var(choices[index-1])
		}
		leaves[1] = append(leaves[1], leaf)
	}
	for side, leaves := range leaves {
		g.Interpretations[2*side].Homomorphism[rule.Label] = Concatenate(leaves)
		g.Interpretations[2*side+1].Homomorphism[rule.Label] = AppendArities(tree.New(left.head, leaves...))
	}
	g.Rules = append(g.Rules, rule)
	return nil
}

// Concatenate joins terms over strings, in a term that stays shallow.
func Concatenate(terms []*tree.Tree) *tree.Tree {
	if len(terms) == 1 {
		return terms[0]
	}
	return tree.New("*", Concatenate(terms[:len(terms)/2]), Concatenate(terms[len(terms)/2:]))
}

// AppendArities turns a tree into the term that builds it in TreesWithArities.
func AppendArities(t *tree.Tree) *tree.Tree {
	if t.Variable > 0 {
		return t
	}
	term := tree.New(t.Label + "_" + strconv.Itoa(len(t.Children)))
	for _, child := range t.Children {
		term.Children = append(term.Children, AppendArities(child))
	}
	return term
}
