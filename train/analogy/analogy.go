// Package analogy learns from a grammar's one-word rules how words that it has
// not seen are inflected, joined and spelt. Package core/guess applies what it learns.
package analogy

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/guess"
)

// Learn returns what the rules teach. Its share of a model grows with size, from 0 to 1.
func Learn(rules *grammar.Table, size float64) *guess.Table {
	l, t := newLexicon(rules), &guess.Table{}
	var parts sync.WaitGroup
	parts.Go(func() { t.Endings = l.endings(int(size * maxEndings)) })
	t.Spellings, t.Cognates = l.spellings(int(size * maxContexts))
	t.TargetEndings = l.targetEndings(int(size * maxTargetEndings))
	t.Respellings = l.respellings()
	t.Joints, t.Parts = l.compounds()
	parts.Wait()
	return t
}

// A lexicon lists the words that have a translation, sorted.
type lexicon struct {
	entries []entry
	byWord  map[string]*entry
}

type entry struct {
	word         string
	translations []translation // best first
}

type translation struct {
	text  string
	words []string
	score float32
	share float32 // of the word's uses, roughly
}

const longestTranslation = 3 // words

func newLexicon(t *grammar.Table) *lexicon {
	// These say how well the two sides translate each other, and not how common the target is.
	weights := make([]float32, len(t.Features))
	for i, name := range t.Features {
		weights[i] = map[string]float32{"PhraseForward": 1, "LexicalForward": 0.2, "LexicalBackward": 0.2}[name]
	}
	found := map[string][]translation{}
	for _, rule := range t.Rules {
		if len(rule.Source) != 1 || rule.Source[0] < 0 || len(rule.Target) == 0 || len(rule.Target) > longestTranslation ||
			slices.Contains(rule.Target, forest.Break) {
			continue
		}
		var tr translation
		for _, symbol := range rule.Target {
			tr.words = append(tr.words, t.TargetWords[symbol])
		}
		for _, f := range rule.Features {
			tr.score += float32(weights[f.ID] * f.Value)
		}
		word := t.SourceWords[rule.Source[0]]
		if tr.text = strings.Join(tr.words, " "); len(word) <= guess.LongestWord && isWords(word) && isWords(tr.text) {
			found[word] = append(found[word], tr)
		}
	}
	l := &lexicon{entries: make([]entry, len(found)), byWord: make(map[string]*entry, len(found))}
	for i, word := range slices.Sorted(maps.Keys(found)) {
		l.entries[i] = entry{word, best(found[word])}
		l.byWord[word] = &l.entries[i]
	}
	return l
}

func best(all []translation) []translation {
	slices.SortFunc(all, func(a, b translation) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.text, b.text)) })
	all = slices.CompactFunc(all, func(a, b translation) bool { return a.text == b.text }) // one rule under several labels
	all = all[:min(len(all), guess.Translations)]
	var sum float32
	for rank := range all {
		sum += guess.RankWeight(rank)
	}
	for rank := range all {
		all[rank].share = guess.RankWeight(rank) / sum
	}
	return all
}

func isWords(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -'", r)
	})
}

// isName reports a word that is only copied, and so teaches nothing.
func (e *entry) isName() bool {
	text := e.translations[0].text
	return text != e.word && strings.EqualFold(text, e.word)
}

// sides are those of an edit.
type sides struct{ old, new string }

func (s sides) with(chance float32) guess.Edit {
	return guess.Edit{Old: s.old, New: s.new, Chance: chance}
}

func (s sides) compare(o sides) int {
	return cmp.Or(cmp.Compare(s.old, o.old), cmp.Compare(s.new, o.new))
}

// commonest returns at most n of the edits that were counted at least so often, the commonest first.
func commonest(counts map[sides]float32, least float32, n int) (edits []sides) {
	for edit, count := range counts {
		if count >= least {
			edits = append(edits, edit)
		}
	}
	slices.SortFunc(edits, func(a, b sides) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), a.compare(b)) })
	return edits[:min(n, len(edits))]
}

// commonPrefix is in bytes, and ends between letters.
func commonPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

const maxTargetEndings = 5000

func (l *lexicon) targetEndings(n int) (endings []string) {
	seen, counts := map[string]bool{}, map[sides]float32{}
	for _, e := range l.entries {
		for _, word := range e.translations[0].words {
			if len(word) > guess.TargetEnding && !seen[word] && !strings.EqualFold(word, e.word) {
				seen[word] = true
				counts[sides{old: word[len(word)-guess.TargetEnding:]}]++
			}
		}
	}
	for _, ending := range commonest(counts, 2, n) {
		endings = append(endings, ending.old)
	}
	return endings
}
