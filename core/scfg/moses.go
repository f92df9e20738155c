package scfg

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice/plf"
)

// Words keep Moses' escapes, such as &apos;, because its input and its language models have them too.

// mosesPhrase reads "source ||| target ||| scores ||| links ||| counts ||| sparse features".
func (p *parser) mosesPhrase(fields [][]byte) error {
	source, fields, _ := cut(fields)
	target, fields, found := cut(fields)
	if !found {
		return errors.New(`a phrase pair needs "source ||| target ||| scores"`)
	}
	r, err := p.words(source, target)
	if err != nil {
		return err
	}
	return p.addMoses(r, fields)
}

// mosesRule reads the same fields, where each side ends with its label and only the links pair the gaps.
func (p *parser) mosesRule(fields [][]byte) error {
	source, fields, _ := cut(fields)
	target, fields, found := cut(fields)
	if !found || !endsInLabel(source) || !endsInLabel(target) {
		return errors.New(`a rule needs "source [label] ||| target [label] ||| scores"`)
	}
	label, isPair := p.mosesLabel(slices.Concat(source[len(source)-1], target[len(target)-1]))
	if !isPair {
		return errors.New("each side must end with one label, such as [X]")
	}
	source, target = source[:len(source)-1], target[:len(target)-1]
	if err := checkLengths(source, target); err != nil {
		return err
	}
	r := grammar.Rule{Label: label, Source: p.sources.take(len(source)), Target: p.targets.take(len(target))}
	p.gaps = p.gaps[:0] // here, their positions
	for i, field := range source {
		if label, isGap := p.mosesLabel(field); isGap {
			r.Source[i], p.gaps = grammar.Gap(label), append(p.gaps, int32(i))
		} else {
			r.Source[i] = p.source.id(field)
		}
	}
	_, links, _ := cut(fields)
	links, _, _ = cut(links)
	for i, field := range target {
		if _, isGap := p.mosesLabel(field); !isGap {
			r.Target[i] = forest.Symbol(p.target.id(field))
			continue
		}
		gap, err := p.linkedGap(links, &r, i)
		if err != nil {
			return err
		}
		if gap < 0 || !bytes.Equal(source[p.gaps[gap]], field) {
			return fmt.Errorf("%s at position %d of the target side has no link to a like gap of its own", field, i)
		}
		r.Target[i], p.gaps[gap] = forest.Child(gap, 0), used
	}
	for _, position := range p.gaps {
		if position != used {
			return fmt.Errorf("%s at position %d of the source side is not on the target side", source[position], position)
		}
	}
	return p.addMoses(r, fields)
}

// linkedGap returns the unused gap of the source side that is linked to a position of the target side, or -1.
func (p *parser) linkedGap(links [][]byte, r *grammar.Rule, position int) (int, error) {
	for _, field := range links {
		from, to, err := link(field, r)
		if err != nil {
			return 0, err
		}
		if gap := slices.Index(p.gaps, int32(from)); to == position && gap >= 0 {
			return gap, nil
		}
	}
	return -1, nil
}

// mosesLabel reads [source][target]. A source label of X says nothing, and is left out.
func (p *parser) mosesLabel(field []byte) (label int32, ok bool) {
	if len(field) < len("[X][X]") || field[0] != '[' || field[len(field)-1] != ']' {
		return 0, false
	}
	source, target, found := bytes.Cut(field[1:len(field)-1], []byte("]["))
	if !found || bytes.Contains(target, []byte("][")) {
		return 0, false
	}
	if string(source) != grammar.PieceLabel {
		target = slices.Concat(source, []byte(":"), target)
	}
	return p.labels.id(target), true
}

// addMoses adds a rule with the fields that follow its sides.
func (p *parser) addMoses(r grammar.Rule, fields [][]byte) (err error) {
	scores, fields, _ := cut(fields)
	links, fields, _ := cut(fields)
	_, fields, _ = cut(fields) // counts
	sparse, _, _ := cut(fields)
	if len(p.rules) > 0 && len(scores) != len(p.dense) {
		return fmt.Errorf("%d scores, where the first rule has %d", len(scores), len(p.dense))
	}
	if len(sparse)%2 != 0 {
		return errors.New(`sparse features are pairs of "name value"`)
	}
	r.Features = p.values.take(len(scores) + len(sparse)/2)[:0]
	for i, field := range scores {
		probability, err := strconv.ParseFloat(string(field), 64)
		if err != nil || !(probability >= 0 && probability <= 1e38) {
			return fmt.Errorf("the score %q is not a probability, as those of a Moses table are", field)
		}
		r.Features = append(r.Features, grammar.Feature{ID: p.denseID(i), Value: float32(plf.LogProbability(probability))})
	}
	for pair := range slices.Chunk(sparse, 2) {
		value, err := number(string(pair[1]))
		if err != nil {
			return fmt.Errorf("feature %q: %w", pair[0], err)
		}
		r.Features = append(r.Features, grammar.Feature{ID: p.features.id(pair[0]), Value: float32(value)})
	}
	return p.add(r, links)
}
