package hiero

import (
	"unicode"
	"unicode/utf8"
)

// A spread says how varied the occurrences of a rule are. Ten of them in one
// corpus, or all before the same word, say less about new text than ten apart.
type spread struct {
	origins    uint16   // a bit for each corpus
	neighbours [2]int32 // the source words before and after the latest occurrence
	repeats    [2]int32 // occurrences with the same neighbour as the one before
}

const (
	originLimit   = 16 // corpora that are told apart
	fragmentBound = 0.7
	noNeighbour   = -1
)

func (e *extractor) spreadOf(o *occurrence) spread {
	s, source := spread{neighbours: [2]int32{noNeighbour, noNeighbour}}, e.sentences[o.sentence].source
	if e.corpus.Origins != nil {
		s.origins = 1 << (e.corpus.Origins[o.sentence] % originLimit)
	}
	for side, i := range [2]int{int(o.shape.source.start) - 1, int(o.shape.source.end)} {
		if i >= 0 && i < len(source) && e.letteredSource[source[i]] {
			s.neighbours[side] = source[i]
		}
	}
	return s
}

func startsWithLetter(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first)
}

func (s *spread) widen(next spread) {
	s.origins |= next.origins
	for side, word := range next.neighbours {
		if word != noNeighbour && word == s.neighbours[side] {
			s.repeats[side]++
		}
	}
	s.neighbours = next.neighbours
}

// bound nears 1 for a rule that is only ever seen beside one word.
func (r *rule) bound() float64 {
	return float64(max(r.repeats[0], r.repeats[1])) / float64(r.sentences)
}

// isFragment reports a part of a longer rule, which may be wrong without the
// rest: "tengo <num>" is "I am <num>" only before "años".
func (r *rule) isFragment() bool { return !r.shape.isWord() && r.bound() >= fragmentBound }
