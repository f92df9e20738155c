// Package compounds splits the rare compounds of a text into its commoner words (Koehn and Knight 2003).
package compounds

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/text"
)

const (
	rareCompound = 3 // occurrences
	leastPart    = 4 // letters
	longestWord  = 60
)

// Parts returns, by the number of a word, those of its parts if it is a rare compound, and otherwise nil.
func Parts(words []string, sentences [][]int32, language string) [][]int32 {
	s := splitter{ids: map[string]int32{}, counts: make([]int, len(words)), joints: text.Joints(language)}
	for id, word := range words {
		s.ids[word] = int32(id)
	}
	for id, word := range words {
		if lower := strings.ToLower(word); lower != word { // the noun, as in Radweg
			s.ids[lower] = int32(id)
		}
	}
	for _, sentence := range sentences {
		for _, word := range sentence {
			s.counts[word]++
		}
	}
	parts := make([][]int32, len(words))
	for id, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); s.counts[id] <= rareCompound && unicode.IsLetter(first) && len(word) <= longestWord {
			parts[id] = s.split(word)
		}
	}
	return parts
}

type splitter struct {
	ids    map[string]int32
	counts []int
	joints []string // what may stand between two parts; none if only a hyphen joins words
}

// split returns the parts of a word, or nil.
func (s *splitter) split(word string) (parts []int32) {
	for piece := range strings.SplitSeq(word, "-") {
		id, known := s.ids[piece]
		if !known || s.counts[id] <= rareCompound {
			if two := s.halves(piece); two != nil {
				parts = append(parts, two...)
				continue
			}
		}
		if !known {
			return nil
		}
		parts = append(parts, id)
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}

// halves returns the two words, neither of them rare, with the greatest product of counts that make up a word.
func (s *splitter) halves(word string) (best []int32) {
	most := 0.0
	for cut := leastPart; cut <= len(word)-leastPart; cut++ {
		head, ok := s.ids[word[cut:]]
		if !ok || s.counts[head] <= rareCompound {
			continue
		}
		for _, joint := range s.joints {
			stem, joined := strings.CutSuffix(word[:cut], joint)
			first, ok := s.ids[stem]
			if product := float64(s.counts[first]) * float64(s.counts[head]); joined && ok && len(stem) >= leastPart && s.counts[first] > rareCompound && product > most {
				best, most = []int32{first, head}, product
			}
		}
	}
	return best
}
