// Package treerules extracts the rules of an STSG, an MBOT or an STSSG from pairs of trees whose
// words are linked (Maletti 2011), and trains their weights by EM. docs/mbot-extraction.md describes it.
//
// Its composed rules are told apart by their trees, and are of any rank. Those of package hiero are told apart by
// their yields and pruned as they are counted, so the two share only the places to cut: see Cuts.
package treerules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
)

const (
	// MaxWords is the longest sentence that rules are extracted from.
	MaxWords = align.MaxWords
	// MaxRules bounds a table, and so its memory.
	MaxRules = 20_000_000
	// maxPairRules bounds the composed rules that are tried in one pair.
	maxPairRules = 1_000_000
)

// A Pair is two trees and the links between their leaves.
type Pair struct {
	Source, Target *tree.Tree
	Links          []align.Link
}

// A PairError is what is wrong with the pair at an index.
type PairError struct {
	Index int
	Err   error
}

func (e *PairError) Error() string { return fmt.Sprintf("pair %d: %v", e.Index+1, e.Err) }

// Options say which rules to extract. A bound of 0 is no bound.
type Options struct {
	Class        mbot.Class
	MaxFragments int // on either side of a rule
	Restriction  Restriction
	Compose      int // the most minimal rules that one rule is made of; 0 means 1
	// Minimal rules are exempt from these two, as the pair could not be derived without them.
	MaxRank    int // children of a composed rule
	MaxSymbols int // words and variables in the input of a composed rule
}

// A Table holds the distinct rules of a corpus, in a compact form, in order of their states.
type Table struct {
	pairs    [][2]side
	labels   []string
	rules    []entry
	states   []ruleRange
	stateIDs map[key]mbot.State
}

type entry struct {
	key           key
	links         string // a token each
	votes         int32  // the lead of those links over all others
	count, weight float64
}

// Extract returns the rules of the pairs, each weighted by its share of the occurrences of its state.
// A pair that lacks a tree is passed over.
func Extract(pairs []Pair, o Options) (*Table, error) {
	if o.Class == mbot.STSSG && o.Restriction != Unrestricted {
		return nil, errors.New("the restrictions are defined for MBOTs, not for STSSGs")
	}
	c := collector{Options: o, table: &Table{}, labelIDs: map[string]int32{}, ruleIDs: map[key]int32{}}
	for i, pair := range pairs {
		if pair.Source == nil || pair.Target == nil {
			continue
		}
		if err := c.addPair(pair); err != nil {
			return nil, &PairError{i, err}
		}
	}
	c.table.sort()
	c.table.normalise()
	return c.table, nil
}

// Len is the number of rules.
func (t *Table) Len() int { return len(t.rules) }

// sort orders the rules by their keys, and numbers the states.
func (t *Table) sort() {
	slices.SortFunc(t.rules, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	t.stateIDs = map[key]mbot.State{}
	for i, rule := range t.rules {
		if state := rule.key.state(); i == 0 || state != t.rules[i-1].key.state() {
			t.stateIDs[state], t.states = mbot.State(len(t.states)), append(t.states, ruleRange{from: i})
		}
		t.states[len(t.states)-1].to = i + 1
	}
}

// normalise makes the counts of each state's rules into probabilities.
func (t *Table) normalise() {
	for _, state := range t.states {
		total := 0.0
		for _, rule := range t.rules[state.from:state.to] {
			total += rule.count
		}
		for i := state.from; i < state.to && total > 0; i++ {
			t.rules[i].weight = t.rules[i].count / total
		}
	}
}
