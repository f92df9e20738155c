package scfg

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/grammar"
)

// addWithFeatures adds a rule with the fields that follow its sides.
func (p *parser) addWithFeatures(r grammar.Rule, fields [][]byte) (err error) {
	features, fields, _ := cut(fields)
	links, _, _ := cut(fields)
	if r.Features, err = p.featureValues(features); err != nil {
		return err
	}
	return p.add(r, links)
}

func (p *parser) add(r grammar.Rule, links [][]byte) (err error) {
	if r.Links, err = p.wordLinks(links, &r); err == nil {
		p.rules = append(p.rules, r)
	}
	return err
}

func (p *parser) featureValues(fields [][]byte) ([]grammar.Feature, error) {
	p.read = p.read[:0]
	costs := 0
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
			var id int32
			switch {
			case equals >= 0:
				id = p.features.id(feature[:equals])
			case p.format == Joshua:
				id, value, costs = p.denseID(costs), 0-value, costs+1
			default:
				id = p.denseID(len(p.read))
			}
			p.read = append(p.read, grammar.Feature{ID: id, Value: float32(value)})
		}
	}
	return append(p.values.take(len(p.read))[:0], p.read...), nil
}

// denseID returns the feature of the bare value at a position.
func (p *parser) denseID(position int) int32 {
	for len(p.dense) <= position {
		p.dense = append(p.dense, -1)
	}
	if p.dense[position] < 0 {
		p.dense[position] = p.features.id([]byte(DensePrefix + strconv.Itoa(position)))
	}
	return p.dense[position]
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
		from, to, err := link(field, r)
		if err != nil {
			return nil, err
		}
		if links[to] == grammar.NoLink && r.Source[from] >= 0 && r.Target[to].IsWord() {
			links[to] = int8(from)
		}
	}
	return links, nil
}

func link(field []byte, r *grammar.Rule) (from, to int, err error) {
	left, right, _ := bytes.Cut(field, []byte("-"))
	i, errFrom := strconv.ParseUint(string(left), 10, 8)
	j, errTo := strconv.ParseUint(string(right), 10, 8)
	if errFrom != nil || errTo != nil || int(i) >= len(r.Source) || int(j) >= len(r.Target) {
		return 0, 0, fmt.Errorf("%q is not a link between two positions of the rule", field)
	}
	return int(i), int(j), nil
}
