package core

import (
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/text"
)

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
