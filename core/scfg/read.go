// Package scfg reads synchronous context-free grammars and their weights from the text formats of cdec,
// Joshua and Moses, and writes cdec's.
//
// A synchronous rule rewrites a label on two sides at once. Its gaps are linked by number, and their order may differ:
//
//	[NP] ||| [N,1] [A,2] ||| [2] [1]
//
// Start with [Read], which gives the table of rules that package pack makes into a model; the first example goes on
// to translate with it. [ReadConfig] reads weights and the other decoders' configurations. [Binarize] cuts rules
// down to two gaps, where their order allows it.
package scfg

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lines"
)

// MaxSymbols is the most symbols on one side of a rule.
const MaxSymbols = math.MaxInt8

// Read reads rules of the form
//
//	[X] ||| [X,1] de [X,2] ||| [2] 's [1] ||| EgivenF=0.7 ||| 1-1
//
// one a line, or another table that can be told ByShape. The features and the links may be left out.
func Read(r io.Reader) (*grammar.Table, error) {
	table, _, err := ReadAs(r, ByShape)
	return table, err
}

// ReadAs reads a table in a format, and returns the one that it has: Moses' layout is
// known also where Joshua's is asked for, since Joshua reads both.
func ReadAs(r io.Reader, format Format) (*grammar.Table, Format, error) {
	p := parser{format: format}
	err := lines.Each(r, func(line []byte) error {
		if p.fields = lines.Fields(p.fields[:0], line); len(p.fields) == 0 {
			return nil
		}
		if p.rule == nil {
			if bytes.ContainsRune(line, '\r') {
				return errLoneCR
			}
			if err := p.recognise(p.fields); err != nil {
				return err
			}
		}
		return p.rule(p.fields)
	})
	if err == nil && len(p.rules) == 0 {
		err = errors.New("no rules")
	}
	return p.table(), p.format, err
}

func (p *parser) table() *grammar.Table {
	return &grammar.Table{
		Labels: p.labels.all, SourceWords: p.source.all, TargetWords: p.target.all, Features: p.features.all, Rules: p.rules,
	}
}

var errLoneCR = errors.New("some lines end in CR alone, and others do not: save the file with LF or CRLF")

// used stands for a gap once the target side has had it.
const used = -1

type parser struct {
	format Format
	rule   func(fields [][]byte) error

	labels, source, target, features names
	dense                            []int32 // the features of bare values, by position
	rules                            []grammar.Rule

	fields [][]byte
	read   []grammar.Feature
	gaps   []int32 // the labels of the current rule's gaps, or used

	sources arena[int32]
	targets arena[forest.Symbol]
	links   arena[int8]
	values  arena[grammar.Feature]
}

// names numbers strings as they are met.
type names struct {
	all []string
	ids map[string]int32
}

func (n *names) id(name []byte) int32 {
	id, ok := n.ids[string(name)]
	if !ok {
		if n.ids == nil {
			n.ids = map[string]int32{}
		}
		id = int32(len(n.all))
		n.all = append(n.all, string(name))
		n.ids[n.all[id]] = id
	}
	return id
}

// An arena hands out small slices from large blocks.
type arena[T any] []T

func (a *arena[T]) take(n int) []T {
	if len(*a) < n {
		*a = make([]T, max(n, 1<<14))
	}
	taken := (*a)[:n:n]
	*a = (*a)[n:]
	return taken
}

// cut splits fields at the first "|||".
func cut(fields [][]byte) (before, after [][]byte, found bool) {
	for i, field := range fields {
		if string(field) == "|||" {
			return fields[:i], fields[i+1:], true
		}
	}
	return fields, nil, false
}

// labelledRule reads "[label] ||| source ||| target ||| features ||| links".
func (p *parser) labelledRule(fields [][]byte) error {
	left, fields, _ := cut(fields)
	source, fields, found := cut(fields)
	target, fields, _ := cut(fields)
	if !found {
		return errors.New(`a rule needs "[label] ||| source ||| target"`)
	}
	r, err := p.leftAndSource(left, source, target)
	if err != nil {
		return err
	}
	if r.Target, err = p.targetSide(target); err != nil {
		return err
	}
	return p.addWithFeatures(r, fields)
}

