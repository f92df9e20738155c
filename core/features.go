package core

import (
	"slices"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
)

// The features of a lattice's arcs. copies.go says what those of copies cost.
const (
	passThrough   = iota // the decoder's own: any copy
	copyName             // a known word with a capital that its place does not explain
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
	passThrough:    {"PassThrough", 0},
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

// arcFeatures holds the model's number for each of them, or None if it has no weight for it.
type arcFeatures [arcFeatureCount]int32

func findArcFeatures(model *decoder.Model) (features arcFeatures) {
	findFeatures(features[:], arcFeatureStarts[:], model)
	return features
}

// note adds a feature to the next arc.
func (w *workspace) note(feature int, value float32) {
	w.arcFeatures = appendFeature(w.arcFeatures, w.features[feature], value)
}

// A featureStart is a feature's name, and the weight that tuning starts from.
type featureStart struct {
	name   string
	weight float64
}

func weightsOf(features []featureStart) map[string]float64 {
	weights := map[string]float64{}
	for _, feature := range features {
		weights[feature.name] = feature.weight
	}
	return weights
}

// findFeatures sets ids to the model's numbers for some features, or to None, and reports whether it has them all.
func findFeatures(ids []int32, features []featureStart, model *decoder.Model) (all bool) {
	for i, feature := range features {
		var ok bool
		if ids[i], ok = model.Feature(feature.name); !ok {
			ids[i] = lattice.None
		}
	}
	return !slices.Contains(ids, lattice.None)
}

func appendFeature(features []lattice.Feature, id int32, value float32) []lattice.Feature {
	if id == lattice.None {
		return features
	}
	return append(features, lattice.Feature{ID: id, Value: value})
}
