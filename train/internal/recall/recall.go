// Package recall chooses the entries of a translation memory, which core/memory stores, from aligned pairs.
package recall

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
)

// How a source was found. A whole pair wins over a sentence of one.
const (
	asPair = iota
	asSentence
)

type ballot struct {
	source memory.Key
	target string
	found  int
}

type tally struct {
	votes int
	links []int32
}

// Entries gives each source, and each sentence of one, its most frequent translation; of equals, the first in byte order.
// The aligned corpus has the words of the pairs, with no compound split.
func Entries(pairs []corpus.Pair, aligned align.Corpus, allLinks [][]align.Link, from, to *text.Tokenizer) map[memory.Key]memory.Entry {
	tallies := map[ballot]tally{}
	vote := func(b ballot, links []int32) { tallies[b] = tally{tallies[b].votes + 1, links} }
	for i, pair := range pairs {
		// The HTML rewriter's own stand-in must be copied, not remembered.
		if strings.ContainsRune(pair.Source+pair.Target, '\uFFFC') {
			continue
		}
		source, target := cut(from, pair.Source), cut(to, pair.Target)
		links := linksByTarget(allLinks[i], len(aligned.Target[i]))
		if !strings.ContainsAny(pair.Source+pair.Target, lineEnds) {
			vote(ballot{memory.KeyOf(source.whole()), target.whole(), asPair}, links)
		}
		for k, own := range sentenceLinks(source, target, links) {
			vote(ballot{memory.KeyOf(source.sentence(k)), target.sentence(k), asSentence}, own)
		}
	}
	entries := map[memory.Key]memory.Entry{}
	for _, b := range slices.SortedFunc(maps.Keys(tallies), func(a, b ballot) int {
		return cmp.Or(cmp.Compare(a.found, b.found), cmp.Compare(tallies[b].votes, tallies[a].votes), strings.Compare(a.target, b.target))
	}) {
		if _, decided := entries[b.source]; !decided {
			entries[b.source] = memory.Entry{Target: b.target, Links: tallies[b].links}
		}
	}
	return entries
}

// lineEnds may not be in an entry: a translation has as many lines as its source.
const lineEnds = "\n\v\f\r\u0085\u2028\u2029"

// A passage is one side of a pair, cut into sentences.
type passage struct {
	text   string
	spans  [][2]int
	firsts []int // the first token of each sentence, and then the number of all
}

func cut(t *text.Tokenizer, raw string) passage {
	p := passage{text: raw, firsts: []int{0}}
	for t.Reset(raw); t.Next(); {
		start, end := t.Span()
		p.spans, p.firsts = append(p.spans, [2]int{start, end}), append(p.firsts, p.firsts[len(p.spans)]+len(t.Tokens))
	}
	return p
}

func (p passage) whole() string         { return p.text[p.spans[0][0]:p.spans[len(p.spans)-1][1]] }
func (p passage) sentence(k int) string { return p.text[p.spans[k][0]:p.spans[k][1]] }

func linksByTarget(links []align.Link, words int) []int32 {
	sources := slices.Repeat([]int32{memory.NoLink}, words)
	for _, link := range links {
		sources[link.Target] = int32(link.Source)
	}
	return sources
}

// sentenceLinks returns the links inside each sentence, if there are several and they translate each other in order.
func sentenceLinks(source, target passage, links []int32) (all [][]int32) {
	if len(source.spans) < 2 || len(source.spans) != len(target.spans) {
		return nil
	}
	for k := range source.spans {
		own, linked := slices.Clone(links[target.firsts[k]:target.firsts[k+1]]), false
		for i, link := range own {
			if link == memory.NoLink {
				continue
			}
			if int(link) < source.firsts[k] || int(link) >= source.firsts[k+1] {
				return nil
			}
			own[i], linked = link-int32(source.firsts[k]), true
		}
		if all = append(all, own); !linked {
			return nil
		}
	}
	return all
}
