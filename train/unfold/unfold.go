// Package unfold puts the source of an aligned pair in the order of its target, cuts both
// into minimal tuples, and learns reordering rules from that. docs/tuples.md has examples.
package unfold

import "github.com/treeling-mt/treeling/train/align"

// An Unfolding is a pair as a sequence of tuples.
type Unfolding struct {
	Order  []uint16 // the positions of the source words, in the order of the target
	Tuples []Tuple
}

// A Span is the positions from Start up to End.
type Span struct{ Start, End uint16 }

// A Tuple is some source words, at least one, and their translation, which may be empty.
type Tuple struct {
	Source Span         // in Order; these words keep the order that they had
	Target Span         // in the target
	Links  []align.Link // counted from the starts of the two spans
}

// Pair unfolds a pair of so many words, whose links are sorted by source. Without links it has no tuples.
//
// A tuple is a shortest run of target words whose source words are linked to no others. A target word with no link
// joins the next tuple, or at the end the last. A source word with no link stays inside a tuple if the nearest linked
// words on both sides are in it. Otherwise it is a tuple with no target, after that of the word before it.
func Pair(source, target int, links []align.Link) Unfolding {
	u := Unfolding{Order: make([]uint16, 0, source)}
	if len(links) == 0 {
		for word := range source {
			u.Order = append(u.Order, uint16(word))
		}
		return u
	}
	runs, runOf := cut(source, target, links)
	u.Tuples = make([]Tuple, 0, source)
	inner := make([]align.Link, 0, len(links))
	drop := func(word int, at uint16) {
		for ; word < source && runOf[word] == none; word++ {
			start := uint16(len(u.Order))
			u.Order, u.Tuples = append(u.Order, uint16(word)), append(u.Tuples, Tuple{Source: Span{start, start + 1}, Target: Span{at, at}})
		}
	}
	drop(0, 0)
	for run, span := range runs {
		start, firstLink, rest := uint16(len(u.Order)), len(inner), links
		for word, r := range runOf {
			if r != run {
				continue
			}
			for ; len(rest) > 0 && int(rest[0].Source) <= word; rest = rest[1:] {
				if int(rest[0].Source) == word {
					inner = append(inner, align.Link{Source: uint16(len(u.Order)) - start, Target: rest[0].Target - span.Start})
				}
			}
			u.Order = append(u.Order, uint16(word))
		}
		u.Tuples = append(u.Tuples, Tuple{Span{start, uint16(len(u.Order))}, span, inner[firstLink:len(inner):len(inner)]})
		for _, word := range u.Order[start:] {
			drop(int(word)+1, span.End)
		}
	}
	return u
}

const none = -1

// cut returns the target sides of the tuples that have one, and which of them each source word belongs to.
func cut(source, target int, links []align.Link) (runs []Span, runOf []int) {
	scratch := make([]int, 2*(source+target))
	runOf, sourceEnd := scratch[:source], scratch[source:2*source]
	reach, targetRun := scratch[2*source:][:target], scratch[2*source+target:]
	for _, l := range links {
		sourceEnd[l.Source] = max(sourceEnd[l.Source], int(l.Target)+1)
	}
	for _, l := range links {
		reach[l.Target] = max(reach[l.Target], sourceEnd[l.Source])
	}
	start, end := 0, 0
	for word := range target {
		if targetRun[word], end = len(runs), max(end, reach[word]); end == word+1 {
			runs, start = append(runs, Span{uint16(start), uint16(end)}), end
		}
	}
	runs[len(runs)-1].End = uint16(target)

	previous := none
	for word, end := range sourceEnd {
		if runOf[word] = none; end == 0 {
			continue
		}
		runOf[word] = targetRun[end-1]
		if previous != none && runOf[previous] == runOf[word] {
			for between := previous + 1; between < word; between++ {
				runOf[between] = runOf[word]
			}
		}
		previous = word
	}
	return runs, runOf
}

// Corpus unfolds every pair.
func Corpus(c align.Corpus, links [][]align.Link) []Unfolding {
	all := make([]Unfolding, len(links))
	for i := range all {
		all[i] = Pair(len(c.Source[i]), len(c.Target[i]), links[i])
	}
	return all
}
