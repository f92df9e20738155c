package train

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/hiero"
)

const (
	rareCompound = 3 // occurrences
	leastPart    = 4 // letters
	longestWord  = 60
)

// splitCompounds replaces rare compounds in the source by their parts (Koehn and Knight 2003).
// A word that is seen once seldom gets all its links, and its parts learn nothing from it.
// Left unknown, it is read in parts when it is translated. Word lists keep theirs whole.
func (d *dataset) splitCompounds(language string) {
	s := splitter{ids: map[string]int32{}, counts: make([]int, len(d.SourceWords)), joints: text.Joints(language)}
	for id, word := range d.SourceWords {
		s.ids[word] = int32(id)
	}
	for id, word := range d.SourceWords {
		if lower := strings.ToLower(word); lower != word { // the noun, as in Radweg
			s.ids[lower] = int32(id)
		}
	}
	lists := d.wordLists()
	for _, sentence := range d.Source {
		for _, word := range sentence {
			s.counts[word]++
		}
	}
	parts := make([][]int32, len(d.SourceWords))
	d.compounds = map[string]int{}
	for id, word := range d.SourceWords {
		if first, _ := utf8.DecodeRuneInString(word); s.counts[id] <= rareCompound && unicode.IsLetter(first) && len(word) <= longestWord {
			if parts[id] = s.split(word); parts[id] != nil {
				d.compounds[word] = len(parts[id])
			}
		}
	}
	for i, sentence := range d.Source {
		if lists[d.origins[i]] {
			continue
		}
		split := make([]int32, 0, len(sentence))
		for _, word := range sentence {
			if parts[word] == nil {
				split = append(split, word)
			}
			split = append(split, parts[word]...)
		}
		if len(split) > len(sentence) && len(split) <= hiero.MaxWords {
			d.Source[i] = split
		}
	}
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
