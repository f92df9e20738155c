// Package scfg reads synchronous context-free grammars and their weights from cdec's text formats.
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
// one a line. The features and the links may be left out.
func Read(r io.Reader) (*grammar.Table, error) {
	var p parser
	err := lines.Each(r, func(line []byte) error {
		if p.fields = lines.Fields(p.fields[:0], line); len(p.fields) == 0 {
			return nil
		}
		return p.rule(p.fields)
	})
	if err == nil && len(p.rules) == 0 {
		err = errors.New("no rules")
	}
	return &grammar.Table{
		Labels: p.labels.all, SourceWords: p.source.all, TargetWords: p.target.all, Features: p.features.all, Rules: p.rules,
	}, err
}

type parser struct {
	labels, source, target, features names
	rules                            []grammar.Rule

	fields [][]byte
	read   []grammar.Feature
	gaps   []int32 // the labels of the current rule's gaps; -1 once the target side has used one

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

func (p *parser) rule(fields [][]byte) (err error) {
	left, fields, _ := cut(fields)
	source, fields, found := cut(fields)
	target, fields, _ := cut(fields)
	features, fields, _ := cut(fields)
	links, _, _ := cut(fields)
	if !found {
		return errors.New(`a rule needs "[label] ||| source ||| target"`)
	}
	label, number, ok := nonterminal(bytes.Join(left, []byte(" ")))
	if !ok || len(label) == 0 || number != 0 || len(left) != 1 {
		return errors.New("a rule must start with its label, such as [X]")
	}
	if len(source) == 0 {
		return errors.New("the source side is empty")
	}
	if max(len(source), len(target)) > MaxSymbols {
		return fmt.Errorf("more than %d symbols on one side", MaxSymbols)
	}
	r := grammar.Rule{Label: p.labels.id(label)}
	if r.Source, err = p.sourceSide(source); err != nil {
		return err
	}
	if r.Target, err = p.targetSide(target); err != nil {
		return err
	}
	if r.Features, err = p.featureValues(features); err != nil {
		return err
	}
	if r.Links, err = p.wordLinks(links, &r); err != nil {
		return err
	}
	p.rules = append(p.rules, r)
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
	const used = -1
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

func (p *parser) featureValues(fields [][]byte) ([]grammar.Feature, error) {
	p.read = p.read[:0]
	for _, field := range fields {
		for feature := range bytes.SplitSeq(field, []byte(";")) {
			if len(feature) == 0 {
				continue
			}
			equals := bytes.LastIndexByte(feature, '=')
			value, err := number(string(feature[equals+1:]))
			if err != nil {
				return nil, fmt.Errorf("feature %q: %w", feature, err)
			}
			name := feature[:max(equals, 0)]
			if equals < 0 {
				name = strconv.AppendInt([]byte("PhraseModel_"), int64(len(p.read)), 10)
			}
			p.read = append(p.read, grammar.Feature{ID: p.features.id(name), Value: float32(value)})
		}
	}
	return append(p.values.take(len(p.read))[:0], p.read...), nil
}

func number(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
		return 0, errors.New("the value is not a finite number")
	}
	return value, nil
}

func (p *parser) wordLinks(fields [][]byte, r *grammar.Rule) ([]int8, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	links := p.links.take(len(r.Target))
	for i := range links {
		links[i] = grammar.NoLink
	}
	for _, field := range fields {
		left, right, _ := bytes.Cut(field, []byte("-"))
		from, errFrom := strconv.ParseUint(string(left), 10, 8)
		to, errTo := strconv.ParseUint(string(right), 10, 8)
		if errFrom != nil || errTo != nil || int(from) >= len(r.Source) || int(to) >= len(r.Target) {
			return nil, fmt.Errorf("%q is not a link between two positions of the rule", field)
		}
		if links[to] == grammar.NoLink && r.Source[from] >= 0 && r.Target[to].IsWord() {
			links[to] = int8(from)
		}
	}
	return links, nil
}
