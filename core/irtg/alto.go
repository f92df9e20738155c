package irtg

import (
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/internal/notation"
	"github.com/treeling-mt/treeling/core/tree"
)

const altoPackage = "de.up.ling.irtg.algebra."

type altoReader struct {
	*scanner
	g             Grammar
	states        stateNames
	homomorphisms map[string]Homomorphism // by interpretation
	rules         map[string]int          // by state, children and label: the index in g.Rules
}

// ReadAlto reads a grammar in Alto's .irtg format.
func ReadAlto(r io.Reader) (*Grammar, error) {
	a := altoReader{scanner: newScanner(r), homomorphisms: map[string]Homomorphism{}, states: stateNames{}}
	for a.keyword("interpretation") {
		a.interpretation()
	}
	if len(a.g.Interpretations) == 0 {
		a.Expected(`"interpretation NAME: ALGEBRA"`)
	}
	for a.keyword("feature") {
		a.feature()
	}
	a.makeRoom()
	firstRule := a.line
	if a.rest == "" {
		a.Expected("a rule")
	}
	for a.rest != "" {
		a.rule()
	}
	if len(a.g.Final) == 0 {
		a.fail(firstRule, "no state is final: mark the start state with !")
	}
	if a.err != nil {
		return nil, a.err
	}
	slices.Sort(a.g.Final)
	a.g.Final = slices.Compact(a.g.Final)
	return checked(&a.g)
}

// makeRoom sizes the tables for the rules to come, as far as the text is long enough to hold them.
func (a *altoReader) makeRoom() {
	const shortLine = 12
	rules := min(strings.Count(a.rest, "->"), len(a.rest)/shortLine/(1+len(a.g.Interpretations)))
	a.rules, a.g.Rules = make(map[string]int, rules), make([]Rule, 0, rules)
	for i := range a.g.Interpretations {
		in := &a.g.Interpretations[i]
		in.Homomorphism = make(Homomorphism, rules)
		a.homomorphisms[in.Name] = in.Homomorphism
	}
}

func checked(g *Grammar) (*Grammar, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	return g, nil
}

func (a *altoReader) interpretation() {
	name := a.name("the interpretation's name")
	a.expect(":")
	class := a.name("an algebra")
	algebra := Algebra(strings.TrimPrefix(class, altoPackage))
	if !slices.Contains(algebras(), algebra) {
		a.fail(a.last, "the algebra %s is none of %v", class, algebras())
	}
	if a.homomorphisms[name] != nil {
		a.fail(a.last, "the interpretation %q is declared twice", name)
	}
	a.homomorphisms[name] = Homomorphism{}
	a.g.Interpretations = append(a.g.Interpretations, Interpretation{Name: name, Algebra: algebra, Homomorphism: a.homomorphisms[name]})
}

func (a *altoReader) feature() {
	name := func(what string) string {
		quoted, _ := altoName(a.name(what)) // what was read can be written
		return quoted
	}
	text := name("the feature's name")
	a.expect(":")
	text += ": " + name("a class")
	if a.Accept(":") {
		a.expect(":")
		text += "::" + name("a method")
	}
	var arguments []string
	a.list(func() { arguments = append(arguments, name("an argument")) })
	if arguments != nil {
		text += "(" + strings.Join(arguments, ", ") + ")"
	}
	a.g.Features = append(a.g.Features, text)
}

func (a *altoReader) state() State {
	state := a.states.intern(&a.g.RTG, a.name("a state"))
	if a.Accept("!") || a.Accept("°") {
		a.g.Final = append(a.g.Final, state)
	}
	return state
}

func (a *altoReader) rule() {
	rule := Rule{Weight: 1, Line: a.line}
	if a.keyword("interpretation") || a.keyword("feature") {
		a.fail(rule.Line, "interpretations come first, then features, then rules")
	}
	rule.State = a.state()
	if !a.Accept("->") {
		if name := a.g.States[rule.State]; strings.Contains(name, "->") {
			a.fail(rule.Line, "%.30q is one name: put a space before the arrow", name)
		}
		a.fail(rule.Line, `expected "->" after the state %.30q`, a.g.States[rule.State])
	}
	rule.Label = a.name("a label")
	a.list(func() { rule.Children = append(rule.Children, a.state()) })
	for first := true; a.Accept("["); first = false {
		if first && a.rest != "" && strings.IndexByte("0123456789.-", a.rest[0]) >= 0 {
			var err error
			if rule.Weight, err = notation.ParseWeight(a.advance(a.until("] \t\n"))); err != nil {
				a.fail(a.last, "%w", err)
			}
			a.expect("]")
		} else {
			a.image(rule.Label)
		}
	}
	a.add(rule)
}

// add keeps a repeated rule once, since Alto's rules are a set.
func (a *altoReader) add(rule Rule) {
	key := binary.AppendUvarint(make([]byte, 0, 64), uint64(len(rule.Children)))
	for _, child := range rule.Children {
		key = binary.AppendUvarint(key, uint64(child))
	}
	key = append(binary.AppendUvarint(key, uint64(rule.State)), rule.Label...)
	if i, repeated := a.rules[string(key)]; !repeated {
		a.rules[string(key)] = len(a.g.Rules)
		a.g.Rules = append(a.g.Rules, rule)
	} else if earlier := a.g.Rules[i]; earlier.Weight != rule.Weight {
		a.fail(rule.Line, "the rule repeats that of line %d with another weight", earlier.Line)
	}
}

// image reads a label's term in one interpretation, after the opening bracket.
func (a *altoReader) image(label string) {
	line := a.line
	name := a.name("an interpretation's name")
	a.expect("]")
	homomorphism := a.homomorphisms[name]
	if homomorphism == nil {
		a.fail(line, "the interpretation %q is not declared", name)
		return
	}
	term := tree.Scan(a.scanner)
	if earlier := homomorphism[label]; earlier == nil {
		homomorphism[label] = term
	} else if !earlier.Equal(term) {
		a.fail(line, "the label %q already has another term in %q", label, name)
	}
}
