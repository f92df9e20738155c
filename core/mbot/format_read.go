package mbot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/internal/notation"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

type textReader struct {
	Grammar
	states    map[string]State
	firstLine []int      // by state
	inOrder   []takesAll // to be checked when the widths are known
}

// A takesAll says that a side of a rule names a child so often without numbering its fragments.
type takesAll struct{ rule, side, child, times int }

// Read reads a grammar of any class in the text format:
//
//	start S
//	S -> s(?NP, ?V, ?NP:2) => s(?NP, ?V, ?NP:2, ?V) [0.5]
//	V -> saw => hat, gesehen
//
// A child that recurs on a side takes its fragments in order, unless they are numbered, as in ?V.2.
func Read(r io.Reader) (*Grammar, error) {
	t, isFinal := textReader{states: map[string]State{}}, map[State]bool{}
	err := lines.Numbered(r, func(number int, text []byte) error {
		s := newLineScanner(text)
		if !s.More() {
			return nil
		}
		switch name := s.name("a state", endsState); {
		case s.Accept("->"):
			t.readRule(s, Rule{State: t.state(name, number), Weight: 1, Line: number})
		case name == "start":
			for more := true; more; more = s.Accept(",") {
				if final := t.state(s.name("a state", endsState), number); !isFinal[final] {
					t.Final, isFinal[final] = append(t.Final, final), true
				}
			}
		default:
			s.Expected(`"->" after the state`)
		}
		return s.end()
	})
	if err == nil {
		err = t.finish()
	}
	if err != nil {
		return nil, err
	}
	return &t.Grammar, nil
}

func (t *textReader) state(name string, line int) State {
	if _, known := t.states[name]; !known {
		t.states[name], t.firstLine = t.AddState(name), append(t.firstLine, line)
	}
	return t.states[name]
}

func (t *textReader) readRule(s *lineScanner, rule Rule) {
	children := map[[2]int]int{} // by state and the number after the colon
	readSide := func(side int) []*tree.Tree {
		times, numbered := map[int]int{}, map[int]bool{}
		trees := s.trees(func() *tree.Tree {
			name := s.name("a state after ? (the word is written '?')", endsState)
			key := [2]int{int(t.state(name, rule.Line)), max(1, s.number(":"))}
			child, known := children[key]
			if !known {
				child, children[key] = len(rule.Children), len(rule.Children)
				rule.Children = append(rule.Children, State(key[0]))
			}
			fragment := s.number(".")
			if numbered[child] = numbered[child] || fragment > 0; fragment == 0 {
				times[child]++
				fragment = times[child]
			}
			if numbered[child] && times[child] > 0 {
				s.Fail(fmt.Errorf("number all the fragments of ?%s on a side, or none", name))
			} else if fragment > forest.MaxFragments {
				s.Fail(errManyFragments)
			}
			return Var(child, min(fragment, forest.MaxFragments)-1)
		})
		if len(trees) > forest.MaxFragments {
			s.Fail(errManyFragments)
		} else if len(rule.Children) >= 1<<childBits {
			s.Fail(fmt.Errorf("a rule has fewer than %d children", 1<<childBits))
		}
		for child := range rule.Children {
			if times[child] > 0 {
				t.inOrder = append(t.inOrder, takesAll{len(t.Rules), side, child, times[child]})
			}
		}
		return trees
	}
	rule.Input = readSide(0)
	s.Expect("=>")
	rule.Output = readSide(1)
	if s.Accept("[") {
		var err error
		if rule.Weight, err = notation.ParseWeight(s.name("a weight", spaces+"]")); err != nil {
			s.Fail(err)
		}
		s.Expect("]")
		rule.Tie = s.number("@")
	}
	t.Rules = append(t.Rules, rule)
}

var errManyFragments = fmt.Errorf("a side has at most %d fragments", forest.MaxFragments)

func (t *textReader) finish() error {
	if len(t.Final) == 0 {
		return &lines.Error{Line: 1, Err: errors.New(`no line such as "start S" names the final states`)}
	}
	input, output := t.Widths()
	if state := slices.Index(input, 0); state >= 0 {
		return &lines.Error{Line: t.firstLine[state], Err: fmt.Errorf("the state %.30q has no rule", t.States[state])}
	}
	for _, use := range t.inOrder {
		rule := &t.Rules[use.rule]
		state := rule.Children[use.child]
		if width := [][]int{input, output}[use.side][state]; width != use.times {
			name := quoteName(t.States[state], endsState)
			advice := fmt.Sprintf("a second child is written ?%s:2", name)
			if use.times < width {
				advice = fmt.Sprintf("to take only some, number them as in ?%s.1", name)
			}
			return rule.blame(fmt.Errorf("the %s takes %d of the fragments of ?%s, which has %d: %s",
				[]string{"input", "output"}[use.side], use.times, name, width, advice))
		}
	}
	return t.Check()
}

// A Pair is an input with its output.
type Pair struct {
	Input, Output []*tree.Tree
	Line          int // of the file that it was read from, or 0
}

// ReadPairs reads lines of "input => output", whose trees are written as in a rule.
func ReadPairs(r io.Reader) (pairs []Pair, err error) {
	err = lines.Numbered(r, func(number int, text []byte) error {
		s := newLineScanner(text)
		if !s.More() {
			return nil
		}
		refuse := func() *tree.Tree {
			s.Fail(errors.New("a pair has no variables: a word that starts with ? needs quotes"))
			return Var(0, 0)
		}
		input := s.trees(refuse)
		s.Expect("=>")
		pairs = append(pairs, Pair{input, s.trees(refuse), number})
		return s.end()
	})
	if len(pairs) == 0 {
		err = cmp.Or(err, errors.New("there is no pair of trees"))
	}
	return pairs, err
}
