package core

import (
	"bytes"
	"strings"
	"unsafe"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/text"
)

// A word with no more rules than this was seldom seen, and may have been misaligned.
const fewRules = 2

// A shorter word that might be a name is too often near some ordinary word.
const shortestDoubtful = 7

// openGuesses returns nil for a model that cannot guess.
func openGuesses(model *decoder.Model) (*guess.Model, error) {
	data, ok := model.Extras[guess.BlobName]
	if !ok {
		return nil, nil
	}
	m, err := guess.Open(data)
	if err != nil {
		return nil, &decoder.BlobError{Name: guess.BlobName, Err: err}
	}
	return m, nil
}

// guesses holds what was guessed for the current sentence.
type guesses struct {
	model   *guess.Model
	guesser *guess.Guesser
	texts   []byte
	ends    []int   // in texts, by arc, up to the last that is a guess
	origins []int32 // by arc of a lattice of reorderings, the arc that ends knows it by
	// targetCapitals is set if the target language gives capitals to more than names.
	targetCapitals bool
}

func (t *Translator) newGuesses() guesses {
	return guesses{model: t.guesses, guesser: guess.New(t.guesses, t.model.Grammar), targetCapitals: text.CapitalisesNouns(t.model.To)}
}

func (g *guesses) reset() { g.texts, g.ends, g.origins = g.texts[:0], g.ends[:0], g.origins[:0] }

// textOf returns what an arc guesses, or nothing. It is valid until the next sentence.
func (g *guesses) textOf(arc int32) string {
	if arc >= 0 && int(arc) < len(g.origins) {
		arc = g.origins[arc]
	}
	if arc < 0 || int(arc) >= len(g.ends) {
		return ""
	}
	start := 0
	if arc > 0 {
		start = g.ends[arc-1]
	}
	return unsafe.String(unsafe.SliceData(g.texts), len(g.texts))[start:g.ends[arc]]
}

// addGuesses offers readings and translations of a word with few rules or none. It returns the word's
// arc, which now ends where they do, and whether they are all that the word has.
func (w *workspace) addGuesses(arc lattice.Arc, split bool) (whole lattice.Arc, guessed bool) {
	s, g, token := &w.tokenizer.Sentence, &w.guesses, int(arc.Token)
	rules := 0
	if g.model != nil && arc.Word != lattice.None {
		rules = g.guesser.Rules(arc.Word)
	}
	if g.model == nil || rules > fewRules || !s.MayGuess(token) {
		return arc, false
	}
	small := s.Tokens[token].Case == text.Lower
	doubtful := !small && !s.IsCommon(token)
	if doubtful && (rules > 0 || len(s.Key(token)) < shortestDoubtful || arc.Copy != ngram.Unknown) {
		return arc, false
	}
	g.guesser.Guess(s.Folded(token), small || g.targetCapitals)
	if doubtful {
		g.guesser.KeepSure()
	}
	readings := g.guesser.Readings
	if split {
		readings = nil
	}
	for _, r := range readings {
		arc.To += int32(r.Len - 1)
	}
	w.arcFeatures = w.arcFeatures[:0]
	if rules > 0 {
		w.note(guessKnown, 1)
	}
	if doubtful {
		w.note(guessCapital, 1)
	}
	common, inner := len(w.arcFeatures), arc.From+1
	for i := range readings {
		w.arcFeatures = w.arcFeatures[:common]
		w.addReading(arc, &readings[i], inner)
		inner += int32(readings[i].Len - 1)
	}
	for i := range g.guesser.Guesses {
		w.arcFeatures = w.arcFeatures[:common]
		w.addGuess(arc, &g.guesser.Guesses[i])
	}
	return arc, rules == 0 && len(readings)+len(g.guesser.Guesses) > 0
}

// addReading adds a path beside an arc, through the nodes from inner on.
func (w *workspace) addReading(arc lattice.Arc, r *guess.Reading, inner int32) {
	if r.Len == 1 {
		w.note(readVariant, 1)
		w.note(variantChance, guess.Log(r.Chance))
	} else {
		w.note(readCompound, 1)
		w.note(compoundChance, guess.Log(r.Chance))
	}
	part, features := arc, w.arcFeatures
	for i, word := range r.Words[:r.Len] {
		if part.Word, part.Copy, part.To = word, lattice.None, inner+int32(i); i == r.Len-1 {
			part.To = arc.To
		}
		w.lattice.Add(part, features...)
		part.From, features = part.To, nil
	}
}

// addGuess adds an arc whose rule writes the guess, so that the n-gram models judge it.
func (w *workspace) addGuess(arc lattice.Arc, guessed *guess.Guess) {
	w.note(copyGuess, 1)
	w.note(guessChance, guess.Log(guessed.Chance))
	if guessed.Cognate {
		w.note(guessCognate, 1)
	}
	if guessed.Compound {
		w.note(guessCompound, 1)
	}
	if guessed.Unlisted {
		w.note(guessUnlisted, 1)
	}
	w.phrase = w.phrase[:0]
	for rest, more := guessed.Text, true; more; {
		var word []byte
		word, rest, more = bytes.Cut(rest, []byte{' '})
		id, _ := w.model.Grammar.Target.Lookup(word)
		if id <= ngram.End {
			id = ngram.Unknown
		}
		w.phrase = append(w.phrase, id)
	}
	g := &w.guesses
	for len(g.ends) < len(w.lattice.Arcs) {
		g.ends = append(g.ends, len(g.texts))
	}
	g.texts = append(g.texts, guessed.Text...)
	g.ends, arc.Word = append(g.ends, len(g.texts)), lattice.None
	w.lattice.AddPhrase(arc, w.phrase, w.arcFeatures...)
}

// guessedWord spells a word that a guess writes, or returns nothing for any other.
func (w *workspace) guessedWord(word decoder.Word) string {
	rest := w.guesses.textOf(word.Arc)
	if rest == "" {
		return ""
	}
	arc := &w.lattice.Arcs[word.Arc]
	spelling, rest, _ := strings.Cut(rest, " ")
	for id, others := arc.Copy, w.lattice.Rest(arc); id != word.ID && len(others) > 0; id, others = others[0], others[1:] {
		spelling, rest, _ = strings.Cut(rest, " ")
	}
	return spelling
}