// monolingualRule reads "[label] ||| symbols ||| features".
func (p *parser) monolingualRule(fields [][]byte) error {
	left, fields, _ := cut(fields)
	source, fields, _ := cut(fields)
	r, err := p.leftAndSource(left, source, nil)
	if err != nil {
		return err
	}
	r.Target = p.targets.take(len(source))
	gaps := 0
	for i, symbol := range r.Source {
		if symbol >= 0 {
			r.Target[i] = forest.Symbol(p.target.id(source[i]))
		} else {
			r.Target[i], gaps = forest.Child(gaps, 0), gaps+1
		}
	}
	return p.addWithFeatures(r, fields)
}

// phrase reads "source ||| target ||| features ||| links".
func (p *parser) phrase(fields [][]byte) error {
	source, fields, found := cut(fields)
	target, fields, _ := cut(fields)
	if !found {
		return errors.New(`a phrase pair needs "source ||| target"`)
	}
	r, err := p.words(source, target)
	if err != nil {
		return err
	}
	return p.addWithFeatures(r, fields)
}

func (p *parser) leftAndSource(left, source, target [][]byte) (r grammar.Rule, err error) {
	if len(left) != 1 || !endsInLabel(left) {
		return r, errors.New("a rule must start with its label, such as [X]")
	}
	if err := checkLengths(source, target); err != nil {
		return r, err
	}
	r.Label = p.labels.id(left[0][1 : len(left[0])-1])
	r.Source, err = p.sourceSide(source)
	return r, err
}

// words makes a rule of a phrase pair, in which every field is a word.
func (p *parser) words(source, target [][]byte) (r grammar.Rule, err error) {
	if err := checkLengths(source, target); err != nil {
		return r, err
	}
	r = grammar.Rule{Label: p.labels.id([]byte(grammar.PieceLabel)), Source: p.sources.take(len(source)), Target: p.targets.take(len(target))}
	for i, word := range source {
		r.Source[i] = p.source.id(word)
	}
	for i, word := range target {
		r.Target[i] = forest.Symbol(p.target.id(word))
	}
	return r, nil
}

func checkLengths(source, target [][]byte) error {
	if len(source) == 0 {
		return errors.New("the source side is empty")
	}
	if max(len(source), len(target)) > MaxSymbols {
		return fmt.Errorf("more than %d symbols on one side", MaxSymbols)
	}
	return nil
}

// nonterminal reads [X], [X,1] or [1]. A missing number is 0.
func nonterminal(field []byte) (label []byte, number int, ok bool) {
	if len(field) < 3 || field[0] != '[' || field[len(field)-1] != ']' {
		return nil, 0, false
	}
	label = field[1 : len(field)-1]
	comma := bytes.LastIndexByte(label, ',')
	if digits := label[comma+1:]; len(digits) > 0 && digits[0] >= '1' && digits[0] <= '9' {
		if number, err := strconv.Atoi(string(digits)); err == nil {
			return label[:max(comma, 0)], number, true
		}
	}
	return label, 0, true
}

func (p *parser) sourceSide(fields [][]byte) ([]int32, error) {
	side := p.sources.take(len(fields))
	p.gaps = p.gaps[:0]
	for i, field := range fields {
		label, number, isGap := nonterminal(field)
		if !isGap || len(label) == 0 {
			side[i] = p.source.id(field)
			continue
		}
		p.gaps = append(p.gaps, p.labels.id(label))
		if number != 0 && number != len(p.gaps) {
			return nil, fmt.Errorf("%s should have the number %d: the source side counts from the left", field, len(p.gaps))
		}
		side[i] = grammar.Gap(p.gaps[len(p.gaps)-1])
	}
	return side, nil
}

func (p *parser) targetSide(fields [][]byte) ([]forest.Symbol, error) {
	side := p.targets.take(len(fields))
	for i, field := range fields {
		label, number, _ := nonterminal(field)
		switch {
		case number == 0:
			side[i] = forest.Symbol(p.target.id(field))
			continue
		case number > len(p.gaps):
			return nil, fmt.Errorf("%s is not on the source side", field)
		case p.gaps[number-1] == used:
			return nil, fmt.Errorf("%s is on the target side twice", field)
		case len(label) > 0 && string(label) != p.labels.all[p.gaps[number-1]]:
			return nil, fmt.Errorf("%s has another label on the source side", field)
		}
		side[i], p.gaps[number-1] = forest.Child(number-1, 0), used
	}
	if gap := slices.IndexFunc(p.gaps, func(label int32) bool { return label != used }); gap >= 0 {
		return nil, fmt.Errorf("[%s,%d] is not on the target side", p.labels.all[p.gaps[gap]], gap+1)
	}
	return side, nil
}
