package irtg

import (
	"io"
	"math"

	"golang.org/x/text/unicode/norm"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
)

// A BackOffModel gives a string its probability between <s> and </s>, as an ARPA file defines it.
// Its margins are those of package ngram: they keep only the words that can still matter.
type BackOffModel struct {
	model *ngram.Model
	words []string
	ids   map[string]int32 // also by the composed spelling; a missing word reads as ngram.Unknown, which is 0
}

// ReadARPA reads a model in the ARPA format.
func ReadARPA(r io.Reader) (*BackOffModel, error) {
	table, err := arpa.Read(r)
	if err != nil {
		return nil, err
	}
	return NewBackOffModel(table)
}

// NewBackOffModel returns the model that a table lists.
func NewBackOffModel(table *ngram.Table) (*BackOffModel, error) {
	packed, err := ngram.Pack(table, nil, 0)
	if err != nil {
		return nil, err
	}
	m := &BackOffModel{words: table.Words, ids: make(map[string]int32, len(table.Words))}
	for id, word := range table.Words {
		m.ids[word] = int32(id)
	}
	for id, word := range table.Words {
		if composed := norm.NFC.String(word); composed != word && m.ids[composed] == ngram.Unknown {
			m.ids[composed] = int32(id)
		}
	}
	if m.model, err = ngram.Open(packed); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *BackOffModel) automaton() Automaton[Operation] { return newNGramRTG[ngram.Margins](m) }

func (m *BackOffModel) word(word string) (ngram.Margins, float64, bool) {
	id, listed := m.ids[word]
	if !listed {
		id = m.ids[norm.NFC.String(word)]
	}
	margins, score := m.model.Word(id)
	return margins, exp10(score), !math.IsInf(score, -1)
}

func (m *BackOffModel) join(a, b ngram.Margins) (ngram.Margins, float64, bool) {
	joined, gain := m.model.Join(a, b)
	return joined, exp10(gain), !math.IsInf(gain, -1)
}

func (m *BackOffModel) whole(margins ngram.Margins) float64 {
	begin, _ := m.model.Word(ngram.Begin)
	margins, opening := m.model.Join(begin, margins)
	_, closing := m.model.Append(margins, ngram.End)
	return exp10(opening + closing)
}

func (m *BackOffModel) spell(margins ngram.Margins) (words []string) {
	left, right, goesOn := m.model.Spell(margins)
	for _, id := range left {
		words = append(words, m.words[id])
	}
	if goesOn {
		words = append(words, elision)
		for _, id := range right {
			words = append(words, m.words[id])
		}
	}
	return words
}

func exp10(x float64) float64 { return math.Exp(x * math.Ln10) }
