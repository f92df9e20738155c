package analogy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/guess"
	"golang.org/x/text/unicode/norm"
)

const (
	maxAccents        = 12
	accentChance      = 0.5
	maxRespellings    = 10
	longestRespelling = 2 // letters
	leastRespelling   = 0.25
	mostSynonyms      = 20
)

// respellings learns the edits inside a word that leave it the same word: an accent more or less, "ise" for "ize".
func (l *lexicon) respellings() (edits []guess.Edit) {
	accents := commonest(l.accents(), 1, maxAccents)
	for _, edit := range accents {
		edits = append(edits, edit.with(accentChance))
	}
	right := l.synonymEdits()
	for _, edit := range commonest(right, 2*leastPairs, 4*maxRespellings) {
		if slices.Contains(accents, edit) || len(edits) == len(accents)+maxRespellings {
			continue
		}
		if chance := right[edit] / (l.countRespelt(edit) + doubt); chance >= leastRespelling {
			edits = append(edits, edit.with(chance))
		}
	}
	return edits
}

// accents counts the edits that add an accent, and for less those that remove one. Corpora have few such slips to learn from.
func (l *lexicon) accents() map[sides]float32 {
	const removed, diaeresis = 0.1, "\u0308"
	counts := map[sides]float32{}
	for _, e := range l.entries {
		for _, letter := range e.word {
			if letter <= unicode.MaxASCII {
				continue
			}
			if parts := norm.NFD.String(string(letter)); parts[0] <= unicode.MaxASCII {
				base, mark := parts[:1], parts[1:]
				counts[sides{base, string(letter)}]++
				counts[sides{string(letter), base}] += removed
				if mark == diaeresis { // "ue" for "ü"
					counts[sides{base + "e", string(letter)}]++
				}
			}
		}
	}
	return counts
}

// synonymEdits counts the small edits between words that have the same translation.
func (l *lexicon) synonymEdits() map[sides]float32 {
	synonyms, counts := map[string][]string{}, map[sides]float32{}
	for _, e := range l.entries {
		others := synonyms[e.translations[0].text]
		if len(e.word) <= guess.ShortestStem || len(others) == mostSynonyms {
			continue
		}
		for _, other := range others {
			if edit, ok := innerEdit(e.word, other); ok {
				counts[edit]++
				counts[sides{edit.new, edit.old}]++
			}
		}
		synonyms[e.translations[0].text] = append(others, e.word)
	}
	return counts
}

// innerEdit returns the edit from a to b, if it is short and not at their end. It takes in the next letter, so neither side is empty.
func innerEdit(a, b string) (edit sides, ok bool) {
	start := commonPrefix(a, b)
	x, y := []rune(a[start:]), []rune(b[start:])
	shared := 0
	for shared < min(len(x), len(y)) && x[len(x)-1-shared] == y[len(y)-1-shared] {
		shared++
	}
	if shared < 2 || max(len(x), len(y))-shared > longestRespelling {
		return edit, false
	}
	if shared == min(len(x), len(y)) || x[0] < utf8.RuneSelf && y[0] < utf8.RuneSelf {
		shared--
	}
	return sides{string(x[:len(x)-shared]), string(y[:len(y)-shared])}, true
}

// countRespelt is how many words the edit turns into other words.
func (l *lexicon) countRespelt(edit sides) (count float32) {
	for _, e := range l.entries {
		if at := strings.LastIndex(e.word, edit.old); at >= 0 && len(e.word) > guess.ShortestStem && l.byWord[e.word[:at]+edit.new+e.word[at+len(edit.old):]] != nil {
			count++
		}
	}
	return count
}
