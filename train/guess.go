package train

import (
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/train/analogy"
)

// fullGuessSize is the size of model from which the tables for unknown words grow no more.
const fullGuessSize = 4e6

// learnGuesses adds what the grammar teaches about the words that it lacks.
func (m *model) learnGuesses(o Options) {
	advance := o.Progress.Begin("learning word forms", 1)
	names := analogy.KeepNames(m.Grammar)
	table := analogy.Learn(m.Grammar, min(1, float64(o.MaxSize)/fullGuessSize))
	table.Names = names
	if m.Extras == nil {
		m.Extras = map[string][]byte{}
	}
	m.Extras[guess.Blob] = table.Pack()
	advance(1)
}
