package hiero

import (
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/align"
)

// A Syntax knows the parse trees of a corpus. It is safe for concurrent use.
type Syntax interface {
	// Cuts returns the source constituents of a pair that minimal rules rewrite.
	// A composed rule runs from one of them down to some others.
	Cuts(pair int, links []align.Link) []tree.Span
	// Trees returns those of a rule, given the words that each of its symbols stands for, by fragment for the target.
	// Only gaps have a label.
	Trees(pair int, source []tree.Span, target [][]tree.Span) *grammar.Trees
}

// A rule's label only counts its fragments, so that no gap is filled with more or fewer than it writes.
// Trees that are neighbours in the target are one fragment. Glue and swaps take oneFragment alone.
const (
	oneFragment = iota
	twoFragments
)

var fragmentLabels = []string{oneFragment: grammar.PieceLabel, twoFragments: "XX"}

const (
	discontiguous = iota
	splitGaps
	syntaxFeatureCount
)

var syntaxFeatures = [syntaxFeatureCount]feature{
	discontiguous: {"Discontiguous", 0}, // it writes two fragments
	splitGaps:     {"SplitGaps", 0},     // gaps that take two fragments
}

// A joiner is a rule without words that places two fragments. Like glue, it has a weight and no counts.
type joiner struct {
	feature
	label  int32
	source []int32
	target []forest.Symbol
}

func joiners() []joiner {
	one, two, part := grammar.Gap(oneFragment), grammar.Gap(twoFragments), forest.Child
	return []joiner{
		{feature{"JoinFragments", -0.5}, oneFragment, []int32{two}, []forest.Symbol{part(0, 0), part(0, 1)}},
		{feature{"WrapNext", -0.3}, oneFragment, []int32{two, one}, []forest.Symbol{part(0, 0), part(1, 0), part(0, 1)}},
		{feature{"WrapPrevious", -0.6}, oneFragment, []int32{one, two}, []forest.Symbol{part(1, 0), part(0, 0), part(1, 1)}},
		{feature{"ExtendFragment", -0.4}, twoFragments, []int32{two, one}, []forest.Symbol{part(0, 0), part(1, 0), forest.Break, part(0, 1)}},
	}
}

// SyntaxWeights returns weights to start from for the features that a Syntax adds to those of Weights.
func SyntaxWeights() map[string]float64 {
	weights := weightsOf(syntaxFeatures[:])
	for _, j := range joiners() {
		weights[j.name] = j.weight
	}
	return weights
}

func (p *phrase) words() int { return p.target.len() - p.hole.len() }

// symbol is what stands for p in the source side of a rule.
func (p *phrase) symbol() int32 {
	if p.hole.empty() {
		return grammar.Gap(oneFragment)
	}
	return grammar.Gap(twoFragments)
}

func (p *phrase) fragments() [2]span {
	if p.hole.empty() {
		return [2]span{p.target}
	}
	return [2]span{{p.target.start, p.hole.start}, {p.hole.end, p.target.end}}
}

func (s *sentence) splitGaps(r *shape) (n int) {
	for _, gap := range r.gaps[:r.rank()] {
		if !s.phrase(int(gap.start), int(gap.end)).hole.empty() {
			n++
		}
	}
	return n
}

// cuts returns those of a pair without the unaligned words at their edges, which are left to the rule above.
func (e *extractor) cuts(pair int) map[span]bool {
	if e.corpus.Syntax == nil {
		return nil
	}
	cuts, links := map[span]bool{}, e.sentences[pair].links
	for _, cut := range e.corpus.Syntax.Cuts(pair, links) {
		var aligned span
		for _, link := range links {
			if i := int(link.Source); cut.Start <= i && i < cut.End {
				aligned = aligned.cover(spanOf(i, i+1))
			}
		}
		cuts[aligned] = true
	}
	return cuts
}

// hole returns what divides the translation of a source span, which target covers, into
// just two fragments. It is empty if there is no such thing, or if it holds a bracket.
func (e *extractor) hole(s *sentence, source, target span) (hole span) {
	var inside, outside [MaxWords]bool
	for _, link := range s.links {
		if i := int(link.Source); source.contains(spanOf(i, i+1)) {
			inside[link.Target] = true
		} else {
			outside[link.Target] = true
		}
	}
	for j := target.start; j < target.end; j++ {
		word := s.target[j]
		if e.conservedTarget[word] && e.corpus.Encloses != nil && e.corpus.Encloses(e.corpus.TargetWords[word]) {
			return span{}
		}
		if outside[j] || e.conservedTarget[word] && !inside[j] {
			hole = hole.cover(span{j, j + 1})
		}
	}
	if !slices.Contains(outside[hole.start:hole.end], true) || slices.Contains(inside[hole.start:hole.end], true) {
		return span{}
	}
	for !inside[hole.start-1] {
		hole.start--
	}
	for !inside[hole.end] {
		hole.end++
	}
	return hole
}

// addSyntax gives the rules of t, which spells out rules, their trees and the features of their fragments.
func (e *extractor) addSyntax(t *grammar.Table, rules []rule) {
	first := len(t.Features)
	t.Features = appendNames(t.Features, syntaxFeatures[:])
	parallel.Chunks(len(rules), func(from, to int) {
		for i := from; i < to; i++ {
			s, r, spelt := &e.sentences[rules[i].sentence], &rules[i].shape, &t.Rules[i]
			values := [syntaxFeatureCount]float64{splitGaps: float64(s.splitGaps(r))}
			if !r.hole.empty() {
				values[discontiguous] = 1
			}
			spelt.Features, spelt.Trees = appendValues(spelt.Features, first, values[:]), e.trees(int(rules[i].sentence), r)
		}
	})
	if !slices.ContainsFunc(e.sentences, func(s sentence) bool { return s.hasHoles }) {
		return
	}
	// They go first, where no cut for size reaches them.
	var own []grammar.Rule
	for _, j := range joiners() {
		own = append(own, grammar.Rule{Label: j.label, Source: j.source, Target: j.target, Features: []grammar.Feature{{ID: int32(len(t.Features)), Value: 1}}})
		t.Features = append(t.Features, j.name)
	}
	t.Labels, t.Rules = fragmentLabels, append(own, t.Rules...)
}

func (e *extractor) trees(pair int, r *shape) *grammar.Trees {
	var source []tree.Span
	symbols(r.source, r.gaps, func(i uint8, gap int) {
		if gap < 0 {
			source = append(source, span{i, i + 1}.leaves(false))
		} else {
			source = append(source, r.gaps[gap].leaves(true))
		}
	})
	target := make([][]tree.Span, 1, 2)
	e.sentences[pair].targetSymbols(r, func(at span, symbol forest.Symbol) {
		if last := len(target) - 1; symbol == forest.Break {
			target = append(target, nil)
		} else {
			target[last] = append(target[last], at.leaves(!symbol.IsWord()))
		}
	})
	return e.corpus.Syntax.Trees(pair, source, target)
}

func (s span) leaves(isGap bool) tree.Span {
	leaves := tree.Span{Start: int(s.start), End: int(s.end)}
	if isGap {
		leaves.Label = grammar.PieceLabel
	}
	return leaves
}
