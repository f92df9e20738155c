package scfg

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
)

// Binarize returns a grammar with the same derivations, one for one, and the same features, in which rules
// have at most two gaps. It also returns the indexes in t of the rules that have no such form, and stay as they are.
//
// A rule keeps its label and features. Its inner parts become rules without features, each the only one of
// a new label @1, @2, …, and equal parts are shared. The time is linear in a rule's length
// (Zhang, Huang, Gildea and Knight 2006). The rules must have no further streams.
func Binarize(t *grammar.Table) (binary *grammar.Table, kept []int) {
	b := binarizer{table: *t, taken: map[string]bool{}, shared: map[string]int32{}}
	b.table.Labels, b.table.Rules = slices.Clone(t.Labels), make([]grammar.Rule, 0, len(t.Rules))
	for _, label := range t.Labels {
		b.taken[label] = true
	}
	for i := range t.Rules {
		r := &t.Rules[i]
		if gaps := gapBlocks(r); len(gaps) <= 2 {
			b.table.Rules = append(b.table.Rules, *r)
		} else if root := reduce(gaps); root == nil {
			b.table.Rules, kept = append(b.table.Rules, *r), append(kept, i)
		} else {
			root.source, root.target = stretch{0, len(r.Source)}, stretch{0, len(r.Target)} // the outer words
			top := b.rule(r, root)
			top.Label, top.Features = r.Label, r.Features
			b.table.Rules = append(b.table.Rules, top)
		}
	}
	return &b.table, kept
}

type binarizer struct {
	table    grammar.Table
	taken    map[string]bool  // the first grammar's labels
	shared   map[string]int32 // the new labels, by their rules
	lastName int
}

type stretch struct{ from, to int }

func (s stretch) join(other stretch) stretch {
	return stretch{min(s.from, other.from), max(s.to, other.to)}
}

// A block is a run of gaps that are neighbours on both sides, with the words between them.
type block struct {
	source, target stretch  // positions of symbols
	order          stretch  // positions among the target side's gaps
	parts          []*block // two, in the order of the source; none for a single gap
}

func gapBlocks(r *grammar.Rule) (gaps []block) {
	for position, symbol := range r.Source {
		if symbol < 0 {
			gaps = append(gaps, block{source: stretch{position, position + 1}})
		}
	}
	order := 0
	for position, symbol := range r.Target {
		if child, _ := symbol.Child(); !symbol.IsWord() {
			gaps[child].target, gaps[child].order = stretch{position, position + 1}, stretch{order, order + 1}
			order++
		}
	}
	return gaps
}

// reduce shifts the gaps from the left, and joins the top two blocks whenever they are
// neighbours in the target too. If that does not leave one block, no other order would.
func reduce(gaps []block) *block {
	var stack []*block
	for i := range gaps {
		right := &gaps[i]
		for ; len(stack) > 0; stack = stack[:len(stack)-1] {
			left := stack[len(stack)-1]
			if left.order.to != right.order.from && right.order.to != left.order.from {
				break
			}
			right = &block{left.source.join(right.source), left.target.join(right.target), left.order.join(right.order), []*block{left, right}}
		}
		stack = append(stack, right)
	}
	if len(stack) > 1 {
		return nil
	}
	return stack[0]
}

// rule returns the sides of a block, with a gap for each of its parts. A link whose words fall into different rules is lost.
func (b *binarizer) rule(whole *grammar.Rule, of *block) (r grammar.Rule) {
	moved := map[int8]int8{}
	for position := of.source.from; position < of.source.to; position++ {
		symbol := whole.Source[position]
		if i := slices.IndexFunc(of.parts, func(part *block) bool { return part.source.from == position }); i >= 0 {
			symbol, position = grammar.Gap(b.label(whole, of.parts[i])), of.parts[i].source.to-1
		} else {
			moved[int8(position)] = int8(len(r.Source))
		}
		r.Source = append(r.Source, symbol)
	}
	for position := of.target.from; position < of.target.to; position++ {
		symbol, link := whole.Target[position], int8(grammar.NoLink)
		if i := slices.IndexFunc(of.parts, func(part *block) bool { return part.target.from == position }); i >= 0 {
			symbol, position = forest.Child(i, 0), of.parts[i].target.to-1
		} else if position < len(whole.Links) {
			if to, ok := moved[whole.Links[position]]; ok {
				link = to
			}
		}
		r.Target, r.Links = append(r.Target, symbol), append(r.Links, link)
	}
	return r
}

// label returns the one that derives a block and nothing else.
func (b *binarizer) label(whole *grammar.Rule, of *block) int32 {
	if of.parts == nil {
		return grammar.Gap(whole.Source[of.source.from])
	}
	r := b.rule(whole, of)
	key := fmt.Sprint(r.Source, r.Target, r.Links)
	if label, ok := b.shared[key]; ok {
		return label
	}
	name := ""
	for name == "" || b.taken[name] {
		b.lastName++
		name = "@" + strconv.Itoa(b.lastName)
	}
	r.Label = int32(len(b.table.Labels))
	b.table.Labels, b.table.Rules, b.shared[key] = append(b.table.Labels, name), append(b.table.Rules, r), r.Label
	return r.Label
}
