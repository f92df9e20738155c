package guess

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A Reading is the known words that an unknown one may be read as: one for a variant, more for a compound.
type Reading struct {
	Words  [maxParts]int32
	Len    int
	Chance float32
}

// A Guess is a translation that no rule has.
type Guess struct {
	Text     []byte // its words, between spaces
	Chance   float32
	Cognate  bool // its spelling suggests it
	Compound bool // it joins the translations of the word's parts
	Unlisted bool // one of its words is not in the target vocabulary
}

// How many of each are offered, and the least chance that is worth an arc.
const (
	maxReadings    = 3
	maxGuesses     = 6
	leastChance    = 0.004
	leastUnlisted  = 0.2
	leastOfTheBest = 0.03
)

// A Guesser reuses its memory, so each goroutine needs its own.
type Guesser struct {
	// Readings and Guesses are those of the last word, likeliest first.
	Readings []Reading
	Guesses  []Guess

	model   *Model
	grammar *grammar.Grammar

	texts                    []byte // of Guesses
	word, translation, built []byte
	symbols                  []forest.Symbol
	speller                  speller
}

// New returns a Guesser over a grammar's words.
func New(m *Model, g *grammar.Grammar) *Guesser { return &Guesser{model: m, grammar: g} }

// Rules is how many rules translate a source word on its own.
func (g *Guesser) Rules(word int32) int {
	rules := g.wordRules(word)
	return int(rules.EndRule - rules.FirstRule)
}

// wordRules returns a word's translations, best first. Of several labels it takes the last, X, which has them all.
func (g *Guesser) wordRules(word int32) grammar.Prefix {
	rules := g.grammar.Extend(g.grammar.Root(), word)
	for next := rules.FirstRule; next < rules.EndRule; _, next = g.grammar.Group(next, rules.EndRule) {
		rules.FirstRule = next
	}
	return rules
}

// Guess sets Readings and Guesses for a word's key. A cognate may have a capital only if capitals is set.
func (g *Guesser) Guess(key []byte, capitals bool) {
	g.Readings, g.Guesses, g.texts = g.Readings[:0], g.Guesses[:0], g.texts[:0]
	if len(key) < ShortestStem || len(key) > LongestWord {
		return
	}
	g.respell(key)
	g.inflect(key)
	g.split(key)
	g.joinParts()
	g.spell(key, capitals)
	g.keepBestGuesses()
}

// KeepSure drops all that a name might suggest by chance.
func (g *Guesser) KeepSure() {
	const sureWord, sureCompound = 0.2, 0.025
	isSure := func(chance float32, compound bool) bool {
		return chance >= sureWord || compound && chance >= sureCompound
	}
	readings, guesses := g.Readings[:0], g.Guesses[:0]
	for _, r := range g.Readings {
		if isSure(r.Chance, r.Len > 1) {
			readings = append(readings, r)
		}
	}
	for _, guess := range g.Guesses {
		if isSure(guess.Chance, guess.Compound) && !guess.Unlisted {
			guesses = append(guesses, guess)
		}
	}
	g.Readings, g.Guesses = readings, guesses
}

// lookUp finds a stem with an ending, if a rule translates it on its own.
func (g *Guesser) lookUp(stem []byte, ending string, rest []byte) (word int32, rules grammar.Prefix) {
	g.word = append(append(append(g.word[:0], stem...), ending...), rest...)
	if word, ok := g.grammar.Source.Lookup(g.word); ok {
		if rules = g.wordRules(word); rules.FirstRule < rules.EndRule {
			return word, rules
		}
	}
	return -1, rules
}

// addReading keeps Readings sorted and short.
func (g *Guesser) addReading(r Reading) {
	if r.Chance < leastChance {
		return
	}
	for i := range g.Readings {
		other := &g.Readings[i]
		same := other.Words == r.Words && other.Len == r.Len
		if r.Chance > other.Chance {
			r, *other = *other, r
		}
		if same {
			return
		}
	}
	if len(g.Readings) < maxReadings {
		g.Readings = append(g.Readings, r)
	}
}

// addGuess adds the chance to that of the same text: ways that agree are surer.
func (g *Guesser) addGuess(guess Guess) {
	for i := range g.Guesses {
		if same := &g.Guesses[i]; bytes.Equal(same.Text, guess.Text) {
			same.Chance += float32(guess.Chance * (1 - same.Chance))
			same.Cognate, same.Compound = same.Cognate || guess.Cognate, same.Compound || guess.Compound
			return
		}
	}
	start := len(g.texts)
	g.texts = append(g.texts, guess.Text...)
	guess.Text = g.texts[start:]
	g.Guesses = append(g.Guesses, guess)
}

func (g *Guesser) keepBestGuesses() {
	// A made-up word is worse than a wrong ending, so it must beat every real one.
	least := float32(leastUnlisted)
	for _, guess := range g.Guesses {
		if !guess.Unlisted {
			least = max(least, 2*guess.Chance)
		}
	}
	if len(g.Readings) > 0 {
		least = max(least, g.Readings[0].Chance)
	}
	kept := g.Guesses[:0]
	for _, guess := range g.Guesses {
		if guess.Chance < leastChance || guess.Unlisted && guess.Chance < least {
			continue
		}
		kept = append(kept, guess)
		for i := len(kept) - 1; i > 0 && kept[i].Chance > kept[i-1].Chance; i-- {
			kept[i], kept[i-1] = kept[i-1], kept[i]
		}
	}
	for len(kept) > maxGuesses || len(kept) > 0 && kept[len(kept)-1].Chance < leastOfTheBest*kept[0].Chance {
		kept = kept[:len(kept)-1]
	}
	g.Guesses = kept
}

func (g *Guesser) isListed(word []byte) bool {
	id, _ := g.grammar.Target.Lookup(word)
	return id > ngram.End
}

// isPlausible reports whether a word ends as target words do: "formalized", not "formalizeed".
func (g *Guesser) isPlausible(word []byte) bool {
	if len(word) <= TargetEnding {
		return false
	}
	node := int32(0)
	for _, letter := range word[len(word)-TargetEnding:] {
		if node = g.model.targetEndings.child(node, letter); node < 0 {
			return false
		}
	}
	return true
}

func appendCapitalised(dst, word []byte) []byte {
	first, size := utf8.DecodeRune(word)
	return append(utf8.AppendRune(dst, unicode.ToTitle(first)), word[size:]...)
}

func hasPrefix(b []byte, s string) bool { return len(b) >= len(s) && string(b[:len(s)]) == s }
func hasSuffix(b []byte, s string) bool { return len(b) >= len(s) && string(b[len(b)-len(s):]) == s }
