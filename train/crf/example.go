package crf

import (
	"math"
	"math/bits"
	"slices"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/ngram"
)

// An example is the memory in which one goroutine finds the gradient of one pair after another.
type example struct {
	*learner
	trellis Trellis
	origins []origin // by arc
	gaps    []bool   // by place in the reordered source

	tokens       []crf.Token
	positions    []int32
	observations []crf.Observation
}

// An origin tells an arc's features.
type origin struct {
	fixed      fixedFeatures
	first, end int32 // in observations
}

// fixedFeatures are the weights of the family trs that a rule has wherever it stands.
type fixedFeatures [5]int32

// negligible is the gradient of an arc or a bigram that is not worth an update.
const negligible = 0.003

// gradient appends that of a pair's loss to terms.
func (e *example) gradient(terms []Term, pair int, floor float64) (_ []Term, loss float64) {
	e.build(pair)
	weight := float32(1)
	if e.corpus.Weights != nil {
		weight = e.corpus.Weights[pair]
	}
	loss = float64(weight) * e.trellis.Loss(e.bigrams)
	for i := range e.trellis.Arcs {
		a, o := &e.trellis.Arcs[i], &e.origins[i]
		if math.Abs(a.Gradient) <= floor || a.Label == ngram.Unknown {
			continue
		}
		for _, index := range o.fixed[:e.fixedCount] {
			terms = append(terms, Term{index, weight * float32(a.Gradient)})
		}
		for _, seen := range e.observations[o.first:o.end] {
			terms = append(terms, Term{int32(seen.Slot(&e.labels[a.Label], e.mask)), weight * float32(a.Gradient)})
		}
	}
	for _, term := range e.trellis.Bigrams {
		if math.Abs(float64(term.Value)) > floor {
			terms = append(terms, Term{e.firstBigram + term.Index, weight * term.Value})
		}
	}
	return terms, loss
}

// build makes the trellis of a pair. Each word of a gap has one arc, with the unknown label, that all paths take.
func (e *example) build(pair int) {
	order, matches := e.corpus.Unfoldings[pair].Order, e.matches[pair]
	e.tokens, e.positions = e.tokens[:0], e.positions[:0]
	for i, word := range e.corpus.Source[pair] {
		e.tokens, e.positions = append(e.tokens, e.words[word].Tagged(e.corpus.Tags[pair][i])), append(e.positions, int32(order[i]))
	}
	e.trellis.Arcs, e.origins, e.observations = e.trellis.Arcs[:0], e.origins[:0], e.observations[:0]
	e.gaps = e.findGaps(e.gaps, pair)
	previous := int32(none)
	for from, position := range e.positions {
		if e.gaps[from] {
			e.add(Arc{From: int32(from), To: int32(from + 1), Label: ngram.Unknown, Reference: true}, origin{})
		}
		for ; len(matches) > 0 && int(matches[0].from) == from; matches = matches[1:] {
			if m := matches[0]; !slices.Contains(e.gaps[m.from:m.to], true) {
				e.addMatch(m, previous)
			}
		}
		previous = position
	}
}

func (e *example) add(a Arc, o origin) {
	e.trellis.Arcs, e.origins = append(e.trellis.Arcs, a), append(e.origins, o)
}

func (e *example) addMatch(m match, previous int32) {
	first, weights := len(e.observations), e.weights
	e.observations = crf.Observe(e.observations, e.families, e.tokens, previous, e.positions[m.from:m.to])
	for _, rule := range e.nodes[m.node].rules {
		a := Arc{From: int32(m.from), To: int32(m.to), Label: e.labelOf[rule], Reference: rule == m.reference}
		if a.Reference && !e.usable(m) {
			continue
		}
		o, label := origin{e.fixed(rule, m.node, 1, a.Reference), int32(first), int32(len(e.observations))}, &e.labels[a.Label]
		for _, index := range o.fixed[:e.fixedCount] {
			a.Score += float64(weights[index])
		}
		for _, seen := range e.observations[first:] {
			a.Score += float64(weights[seen.Slot(label, e.mask)])
		}
		e.add(a, o)
	}
}

// usable reports whether a match may stand in its pair's reference. New text
// meets no rule that was learnt from itself, so nor does a pair, unless the field is plain.
func (l *learner) usable(m match) bool {
	return m.reference != none && (l.plain || l.ruleCounts[m.reference] > 1)
}

// findGaps marks the fewest words of a pair without which the rules reach its reference. It reuses gaps.
func (l *learner) findGaps(gaps []bool, pair int) []bool {
	const gap = math.MaxUint8
	var missed, cameFrom [math.MaxUint8 + 1]uint8
	words, matches := len(l.corpus.Source[pair]), l.matches[pair]
	for to := range words + 1 {
		missed[to], cameFrom[to] = uint8(to), gap
	}
	for from := range words {
		if missed[from]+1 < missed[from+1] {
			missed[from+1], cameFrom[from+1] = missed[from]+1, gap
		}
		for ; len(matches) > 0 && int(matches[0].from) == from; matches = matches[1:] {
			if m := matches[0]; l.usable(m) && missed[from] < missed[m.to] {
				missed[m.to], cameFrom[m.to] = missed[from], m.from
			}
		}
	}
	gaps = append(gaps[:0], make([]bool, words)...)
	for at := words; at > 0; {
		if cameFrom[at] == gap {
			at--
			gaps[at] = true
		} else {
			at = int(cameFrom[at])
		}
	}
	return gaps
}

// Counts become indicator features by their size, in steps of half a doubling.
const (
	sizes         = 32
	countFeatures = 3 * sizes * sizes
)

func size(count int32) int32 { return min(int32(bits.Len64(uint64(count)*uint64(count))), sizes-1) }

// fixed returns the features of a rule at a node: the rule and its label, and then how often they occur. The
// counts leave out so many occurrences of the source side, and one of the rule if it is in the reference.
func (l *learner) fixed(rule, node, occurrences int32, reference bool) fixedFeatures {
	label := l.labelOf[rule]
	count, labelCount := l.ruleCounts[rule], l.labelCounts[label]
	if reference {
		count, labelCount = count-1, labelCount-1
	}
	row := l.firstCount + size(count)*sizes
	shape := min(len(l.rules[rule].Source), 5)*5 + min(len(l.rules[rule].Target), 4)
	return fixedFeatures{
		l.firstRule + rule, l.firstLabel + label,
		row + size(l.nodes[node].occurrences-occurrences), row + sizes*sizes + size(labelCount), row + 2*sizes*sizes + int32(shape),
	}
}
