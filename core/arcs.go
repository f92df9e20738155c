package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/text"
)

// The features of a lattice's arcs. Those of copies come on top of the decoder's
// PassThrough, which is all that copying an ordinary known word costs.
const (
	copyName      = iota // a known word with a capital that its place does not explain
	copyCommon           // a known word with a capital that its language explains
	copyCapital          // a known word with any other capital
	copyUnknown          // a word that no rule reads
	copyGuessable        // the same, though there is a reading or a guess for it
	readVariant          // an unknown word is read as a known variant of it
	variantChance        // log10 of the chance that this is right, as for the next two
	readCompound         // an unknown word is read as a compound of known ones
	compoundChance
	copyGuess // a translation is guessed, and written as a copy would be
	guessChance
	guessCognate  // its spelling suggests it
	guessCompound // it joins the translations of parts
	guessUnlisted // the target vocabulary lacks it
	guessKnown    // a variant, compound or guess for a word that has a rule
	guessCapital  // the same for a word that might be a name
	arcFeatureCount
)

var arcFeatureStarts = [arcFeatureCount]featureStart{
	copyName:       {"CopyName", 1},
	copyCommon:     {"CopyCommon", -1},
	copyCapital:    {"CopyCapital", 0.3},
	copyUnknown:    {"CopyUnknown", 0},
	copyGuessable:  {"CopyGuessable", -1},
	readVariant:    {"Variant", -0.2},
	variantChance:  {"VariantChance", 1},
	readCompound:   {"Compound", 0.6},
	compoundChance: {"CompoundChance", 1},
	copyGuess:      {"CopyGuess", 2.4},
	guessChance:    {"GuessChance", 1},
	guessCognate:   {"GuessCognate", 0.3},
	guessCompound:  {"GuessCompound", 0},
	guessUnlisted:  {"GuessUnlisted", -0.3},
	guessKnown:     {"GuessKnown", -1.3},
	guessCapital:   {"GuessCapital", -0.3},
}

// PassThroughWeights returns the features that a Translator puts on its lattices, with weights to start tuning from.
func PassThroughWeights() map[string]float64 { return weightsOf(arcFeatureStarts[:]) }

// arcFeatures holds each feature as an arc takes it: nothing, if the model has no weight for it.
type arcFeatures [arcFeatureCount][]lattice.Feature

func findArcFeatures(model *decoder.Model) (features arcFeatures) {
	for i, feature := range arcFeatureStarts {
		if id, ok := model.Feature(feature.name); ok {
			features[i] = []lattice.Feature{{ID: id, Value: 1}}
		}
	}
	return features
}

// buildLattice makes the lattice of the tokenizer's sentence.
func (w *workspace) buildLattice() *lattice.Lattice {
	tokens := len(w.tokenizer.Tokens)
	w.buildPlainLattice()
	w.addReorderings(tokens)
	return &w.lattice
}

// buildPlainLattice makes the lattice that reads the sentence in order.
func (w *workspace) buildPlainLattice() {
	w.lattice.Reset()
	w.zones.reset()
	w.guesses.reset()
	w.terms, w.reorder.units = w.terms[:0], w.reorder.units[:0]
	s := &w.tokenizer.Sentence
	tokens := len(s.Tokens)
	for i := 0; i < tokens; i++ {
		w.startUnit(i)
		if entry, end := w.glossary.Match(s, i, tokens); entry != nil {
			w.addTerm(termUse{entry, i, end})
			i = end - 1
			continue
		}
		w.zones.pass(s.Tokens[i].Kind)
		w.addToken(i)
	}
	w.readSentence(tokens)
	if w.options.Beam == byLength {
		w.decoder.SetBeam(defaultBeam(tokens))
	}
}

// addToken adds every way across a token.
func (w *workspace) addToken(token int) {
	s := &w.tokenizer.Sentence
	arc := w.arc(token, w.lattice.Last())
	guessed := false
	switch {
	case s.Tokens[token].Kept:
		if w.guesses.model == nil || !w.guesses.model.KeepsName(s.Key(token)) {
			arc.Word = lattice.None
		}
	case arc.Word == lattice.None && w.addParts(token):
		arc.To = w.lattice.Last()
		w.addGuesses(arc, true)
		guessed = s.MayGuess(token) && (s.Tokens[token].Case == text.Lower || s.IsCommon(token))
	default:
		arc, guessed = w.addGuesses(arc, false)
	}
	w.addArc(arc, guessed)
}

// addParts offers the parts of a hyphenated word, if the model knows any of them.
func (w *workspace) addParts(token int) (known bool) {
	s := &w.tokenizer.Sentence
	first := len(s.Tokens)
	for i := range s.AddParts(token) {
		known = known || w.arc(first+i, 0).Word != lattice.None
	}
	for i, end := first, len(s.Tokens); known && i < end; i++ {
		arc, guessed := w.addGuesses(w.arc(i, w.lattice.Last()), false)
		w.addArc(arc, guessed)
	}
	return known
}

func (w *workspace) arc(token int, from int32) lattice.Arc {
	s := &w.tokenizer.Sentence
	arc := lattice.Arc{From: from, To: from + 1, Token: int32(token), Zone: w.zones.current()}
	arc.Word, arc.Copy = w.model.Words(s.Key(token))
	if s.Tokens[token].Case != text.Lower {
		if arc.Word == lattice.None {
			arc.Word, arc.Copy = w.model.Words(s.Folded(token))
		}
		w.spelling = append(w.spelling[:0], s.Spelling(token)...)
		if id, _ := w.model.Grammar.Target.Lookup(w.spelling); id > ngram.End {
			arc.Copy = id
		} else if s.IsName(token) {
			arc.Copy = ngram.Unknown // "Pan" is not the English "pan"
		}
	}
	return arc
}

// addArc adds a token. A copy that has a feature of its own needs an arc of its own.
func (w *workspace) addArc(arc lattice.Arc, guessed bool) {
	s, token := &w.tokenizer.Sentence, int(arc.Token)
	feature := copyCapital
	switch {
	case guessed:
		feature = copyGuessable
	case arc.Word == lattice.None:
		feature = copyUnknown
	case s.IsCommon(token):
		feature = copyCommon
	case s.IsName(token):
		feature = copyName
	case s.Tokens[token].Case == text.Lower || s.Case == text.Upper:
		w.lattice.Add(arc)
		return
	}
	read, copied := arc, arc
	read.Copy, copied.Word = lattice.None, lattice.None
	if read.Word != lattice.None {
		w.lattice.Add(read)
	}
	w.arcFeatures = append(w.arcFeatures[:0], w.features[feature]...)
	if feature == copyCapital && w.opensPlainly(token, copied.Copy) {
		id, _ := w.model.Feature("PassThrough")
		w.arcFeatures = append(w.arcFeatures, lattice.Feature{ID: id, Value: openerCopies})
	}
	w.lattice.Add(copied, w.arcFeatures...)
}

// openerCopies is the share of an ordinary word's cost that copying a plain first word bears. Tuning
// makes that copy nearly free, because BLEU hardly minds an untranslated word; readers do.
const openerCopies = 0.3

// opensPlainly reports a first word that nothing marks as a name: no capital follows it, and the target language does not have it so.
func (w *workspace) opensPlainly(token int, copied int32) bool {
	s := &w.tokenizer.Sentence
	next := token + 1
	return s.Tokens[token].Initial && (next == len(s.Tokens) || !s.IsName(next)) && w.model.Grammar.Target.Word(copied) != s.Spelling(token)
}
