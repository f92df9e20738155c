// Package tuples learns what the n-gram system knows about minimal tuples: which of them
// each rule is made of, their n-gram model, and how each tends to be reached in the source.
package tuples

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/lm"
	"github.com/treeling-mt/treeling/train/unfold"
)

// A Corpus is unfolded pairs, whose sources are as Reorder gives them.
type Corpus struct {
	Source, Target [][]int32
	Unfoldings     []unfold.Unfolding
	Weights        []float32 // by pair; nil for 1 each
}

// A Model is what goes with the rules.
type Model struct {
	NGrams       *ngram.Table // over the rules' stream 1
	Orientations []byte       // the decoder.OrientationBlob
}

// Reorder returns each source in the order of its unfolding, with the links that it then has.
func Reorder(sources [][]int32, links [][]align.Link, unfoldings []unfold.Unfolding) ([][]int32, [][]align.Link) {
	sources, links = slices.Clone(sources), slices.Clone(links)
	for i, u := range unfoldings {
		if slices.IsSorted(u.Order) {
			continue
		}
		words, moved := make([]int32, len(u.Order)), make([]align.Link, 0, len(links[i]))
		for place, from := range u.Order {
			words[place] = sources[i][from]
			for _, link := range links[i] {
				if link.Source == from {
					moved = append(moved, align.Link{Source: uint16(place), Target: link.Target})
				}
			}
		}
		sources[i], links[i] = words, moved
	}
	return sources, links
}

// A rare tuple costs bytes in every rule that writes it, and tells the n-gram model little.
const ngramsPerTuple = 10

// Learn gives each rule its tuples as stream 1, and the features that follow from them.
// The n-gram model has the given order and at most so many n-grams.
func Learn(rules *grammar.Table, c Corpus, order, ngrams int) Model {
	all := number(c)
	runs := all.segment(rules, c)
	known := all.commonest(runs, ngrams/ngramsPerTuple+1)
	text := lm.Corpus{Words: all.names, Sentences: all.sentences, Weights: c.Weights, Keep: func(name string) bool { return known[name] }}
	table := lm.Count(text, order).Pruned(ngrams)
	ids := grammar.Renumbering(all.names, table.Words)
	turns := all.orientations(ids, len(table.Words))

	first := int32(len(rules.Features))
	rules.Features = append(rules.Features, countFeature, inOrderFeature)
	for i, run := range runs {
		rule := &rules.Rules[i]
		// A word that is never a tuple by itself, or a phrase that cuts one, writes the unknown tuple.
		stream, inOrder := make([]forest.Symbol, max(1, len(run))), float32(0)
		for k, tuple := range run {
			stream[k] = forest.Symbol(ids[tuple])
		}
		for _, id := range stream {
			inOrder += turns.inOrder[id]
		}
		rule.Streams = [][]forest.Symbol{stream}
		rule.Features = append(rule.Features, grammar.Feature{ID: first, Value: float32(len(stream))}, grammar.Feature{ID: first + 1, Value: inOrder})
	}
	return Model{table, turns.blob}
}

// An inventory is a corpus as tuples, which are numbered as they appear.
type inventory struct {
	names     []string
	tuples    []tally
	sentences [][]int32
}

type tally struct {
	words   int32 // of the source
	count   int32
	reached [ways]int32
}

// appendRun is unfold.AppendKey for the tuples of a pair from first to last.
func (c *Corpus) appendRun(key []byte, pair int, first, last *unfold.Tuple) []byte {
	return unfold.AppendKey(key, c.Source[pair][first.Source.Start:last.Source.End], c.Target[pair][first.Target.Start:last.Target.End])
}

func number(c Corpus) *inventory {
	all, ids := &inventory{sentences: make([][]int32, len(c.Source))}, map[string]int32{}
	var key []byte
	for pair, u := range c.Unfoldings {
		all.sentences[pair] = make([]int32, len(u.Tuples))
		for k := range u.Tuples {
			t := &u.Tuples[k]
			key = c.appendRun(key[:0], pair, t, t)
			id, seen := ids[string(key)]
			if !seen {
				id = int32(len(all.tuples))
				ids[string(key)], all.names = id, append(all.names, strconv.Itoa(int(id)))
				all.tuples = append(all.tuples, tally{words: int32(t.Source.End - t.Source.Start)})
			}
			all.sentences[pair][k] = id
			all.tuples[id].count++
			all.tuples[id].reached[wayTo(u.Order, int(t.Source.Start))]++
		}
	}
	return all
}

