package decoder

import (
	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
)

// A Translation is the output of one derivation.
type Translation struct {
	Score float64
	Words []Word
}

// A Word is one word of a Translation.
type Word struct {
	ID     int32 // in the target vocabulary
	Arc    int32 // the arc of the lattice that it translates, or lattice.None
	Copied bool  // whether it is that arc's own text, passed through
	// Step is the one in the derivation that wrote it, at this Position of its rule's output.
	Step, Position int32
}

// spell appends the words that a step of the derivation writes to one fragment of a stream.
func (d *Decoder) spell(words []Word, step int32, stream, fragment int) []Word {
	edge, rule := d.origin(d.derivation[step].Edge)
	firstSymbol, firstMatch := len(d.symbols), len(d.matches)
	d.symbols, d.matches = d.chart.Output(d.symbols, rule, stream), d.chart.Matches(d.matches, edge)
	matches := d.matches[firstMatch:]
	for position, symbol := range d.symbols[firstSymbol:] {
		switch {
		case symbol == forest.Break:
			fragment--
		case fragment != 0:
		case !symbol.IsWord():
			child, childFragment := symbol.Child()
			words = d.spell(words, d.derivation[step].Children+int32(child), stream, childFragment)
		default:
			if word, ok := d.word(rule, stream, position, symbol, matches); ok {
				word.Step, word.Position = step, int32(position)
				words = append(words, word)
			}
		}
	}
	d.symbols, d.matches = d.symbols[:firstSymbol], d.matches[:firstMatch]
	return words
}

// word returns what stands at a position of a rule's output, unless that is a boundary of the sentence.
func (d *Decoder) word(rule int32, stream, position int, symbol forest.Symbol, matches []int32) (word Word, ok bool) {
	kind, word := d.chart.Kind(rule), Word{ID: int32(symbol), Arc: lattice.None}
	if kind == chart.PassThrough {
		return Word{ID: int32(symbol), Arc: matches[0], Copied: true}, true
	}
	if kind == chart.Listed && stream == 0 {
		if link := d.model.Grammar.Link(rule, position); link >= 0 && link < len(matches) {
			word.Arc = max(matches[link], lattice.None)
		}
	}
	return word, kind == chart.Listed && !isBoundary(word.ID)
}
