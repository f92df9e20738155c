package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/text"
)

// A Glossary fixes the translations of some terms. Make one with glossary.New or glossary.Read.
type Glossary = glossary.Glossary

// A termUse is a glossary's term in the current sentence. Its arc's Token is ^ its index.
type termUse struct {
	entry      *glossary.Entry
	start, end int // tokens
}

// addTerm makes a term the only way across its tokens. Its rule writes the term's
// words, so the n-gram model sees them and other rules can take it into their gaps.
func (w *workspace) addTerm(use termUse) {
	w.phrase = w.phrase[:0]
	if use.entry.Target == "" {
		for token := use.start; token < use.end; token++ {
			w.phrase = append(w.phrase, w.arc(token, 0).Copy)
		}
	}
	for i, spelling := range use.entry.Spellings {
		word, _ := w.model.Grammar.Target.Lookup(spelling)
		if word <= ngram.End {
			_, word = w.model.Words(use.entry.Keys[i])
		}
		w.phrase = append(w.phrase, word)
	}
	from := w.lattice.Last()
	arc := lattice.Arc{From: from, To: from + 1, Word: lattice.None, Token: ^int32(len(w.terms)), Zone: w.zones.current()}
	w.lattice.AddPhrase(arc, w.phrase)
	w.terms = append(w.terms, use)
}

// outputsOf returns a translation's words as the Restorer takes them, a term as one.
func (w *workspace) outputsOf(t *decoder.Translation) []text.Output {
	w.outputs = w.outputs[:0]
	for i, word := range t.Words {
		if word.Arc == lattice.None || w.lattice.Arcs[word.Arc].Token >= 0 {
			w.outputs = append(w.outputs, w.outputOf(word))
		} else if !w.continuesTerm(t, i) {
			use := w.terms[^w.lattice.Arcs[word.Arc].Token]
			w.outputs = append(w.outputs, text.Output{Word: use.entry.Target, Source: use.start, SourceEnd: use.end, Term: true})
		}
	}
	return w.outputs
}

// continuesTerm reports whether word i is a later word of a term.
func (w *workspace) continuesTerm(t *decoder.Translation, i int) bool {
	arc := t.Words[i].Arc
	return i > 0 && arc != lattice.None && arc == t.Words[i-1].Arc && w.lattice.Arcs[arc].Token < 0
}
