// Package syntax joins the two extractors for the kind mbot: treerules says where pairs of parse trees can be
// cut, hiero composes and ranks the rules between those cuts, and each rule then gets its pieces of the trees.
package syntax

import (
	"slices"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/treerules"
)

// Pairs are the trees of a corpus. They are a hiero.Syntax.
type Pairs struct {
	pairs   []corpus.Trees
	options treerules.Options
}

// New takes trees whose leaves are the words that rules are made of. A pair has both or neither.
func New(pairs []corpus.Trees, maxFragments int) *Pairs {
	return &Pairs{pairs, treerules.Options{Class: mbot.MBOT, MaxFragments: maxFragments}}
}

// TreeOver builds a tree from its constituents, each of which comes after those that it contains.
func TreeOver(spans []tree.Span, sentence []int32, words []string) *tree.Tree {
	tops := make([]*tree.Tree, len(sentence)) // by the word that they start at
	for i, word := range sentence {
		tops[i] = tree.New(words[word])
	}
	gather := func(span tree.Span) {
		children := slices.DeleteFunc(slices.Clone(tops[span.Start:span.End]), func(t *tree.Tree) bool { return t == nil })
		clear(tops[span.Start:span.End])
		tops[span.Start] = tree.New(span.Label, children...)
	}
	for _, span := range spans {
		gather(span)
	}
	if slices.ContainsFunc(tops[1:], func(t *tree.Tree) bool { return t != nil }) {
		gather(tree.Span{End: len(tops), Label: "ROOT"})
	}
	return tops[0]
}

// Cuts tries the trees binarised to the left and to the right, since a flat phrase has few places to cut.
func (p *Pairs) Cuts(pair int, links []align.Link) (cuts []tree.Span) {
	trees := p.pairs[pair]
	if trees.Source == nil {
		return nil
	}
	both := func(t *tree.Tree) []*tree.Tree {
		return []*tree.Tree{binarised(t, true), binarised(t, false)}
	}
	targets := both(trees.Target)
	for _, source := range both(trees.Source) {
		for _, target := range targets {
			// The only fault that these trees can have is their size, and then the pair counts as one without any.
			found, _ := treerules.Cuts(treerules.Pair{Source: source, Target: target, Links: links}, p.options)
			for _, cut := range found {
				cuts = append(cuts, cut.Source[0])
			}
		}
	}
	return cuts
}

// partMark follows the label of a node that has only some of a constituent's children.
const partMark = "'"

func binarised(t *tree.Tree, leftwards bool) *tree.Tree {
	children := make([]*tree.Tree, len(t.Children))
	for i, child := range t.Children {
		children[i] = binarised(child, leftwards)
	}
	for len(children) > 2 {
		at := len(children) - 2
		if leftwards {
			at = 0
		}
		children = slices.Replace(children, at, at+2, tree.New(t.Label+partMark, children[at], children[at+1]))
	}
	return tree.New(t.Label, children...)
}

// Trees cuts a rule's symbols out of the pair's trees as they were parsed.
func (p *Pairs) Trees(pair int, source []tree.Span, target [][]tree.Span) *grammar.Trees {
	parsed := p.pairs[pair]
	if parsed.Source == nil {
		return nil
	}
	trees := &grammar.Trees{Source: excerpt(parsed.Source, source, true)}
	for _, fragment := range target {
		trees.Target = append(trees.Target, excerpt(parsed.Target, fragment, p.options.MaxFragments == 1)...)
	}
	return trees
}

// excerpt returns the largest subtrees over a run of symbols, with one leaf for each gap.
// If single, several are put under a part of the lowest node that has them all.
func excerpt(root *tree.Tree, symbols []tree.Span, single bool) []*tree.Tree {
	first, last := symbols[0].Start, symbols[len(symbols)-1].End
	var cut func(t *tree.Tree, start int) (kept []*tree.Tree, end int)
	cut = func(t *tree.Tree, start int) (kept []*tree.Tree, end int) {
		if end = start; len(t.Children) == 0 {
			kept, end = []*tree.Tree{t}, start+1
		}
		for _, child := range t.Children {
			var below []*tree.Tree
			below, end = cut(child, end)
			kept = append(kept, below...)
		}
		gap := slices.IndexFunc(symbols, func(s tree.Span) bool { return s.Label != "" && s.Start <= start && end <= s.End })
		switch {
		case gap >= 0 && start == symbols[gap].Start:
			return []*tree.Tree{tree.New(t.Label)}, end
		case gap >= 0 || end <= first || start >= last:
			return nil, end
		case len(t.Children) > 0 && first <= start && end <= last && len(kept) > 0:
			return []*tree.Tree{tree.New(t.Label, kept...)}, end
		case single && start <= first && last <= end && len(kept) > 1:
			return []*tree.Tree{tree.New(t.Label+partMark, kept...)}, end
		}
		return kept, end
	}
	kept, _ := cut(root, 0)
	return kept
}
