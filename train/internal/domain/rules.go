// Package domain is what adapting does to a model's rules and words: it joins to those of a base
// what a small corpus of one domain teaches. train.Adapt calls it; docs/adapting.md has the method.
package domain

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/pack"
)

// A Corpus is the aligned pairs of the domain.
type Corpus struct {
	align.Corpus
	Links [][]align.Link
}

// The features that adapting gives a rule, besides its folded score. For a new rule that
// score is what the base's weights make of its features in the corpus.
const (
	newRule   = iota // only the corpus has it
	newGaps          // and it has gaps
	newRarity        // 1/n, for a new rule in n sentences
	contested        // it is new, and the base has other rules for its source side
	confirmed        // both have it
	gain             // for those, its score in the corpus less that in the base, times n/(n+1)
	frequency        // log10 n
	shunned          // only the base has it: log10(1+n), for a source side that the corpus has n times
	strange          // only the base has it: see usage.strangeness
)

// Features names them, with the weights that tuning starts from and that a corpus too small to tune keeps.
var Features = [...]struct {
	Name   string
	Weight float64
}{
	newRule:   {"DomainNew", 0},
	newGaps:   {"DomainGaps", 0},
	newRarity: {"DomainRarity", -0.2},
	contested: {"DomainContested", -0.2},
	confirmed: {"DomainConfirmed", 0},
	gain:      {"DomainGain", 0.7},
	frequency: {"DomainCount", 0},
	shunned:   {"DomainShunned", -0.5},
	strange:   {"DomainStrange", -0.3},
}

func addFeature(r *grammar.Rule, feature int32, value float64) {
	if value != 0 {
		r.Features = append(slices.Clip(r.Features), grammar.Feature{ID: 1 + feature, Value: float32(value)})
	}
}

// A sighting is what the corpus says of a rule.
type sighting struct {
	score     float64
	sentences float64
	share     float64 // of the occurrences of its source side
	inBase    bool
}

func sight(r *grammar.Rule, names []string, weights map[string]float64) sighting {
	s := sighting{sentences: 1, share: 1}
	for _, f := range r.Features {
		s.score += float64(weights[names[f.ID]] * float64(f.Value))
		switch names[f.ID] {
		case "Rarity":
			s.sentences = math.Round(1 / float64(f.Value))
		case "PhraseForward":
			s.share = math.Pow(10, float64(f.Value))
		}
	}
	return s
}

// MergeRules lists the base's rules and then those that only the corpus has, which it takes over.
func MergeRules(base, own *grammar.Table, data Corpus, weights map[string]float64) *grammar.Table {
	t := &grammar.Table{Labels: base.Labels, Features: []string{pack.Folded}, Rules: slices.Clone(base.Rules)}
	for _, feature := range Features {
		t.Features = append(t.Features, feature.Name)
	}
	var sources, targets []int32
	t.SourceWords, sources = extend(base.SourceWords, own.SourceWords)
	t.TargetWords, targets = extend(base.TargetWords, own.TargetWords)

	type side struct {
		rules       []int
		occurrences float64
		inBase      bool
	}
	sides, sightings := map[string]*side{}, make([]sighting, len(own.Rules))
	for i := range own.Rules {
		r := &own.Rules[i]
		renumber(r.Source, sources)
		renumber(r.Target, targets)
		key := sideKey(r.Source)
		if sides[key] == nil {
			sides[key] = &side{}
		}
		s := sides[key]
		if sightings[i] = sight(r, own.Features, weights); len(s.rules) == 0 {
			s.occurrences = sightings[i].sentences / sightings[i].share
		}
		s.rules = append(s.rules, i)
	}

	words := newUsage(data, sources, targets)
	for i := range t.Rules {
		r := &t.Rules[i]
		s := sides[sideKey(r.Source)]
		if s == nil {
			addFeature(r, strange, words.strangeness(r))
			continue
		}
		s.inBase = true
		if k := slices.IndexFunc(s.rules, func(k int) bool { return slices.Equal(own.Rules[k].Target, r.Target) }); k >= 0 {
			seen := &sightings[s.rules[k]]
			seen.inBase = true
			addFeature(r, confirmed, 1)
			addFeature(r, gain, (seen.score-float64(r.Features[0].Value))*seen.sentences/(seen.sentences+1))
			addFeature(r, frequency, math.Log10(seen.sentences))
		} else {
			addFeature(r, shunned, math.Log10(1+s.occurrences))
			addFeature(r, strange, words.strangeness(r))
		}
	}
	for i, r := range own.Rules {
		seen := sightings[i]
		if seen.inBase {
			continue
		}
		r.Features = []grammar.Feature{{Value: float32(seen.score)}}
		addFeature(&r, newRule, 1)
		addFeature(&r, newRarity, 1/seen.sentences)
		addFeature(&r, frequency, math.Log10(seen.sentences))
		if slices.Min(r.Source) < 0 {
			addFeature(&r, newGaps, 1)
		}
		if sides[sideKey(r.Source)].inBase {
			addFeature(&r, contested, 1)
		}
		t.Rules = append(t.Rules, r)
	}
	return t
}

// renumber changes the words of a side, and leaves its gaps.
func renumber[S int32 | forest.Symbol](side []S, places []int32) {
	for i, symbol := range side {
		if symbol >= 0 {
			side[i] = S(places[symbol])
		}
	}
}

func sideKey(source []int32) string {
	key := make([]byte, 0, 32)
	for _, symbol := range source {
		key = binary.AppendVarint(key, int64(symbol))
	}
	return string(key)
}
