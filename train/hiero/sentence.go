package hiero

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
)

// A span runs from start up to, and without, end.
type span struct{ start, end uint8 }

func (s span) len() int                 { return int(s.end) - int(s.start) }
func (s span) empty() bool              { return s.end == s.start }
func (s span) contains(inner span) bool { return s.start <= inner.start && inner.end <= s.end }
func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }
func spanOf(start, end int) span        { return span{uint8(start), uint8(end)} }

// cover is the shortest span that contains both.
func (s span) cover(other span) span {
	switch {
	case s.empty():
		return other
	case other.empty():
		return s
	}
	return span{min(s.start, other.start), max(s.end, other.end)}
}

// A sentence is an aligned pair with its minimal phrases: the pairs of spans that
// no link leaves, and that start and end with aligned words.
type sentence struct {
	source, target []int32
	links          []align.Link
	words          []sourceWord
	phrases        []phrase // by start, then by length
	weight         float32
	hasHoles       bool // whether the target of some phrase has one
}

type sourceWord struct {
	linked  span   // covers the target words that it is linked to
	lengths uint16 // bit n is set if a phrase of n words starts here
	first   uint16 // where those phrases are listed
}

type phrase struct {
	target  span
	hole    span   // as of a shape
	rules   uint16 // how many rules share its count; 0 if each counts in full
	backOff bool   // a word that the trees do not cut out: it has a rule, but is no gap
}

// phrase returns the phrase over a source span, or nil.
func (s *sentence) phrase(start, end int) *phrase {
	word, bit := s.words[start], uint16(1)<<(end-start)
	if word.lengths&bit == 0 {
		return nil
	}
	return &s.phrases[int(word.first)+bits.OnesCount16(word.lengths&(bit-1))]
}

func (e *extractor) findPhrases(p progress.Reporter) {
	c := e.corpus
	e.conservedSource, e.conservedTarget = marked(c.SourceWords, c.Conserved), marked(c.TargetWords, c.Conserved)
	e.sentences = make([]sentence, len(c.Source))
	advance := p.Begin("finding phrases", len(c.Source))
	parallel.Chunks(len(c.Source), func(from, to int) {
		w := walker{extractor: e}
		var phrases []phrase
		for i := from; i < to; i++ {
			if len(c.Source[i]) > MaxWords || len(c.Target[i]) > MaxWords {
				continue
			}
			s := &e.sentences[i]
			*s = sentence{source: c.Source[i], target: c.Target[i], links: c.Links[i], weight: 1}
			if c.Weights != nil {
				s.weight = c.Weights[i]
			}
			e.linkConserved(s)
			phrases = e.appendPhrases(phrases[:0], s, e.cuts(i))
			s.phrases = slices.Clone(phrases)
			if e.Fractional {
				w.sentenceRules(s, func(_ *shape, _ uint64, from *phrase) { from.rules++ })
			}
		}
		advance(to - from)
	})
}

func marked(words []string, is func(string) bool) []bool {
	marks := make([]bool, len(words))
	for i, word := range words {
		marks[i] = is != nil && is(word)
	}
	return marks
}

// appendPhrases fills s.words, and lists the phrases that they point to. Cuts are nil unless trees guide it.
func (e *extractor) appendPhrases(phrases []phrase, s *sentence, cuts map[span]bool) []phrase {
	s.words = make([]sourceWord, len(s.source))
	var back [MaxWords]span
	for _, link := range s.links {
		i, j := int(link.Source), int(link.Target)
		s.words[i].linked = s.words[i].linked.cover(spanOf(j, j+1))
		back[j] = back[j].cover(spanOf(i, i+1))
	}
	// A conserved word without a partner is in no phrase.
	closed := func(source, target span) bool {
		for j := target.start; j < target.end; j++ {
			if back[j].empty() && e.conservedTarget[s.target[j]] || !back[j].empty() && !source.contains(back[j]) {
				return false
			}
		}
		return true
	}
	for start := range s.words {
		word := &s.words[start]
		word.first = uint16(len(phrases))
		if word.linked.empty() {
			continue
		}
		var target span
		for last := start; last < min(start+e.MaxSpan, len(s.words)); last++ {
			if s.words[last].linked.empty() {
				if e.conservedSource[s.source[last]] {
					break
				}
				continue
			}
			target = target.cover(s.words[last].linked)
			source := spanOf(start, last+1)
			p := phrase{target: target, backOff: cuts != nil && !cuts[source]}
			found := closed(source, target) && (!p.backOff || source.len() == 1)
			if !found && cuts[source] {
				p.hole = e.hole(s, source, target)
				found = !p.hole.empty()
				s.hasHoles = s.hasHoles || found
			}
			if found {
				word.lengths |= 1 << source.len()
				phrases = append(phrases, p)
			}
		}
	}
	return phrases
}

// linkConserved leaves each conserved word with one link, to itself, or with none.
// Occurrences of one word never cross, so a rule's words determine these links.
func (e *extractor) linkConserved(s *sentence) {
	var seen []int32
	for _, word := range s.source {
		if e.conservedSource[word] && !slices.Contains(seen, word) {
			seen = append(seen, word)
		}
	}
	conserved := func(l align.Link) bool {
		return e.conservedSource[s.source[l.Source]] || e.conservedTarget[s.target[l.Target]]
	}
	if seen == nil && !slices.ContainsFunc(s.links, conserved) {
		return
	}
	links := slices.DeleteFunc(slices.Clone(s.links), conserved)
	for _, word := range seen {
		spelling := e.corpus.SourceWords[word]
		sources := positions(s.source, e.corpus.SourceWords, spelling)
		targets := positions(s.target, e.corpus.TargetWords, spelling)
		inOrder := len(sources) == len(targets)
		for _, i := range sources {
			k := slices.IndexFunc(targets, func(j uint16) bool {
				return inOrder || slices.Contains(s.links, align.Link{Source: i, Target: j})
			})
			if k >= 0 {
				links = append(links, align.Link{Source: i, Target: targets[k]})
				targets = targets[k+1:]
			}
		}
	}
	slices.SortFunc(links, func(a, b align.Link) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	})
	s.links = slices.DeleteFunc(slices.Clone(links), func(mark align.Link) bool {
		return conserved(mark) && e.corpus.Encloses != nil && e.corpus.Encloses(e.corpus.SourceWords[s.source[mark.Source]]) &&
			slices.ContainsFunc(links, func(l align.Link) bool { return e.crosses(s, l, mark) })
	})
}

// crosses reports whether a link leads to the other side of a bracket or quotation
// mark. Full stops and commas may: languages differ on which side they put them.
func (e *extractor) crosses(s *sentence, l, mark align.Link) bool {
	if (l.Source < mark.Source) == (l.Target < mark.Target) {
		return false
	}
	word := e.corpus.SourceWords[s.source[l.Source]]
	return word != "." && word != ","
}

func positions(sentence []int32, words []string, spelling string) (found []uint16) {
	for i, word := range sentence {
		if words[word] == spelling {
			found = append(found, uint16(i))
		}
	}
	return found
}

func (s *sentence) targetAligned(j int) bool {
	return slices.ContainsFunc(s.links, func(l align.Link) bool { return int(l.Target) == j })
}