// commonest returns the names of at most limit tuples, of those in runs.
func (all *inventory) commonest(runs [][]int32, limit int) map[string]bool {
	used := slices.Compact(slices.Sorted(slices.Values(slices.Concat(runs...))))
	slices.SortStableFunc(used, func(a, b int32) int { return cmp.Compare(all.tuples[b].count, all.tuples[a].count) })
	names := map[string]bool{}
	for _, tuple := range used[:min(len(used), limit)] {
		names[all.names[tuple]] = true
	}
	return names
}

// segment returns the tuples of each rule, or none if it is never a run of them. Where
// alignments differ, the run whose rarest tuple is commonest wins.
func (all *inventory) segment(rules *grammar.Table, c Corpus) [][]int32 {
	index, longest := make(map[string]int, len(rules.Rules)), 0
	var key []byte
	for i, rule := range rules.Rules {
		key = unfold.AppendKey(key[:0], rule.Source, rule.Target)
		index[string(key)], longest = i, max(longest, len(rule.Source))
	}
	var written []int32
	runs, best := make([][]int32, len(rules.Rules)), make([]int32, len(rules.Rules))
	for pair, u := range c.Unfoldings {
		ids := all.sentences[pair]
		for first := range ids {
			rarest := int32(0)
			for last := first; last < len(ids) && int(u.Tuples[last].Source.End-u.Tuples[first].Source.Start) <= longest; last++ {
				count := all.tuples[ids[last]].count
				rarest = min(cmp.Or(rarest, count), count)
				offer := func(key []byte) {
					if rule, ok := index[string(key)]; ok && rarest > best[rule] {
						runs[rule], best[rule] = ids[first:last+1], rarest
					}
				}
				from, to := &u.Tuples[first], &u.Tuples[last]
				key = c.appendRun(key[:0], pair, from, to)
				offer(key)
				if written = asWritten(written, c.Source[pair], u.Order, from.Source.Start, to.Source.End); len(written) > 0 {
					key = unfold.AppendKey(key[:0], written, c.Target[pair][from.Target.Start:to.Target.End])
					offer(key)
				}
			}
		}
	}
	return runs
}

// asWritten puts some reordered words back in their first order. It returns none if they are in it, or were not neighbours.
func asWritten(dst, reordered []int32, order []uint16, start, end uint16) []int32 {
	places := order[start:end]
	first := slices.Min(places)
	if slices.IsSorted(places) || slices.Max(places)-first >= end-start {
		return dst[:0]
	}
	dst = append(dst[:0], reordered[start:end]...)
	for i, place := range places {
		dst[place-first] = reordered[int(start)+i]
	}
	return dst
}

// Merge adds to rules those that only other has, up to a limit on all. Both are ranked, and stay so.
func Merge(rules, other *grammar.Table, limit int) {
	has := make(map[string]bool, len(rules.Rules))
	var key []byte
	for _, rule := range rules.Rules {
		key = unfold.AppendKey(key[:0], rule.Source, rule.Target)
		has[string(key)] = true
	}
	mark := grammar.Feature{ID: int32(len(rules.Features)), Value: 1}
	var merged []grammar.Rule
	for i := range max(len(rules.Rules), len(other.Rules)) {
		if i < len(rules.Rules) {
			merged = append(merged, rules.Rules[i])
		}
		if i < len(other.Rules) {
			rule := other.Rules[i]
			if key = unfold.AppendKey(key[:0], rule.Source, rule.Target); !has[string(key)] {
				rule.Features = append(rule.Features, mark)
				merged = append(merged, rule)
			}
		}
	}
	rules.Rules, rules.Features = merged[:min(len(merged), limit)], append(rules.Features, asWrittenFeature)
}
