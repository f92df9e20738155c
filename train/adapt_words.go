package train

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/align"
)

// truecaser knows how the base spells each word most often. A small corpus has many words only at the start of a sentence.
func (a *adapter) truecaser() *text.Truecaser {
	words := a.base.Grammar.TargetWords
	uses := make([]int, len(words))
	for _, rule := range a.base.Grammar.Rules {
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
	caser, tokenizer := text.NewTruecaser(), text.NewTokenizer(a.To)
	for _, id := range usual {
		caser.Learn(tokenizer, "a "+words[id]) // not first in a sentence, so its case is its own
	}
	return caser
}

// The base's best translation of a word counts as this many pairs of one word each, its next as one fewer, and so on to one.
const bestWordVotes = 3

// align links the corpus's words, with the base's rules for single words as further pairs.
func (a *adapter) align(c align.Corpus) [][]align.Link {
	g, pairs := a.base.Grammar, len(c.Source)
	sources, targets := indexOf(c.SourceWords), indexOf(c.TargetWords)
	c.Source, c.Target = slices.Clone(c.Source), slices.Clone(c.Target)
	rank := 0
	for i, rule := range g.Rules {
		if rank++; i == 0 || !slices.Equal(rule.Source, g.Rules[i-1].Source) {
			rank = 0
		}
		if len(rule.Source) != 1 || rule.Source[0] < 0 || len(rule.Target) != 1 {
			continue
		}
		source, inSource := sources[g.SourceWords[rule.Source[0]]]
		if target, inTarget := targets[g.TargetWords[rule.Target[0]]]; inSource && inTarget {
			for range max(1, bestWordVotes-rank) {
				c.Source, c.Target = append(c.Source, []int32{source}), append(c.Target, []int32{target})
			}
		}
	}
	return align.Align(c, align.Options{}, a.Progress)[:pairs]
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
