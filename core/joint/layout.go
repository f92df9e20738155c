// Package joint scores translations with a small neural joint model (after Devlin
// et al. 2014), which sees a target word's neighbours and the source around it.
//
// There is one network for each direction of reading. Its hidden layer is a
// rectified sum of embeddings, each multiplied, element by element, by a gate for
// its place. Outputs are trained to need no normalising. docs/best.md has the rest.
package joint

import "github.com/treeling-mt/treeling/internal/vector"

// What a network sees.
const (
	Reach   = 4 // source words on each side
	History = 3 // target words

	maxOffset = 3 // source positions that are further apart share a gate
	maxJump   = 6
	offsets   = 2*maxOffset + 1
	// Jumps is the number of distances that the model tells apart.
	Jumps = 2*maxJump + 1
)

// Directions are left to right, and right to left.
const Directions = 2

// A network has two hidden layers, side by side.
const (
	// Here looks at a word's own place in the source, and says how much likelier the
	// word is in this context than among all translations of its source word.
	Here = iota
	// Before looks at the place of the word before, and predicts the word and the jump to its place.
	Before
	Layers
)

// A Word is a target word with the source position that it is affiliated with.
// The sentence's boundaries are words too, at -1 and at the source's length.
type Word struct{ ID, At int32 }

// The source words that are in no vocabulary.
const (
	Boundary = -2
	Unknown  = -1
)

// A network's parameters are rows of one table. It starts with these, and goes on with the words'.
const (
	// BiasRow is followed by that of the next layer.
	BiasRow     = 0
	sourceGates = BiasRow + Layers
	targetGates = sourceGates + Layers*(2*Reach+1)
	// JumpRow is the output for the first of the Jumps.
	JumpRow = targetGates + Layers*History*offsets
	// LinkedRow is the output that says whether a source word is translated.
	LinkedRow = JumpRow + Jumps
	// FixedRows is the number of rows that belong to no word.
	FixedRows = LinkedRow + 1
)

// SourceGate is the row for the source word at an offset of up to Reach.
func SourceGate(layer, offset int) int { return sourceGates + layer*(2*Reach+1) + Reach + offset }

// TargetGate is the row for a word of the history, whose place is offset from the one that the layer looks at.
func TargetGate(layer, back int, offset int32) int {
	return targetGates + (layer*History+back)*offsets + maxOffset + int(max(-maxOffset, min(maxOffset, offset)))
}

// Jump numbers the distance between two words' places.
func Jump(from, to Word) int32 { return maxJump + max(-maxJump, min(maxJump, to.At-from.At)) }

// Activate rectifies a hidden layer. Its first unit is constant, so an output's first weight is its bias.
func Activate(hidden *vector.Vector) {
	hidden.KeepWherePositive(hidden)
	hidden[0] = 1
}

// A Layout says how many rows the words of each language share. A word's embedding
// is the sum of two: one for itself or its stem, and one for its ending.
type Layout struct{ Source, Target int }

// Input is where the rows of the history's words start. Those of the source start at FixedRows.
func (l Layout) Input() int { return FixedRows + l.Source }

// Output is where the rows of the words that a layer predicts start.
func (l Layout) Output(layer int) int { return l.Input() + (1+layer)*l.Target }

// Rows is the size of a network.
func (l Layout) Rows() int { return l.Output(Layers) }

// Affiliate gives each word whose At is Unlinked that of the next word that has one, or else the given one.
func Affiliate(words []Word, otherwise int32) {
	for i := len(words) - 1; i >= 0; i-- {
		if words[i].At == Unlinked {
			words[i].At = otherwise
		}
		otherwise = words[i].At
	}
}

// Unlinked is the place of a word that translates no source word.
const Unlinked = -2
