package crf

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/train/unfold"
)

// An inventory indexes the rules that the field chooses among.
type inventory struct {
	rules []grammar.Rule
	trie  map[[2]int32]int32 // from a node and a word; the root is 0
	nodes []node

	labelOf []int32     // by rule
	labels  []crf.Label // the reserved words of an n-gram model, and then the target sides

	// How often each occurs in the references.
	ruleCounts, labelCounts []int32
}

// A node is the start of some source sides.
type node struct {
	rules       []int32
	occurrences int32
}

func newInventory(t *grammar.Table) *inventory {
	v := &inventory{rules: t.Rules, trie: map[[2]int32]int32{}, nodes: make([]node, 1), ruleCounts: make([]int32, len(t.Rules))}
	for i, rule := range t.Rules {
		var at int32
		for _, word := range rule.Source {
			key := [2]int32{at, word}
			if at = v.trie[key]; at == 0 {
				at, v.nodes = int32(len(v.nodes)), append(v.nodes, node{})
				v.trie[key] = at
			}
		}
		v.nodes[at].rules = append(v.nodes[at].rules, int32(i))
	}
	v.label(t)
	return v
}

// label numbers the target sides, those of the most rules first.
func (v *inventory) label(t *grammar.Table) {
	var groups [][]int32
	groupOf := map[string]int{}
	for i, rule := range t.Rules {
		key := string(unfold.AppendKey(nil, nil, rule.Target))
		if _, seen := groupOf[key]; !seen {
			groupOf[key], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], int32(i))
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	v.labelOf, v.labels = make([]int32, len(t.Rules)), make([]crf.Label, len(ngram.Reserved))
	for _, group := range groups {
		id, target := int32(len(v.labels)), t.Rules[group[0]].Target
		var text []byte
		for _, word := range target {
			text = append(text, t.TargetWords[word]...)
		}
		v.labels = append(v.labels, crf.NewLabel(id, text, len(target)))
		for _, rule := range group {
			v.labelOf[rule] = id
		}
	}
	v.labelCounts = make([]int32, len(v.labels))
}

// A match is a source side in a reordered sentence.
type match struct {
	from, to  uint8
	node      int32
	reference int32 // its rule that agrees with the pair's unfolding, or none
}

const none = -1

// match lists the matches of a pair, in the order of from.
func (v *inventory) match(c *Corpus, pair int) (all []match) {
	u, source := c.Unfoldings[pair], c.Source[pair]
	cuts := slices.Repeat([]int{none}, len(source)+1) // where the target is cut, if the source is cut here
	for _, t := range u.Tuples {
		cuts[t.Source.Start], cuts[t.Source.End] = int(t.Target.Start), int(t.Target.End)
	}
	for from := range source {
		var at int32
		for to := from + 1; to <= len(source); to++ {
			if at = v.trie[[2]int32{at, source[u.Order[to-1]]}]; at == 0 {
				break
			}
			m := match{uint8(from), uint8(to), at, none}
			for _, rule := range v.nodes[at].rules {
				if cuts[from] != none && cuts[to] != none && sameWords(v.rules[rule].Target, c.Target[pair][cuts[from]:cuts[to]]) {
					m.reference = rule
				}
			}
			if len(v.nodes[at].rules) > 0 {
				all = append(all, m)
			}
		}
	}
	return all
}

func sameWords(symbols []forest.Symbol, words []int32) bool {
	return slices.EqualFunc(symbols, words, func(s forest.Symbol, word int32) bool { return int32(s) == word })
}

// count tallies the matches of all pairs, and returns the bigrams of labels that several references have.
func (v *inventory) count(c *Corpus, matches [][]match) (bigrams [][2]int32) {
	seen := map[[2]int32]int{}
	meet := func(first, second int32) {
		key := [2]int32{first, second}
		if seen[key]++; seen[key] == 2 {
			bigrams = append(bigrams, key)
		}
	}
	for pair, all := range matches {
		for i, m := range all {
			if v.nodes[m.node].occurrences++; m.reference == none {
				continue
			}
			label := v.labelOf[m.reference]
			v.ruleCounts[m.reference]++
			v.labelCounts[label]++
			if m.from == 0 {
				meet(ngram.Begin, label)
			}
			if int(m.to) == len(c.Source[pair]) {
				meet(label, ngram.End)
			}
			for _, next := range all[i:] {
				if next.from == m.to && next.reference != none {
					meet(label, v.labelOf[next.reference])
				}
			}
		}
	}
	return bigrams
}
