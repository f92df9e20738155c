package align

import (
	"math/bits"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// text is the corpus as the models see it.
type text struct {
	sides [2]side
	pairs []int // the lines that can be aligned
}

type side struct {
	sentences [][]int32
	forms     []form    // by the corpus's index of a word
	stemCount []float32 // occurrences, by form.stem
	length    float32   // occurrences of all words
}

// A form is what the models know of a word. Stems are numbered in
// order of appearance, from 1.
type form struct {
	stem     int32
	spelling spelling
}

func newText(c Corpus, stemLength int) *text {
	t := &text{}
	for line := range c.Source {
		if i, j := len(c.Source[line]), len(c.Target[line]); min(i, j) > 0 && max(i, j) <= MaxWords {
			t.pairs = append(t.pairs, line)
		}
	}
	t.sides = [2]side{newSide(c.SourceWords, c.Source, t.pairs, stemLength), newSide(c.TargetWords, c.Target, t.pairs, stemLength)}
	return t
}

func newSide(words []string, sentences [][]int32, lines []int, stemLength int) side {
	s := side{sentences: sentences, forms: make([]form, len(words))}
	stemIDs := map[string]int32{}
	occurrences := make([]int, len(words))
	families := countFamilies(words, stemLength)
	for _, line := range lines {
		for _, index := range sentences[line] {
			if occurrences[index]++; occurrences[index] == 1 {
				word := strings.ToLower(words[index])
				letters := withoutAccents(word)
				key := stem(word, letters, stemLength, families)
				if stemIDs[key] == 0 {
					stemIDs[key] = int32(len(stemIDs) + 1)
				}
				s.forms[index] = form{stemIDs[key], spell(letters)}
			}
		}
	}
	s.stemCount = make([]float32, len(stemIDs)+1)
	for index, f := range s.forms {
		n := float32(occurrences[index])
		s.stemCount[f.stem] += n
		s.length += n
	}
	return s
}

// withoutAccents drops the combining marks of Latin, Greek and Cyrillic; those
// of other scripts are vowels or tell consonants apart.
func withoutAccents(word string) []rune {
	var letters []rune
	for _, r := range norm.NFD.String(word) {
		if r < 0x300 || r > 0x36f {
			letters = append(letters, r)
		}
	}
	return letters
}

// stem is the start of a word. Short words, where an accent makes another word
// (el, él), stay whole, as do numbers and symbols.
func stem(word string, letters []rune, stemLength int, families map[string]int) string {
	if len(letters) < stemLength || !unicode.IsLetter(letters[0]) {
		return word
	}
	for stemLength < min(len(letters), longestStem) && families[string(letters[:stemLength])] > largestFamily {
		stemLength++
	}
	return string(letters[:stemLength])
}

// A start that very many words share is a prefix (inter-, ausge-) and no stem, so it is made longer.
const (
	largestFamily = 12
	longestStem   = 10
)

// countFamilies returns how many words have each start.
func countFamilies(words []string, stemLength int) map[string]int {
	families := map[string]int{}
	for _, word := range words {
		letters := withoutAccents(strings.ToLower(word))
		for n := stemLength; n <= min(len(letters), longestStem-1); n++ {
			families[string(letters[:n])]++
		}
	}
	return families
}

// A spelling is the set of a word's letter pairs, hashed to bits.
type spelling struct {
	bits [2]uint64
	size int32
}

func spell(letters []rune) spelling {
	var s spelling
	previous := ' '
	for _, r := range append(letters, ' ') {
		hash := (uint64(previous)*golden>>32 ^ uint64(r)) * golden >> 57
		s.bits[hash/64] |= 1 << (hash % 64)
		previous = r
	}
	s.size = int32(bits.OnesCount64(s.bits[0]) + bits.OnesCount64(s.bits[1]))
	return s
}

const minLikeness = 0.4

// likeness is 1 for words spelt alike, and falls to 0 for those whose Dice
// coefficient is at most minLikeness, as it often is by chance.
func (s *spelling) likeness(other *spelling) float32 {
	common := float32(2 * (bits.OnesCount64(s.bits[0]&other.bits[0]) + bits.OnesCount64(s.bits[1]&other.bits[1])))
	all := float32(s.size + other.size)
	if common <= minLikeness*all {
		return 0
	}
	return (common/all - minLikeness) / (1 - minLikeness)
}
