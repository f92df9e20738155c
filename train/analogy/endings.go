package analogy

import (
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/guess"
)

const (
	maxEndings     = 4000
	longestEnding  = 9   // bytes
	nearestWords   = 200 // that follow a word in the lexicon, and may share its stem
	relativesEach  = 16  // endings that one ending may be changed to: each costs a look-up
	inflectionsMax = 8
	leastPairs     = 2
	doubt          = 3 // failures that are added to those seen
	// A word is worth reading as a relative even if its translation then has the wrong ending.
	wrongEnding = 0.1
)

// A pair is a word and a relative that it might be guessed from.
type pair struct{ word, relative *entry }

// eachPair calls use for the words that share a stem, with the edit from the first's ending to the second's.
func (l *lexicon) eachPair(use func(sides, pair)) {
	for i := range l.entries {
		a := &l.entries[i]
		if a.isName() {
			continue
		}
		for j := i + 1; j < min(len(l.entries), i+nearestWords); j++ {
			b := &l.entries[j]
			stem := commonPrefix(a.word, b.word)
			if stem < max(guess.ShortestStem, len(a.word)-longestEnding) {
				break
			}
			if len(b.word)-stem > longestEnding || b.isName() {
				continue
			}
			if stem == len(a.word) { // an empty ending would fit every word
				_, size := utf8.DecodeLastRuneInString(a.word)
				stem -= size
			}
			use(sides{a.word[stem:], b.word[stem:]}, pair{a, b})
			use(sides{b.word[stem:], a.word[stem:]}, pair{b, a})
		}
	}
}

// endings learns at most n changes of a source ending, and what they do to a translation.
func (l *lexicon) endings(n int) (endings []guess.Ending) {
	related := map[sides]float32{}
	l.eachPair(func(edit sides, p pair) {
		if _, _, stem := sharedStem(&p.relative.translations[0], &p.word.translations[0]); stem > 0 {
			related[edit]++
		}
	})
	var chosen []sides
	pairs, relatives := map[sides][]pair{}, map[string]int{}
	for _, edit := range commonest(related, leastPairs, len(related)) {
		if relatives[edit.old]++; relatives[edit.old] <= relativesEach && len(chosen) < n {
			chosen, pairs[edit] = append(chosen, edit), nil
		}
	}
	l.eachPair(func(edit sides, p pair) {
		if others, ok := pairs[edit]; ok {
			pairs[edit] = append(others, p)
		}
	})
	for _, edit := range chosen {
		same, inflections := inflectionsOf(pairs[edit])
		chance := (same + float32(wrongEnding*related[edit])) / float32(len(pairs[edit])+doubt)
		endings = append(endings, guess.Ending{Edit: edit.with(chance), Inflections: inflections})
	}
	return endings
}

// inflectionsOf returns how many of the pairs translate alike, and the edits that make a word's translation from its relative's.
func inflectionsOf(pairs []pair) (same float32, inflections []guess.Edit) {
	right, seen := map[sides]float32{}, map[sides]float32{}
	for _, p := range pairs {
		for rank, from := range p.relative.translations {
			for _, to := range p.word.translations {
				if edit, ok := inflection(&from, &to); ok {
					right[edit] += float32(guess.RankWeight(rank) * to.share)
					seen[edit]++
				}
			}
		}
	}
	unchanged := sides{guess.Stem, guess.Stem}
	same = right[unchanged]
	delete(right, unchanged) // reading the relative gives that, and its other rules too
	for edit, count := range seen {
		if count < leastPairs {
			delete(right, edit)
		}
	}
	var text []byte
	for _, edit := range commonest(right, max(0.5, float32(len(pairs))/200), inflectionsMax) {
		tried := float32(doubt)
		for _, p := range pairs {
			for rank, from := range p.relative.translations {
				text = append(text[:0], from.text...)
				if _, ok := guess.CutStem(text, edit.old); ok {
					tried += float32(guess.RankWeight(rank) * guess.RankWeight(rank))
				}
			}
		}
		inflections = append(inflections, edit.with(right[edit]/tried))
	}
	return same, inflections
}

// sharedStem finds the words of two translations that start most alike: where they start, and how many bytes they share.
func sharedStem(a, b *translation) (startA, startB, stem int) {
	atA := 0
	for _, wordA := range a.words {
		atB := 0
		for _, wordB := range b.words {
			n := commonPrefix(wordA, wordB)
			if n > stem && n >= guess.ShortestTargetStem && 2*n >= min(len(wordA), len(wordB)) && max(len(wordA), len(wordB))-n <= longestEnding {
				startA, startB, stem = atA, atB, n
			}
			atB += len(wordB) + 1
		}
		atA += len(wordA) + 1
	}
	return startA, startB, stem
}

// inflection returns the edit from one translation to another, if they share a stem.
func inflection(from, to *translation) (edit sides, ok bool) {
	startFrom, startTo, stem := sharedStem(from, to)
	if stem == 0 {
		return edit, false
	}
	if from.text[:startFrom] == to.text[:startTo] {
		startFrom, startTo = 0, 0
	}
	stem = commonPrefix(from.text[startFrom:], to.text[startTo:])
	around := func(text string, start int) string { return text[:start] + guess.Stem + text[start+stem:] }
	return sides{around(from.text, startFrom), around(to.text, startTo)}, true
}
