package domain

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
)

// Truecaser knows how the base spells each word most often. A small corpus has many words only at the start of a sentence.
func Truecaser(base *grammar.Table, language string) *text.Truecaser {
	words := base.TargetWords
	uses := make([]int, len(words))
	for _, rule := range base.Rules {
		for _, symbol := range rule.Target {
			if symbol.IsWord() {
				uses[symbol]++
			}
		}
	}
	usual := map[string]int{}
	for id, word := range words {
		key := strings.ToLower(word)
		if best, ok := usual[key]; !ok || uses[id] > uses[best] {
			usual[key] = id
		}
	}
	caser, tokenizer := text.NewTruecaser(), text.NewTokenizer(language)
	for _, id := range usual {
		caser.Learn(tokenizer, "a "+words[id]) // not first in a sentence, so its case is its own
	}
	return caser
}

// The base's best translation of a word counts as this many pairs of one word each, its next as half as many, and so on to one.
const bestWordVotes = 8

// Align links the corpus's words, with the base's rules for single words as further pairs.
func Align(base *grammar.Table, c align.Corpus, p progress.Reporter) [][]align.Link {
	pairs := len(c.Source)
	sources, targets := indexOf(c.SourceWords), indexOf(c.TargetWords)
	c.Source, c.Target = slices.Clone(c.Source), slices.Clone(c.Target)
	rank := 0
	for i, rule := range base.Rules {
		if rank++; i == 0 || !slices.Equal(rule.Source, base.Rules[i-1].Source) {
			rank = 0
		}
		if !isWordRule(rule) {
			continue
		}
		source, inSource := sources[base.SourceWords[rule.Source[0]]]
		if target, inTarget := targets[base.TargetWords[rule.Target[0]]]; inSource && inTarget {
			for range max(1, bestWordVotes>>rank) {
				c.Source, c.Target = append(c.Source, []int32{source}), append(c.Target, []int32{target})
			}
		}
	}
	return align.Align(c, align.Options{WordPairs: len(c.Source) - pairs}, p)[:pairs]
}

// Classify extends the base's word classes. A new word gets that of the base's best translation of what it first translates.
func Classify(base *grammar.Table, classes map[string]string, data Corpus) map[string]string {
	bySource := map[string]string{}
	for _, rule := range slices.Backward(base.Rules) {
		if isWordRule(rule) {
			bySource[base.SourceWords[rule.Source[0]]] = classes[base.TargetWords[rule.Target[0]]]
		}
	}
	classes = maps.Clone(classes)
	for i, links := range data.Links {
		for _, link := range links {
			word, class := data.TargetWords[data.Target[i][link.Target]], bySource[data.SourceWords[data.Source[i][link.Source]]]
			if classes[word] == "" {
				classes[word] = class
			}
		}
	}
	return classes
}

func isWordRule(r grammar.Rule) bool {
	return len(r.Source) == 1 && r.Source[0] >= 0 && len(r.Target) == 1
}

// A usage says how a corpus translates words, by their numbers in the merged grammar.
type usage struct {
	linked       map[[2]int32]bool
	links, kinds map[int32]float64 // by source word: its links, and the different words that they lead to
}

func newUsage(data Corpus, sources, targets []int32) usage {
	u := usage{map[[2]int32]bool{}, map[int32]float64{}, map[int32]float64{}}
	for i, links := range data.Links {
		for _, link := range links {
			pair := [2]int32{sources[data.Source[i][link.Source]], targets[data.Target[i][link.Target]]}
			if u.links[pair[0]]++; !u.linked[pair] {
				u.linked[pair] = true
				u.kinds[pair[0]]++
			}
		}
	}
	return u
}

// strangeness adds up, over the words that a rule translates as the corpus never does, how unlikely
// yet another translation is (Witten and Bell 1991). So a term reaches the base's longer rules too.
// A word with many translations is no term, and counts for less.
func (u usage) strangeness(r *grammar.Rule) (sum float64) {
	for _, source := range r.Source {
		if u.links[source] > 0 && !slices.ContainsFunc(r.Target, func(target forest.Symbol) bool { return u.linked[[2]int32{source, int32(target)}] }) {
			sum += math.Log10(1+u.links[source]/u.kinds[source]) / u.kinds[source]
		}
	}
	return sum
}

func indexOf(words []string) map[string]int32 {
	index := make(map[string]int32, len(words))
	for id, word := range words {
		index[word] = int32(id)
	}
	return index
}

// extend returns words with those of more that it lacks, and the place there of each of more.
func extend(words, more []string) (all []string, places []int32) {
	all, index := slices.Clone(words), indexOf(words)
	for _, word := range more {
		place, known := index[word]
		if !known {
			place, all = int32(len(all)), append(all, word)
		}
		places = append(places, place)
	}
	return all, places
}
