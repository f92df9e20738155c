package core

import (
	"strings"

	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/text"
)

// BLEU barely minds a word that is left untranslated, but readers do. So these costs are fixed, and not tuned.
const (
	// copyCost is that of copying an ordinary word that has a rule. A copy with a feature
	// of its own, whose name starts with markedCopy, gets it back and pays that one's weight.
	copyCost   = 8
	markedCopy = "Copy"
	// markedCopyCost is about what such a copy costs when tuning starts.
	markedCopyCost = 2.5
	// openerShare is the share of copyCost that a plain first word bears still: tuning makes its copy nearly free.
	openerShare = 0.3
	// cutShare is that of a cut against an Oracle. It outweighs every other feature, yet
	// where the model lacks the reference's tuple, other tuples are still better than none.
	cutShare = 0.4
)

// PassThroughWeights returns the features of copies and guesses, with weights to start tuning from.
func PassThroughWeights() map[string]float64 {
	weights := weightsOf(arcFeatureStarts[:])
	for name := range weights {
		if strings.HasPrefix(name, markedCopy) {
			weights[name] += copyCost - markedCopyCost
		} else {
			fixed, _ := FixedWeight(name)
			weights[name] += fixed
		}
	}
	return weights
}

// FixedWeight returns the part of a feature's weight that a tuner must leave alone, and whether that is all of it.
func FixedWeight(feature string) (weight float64, whole bool) {
	switch {
	case feature == arcFeatureStarts[passThrough].name:
		return -copyCost, true
	case strings.HasPrefix(feature, markedCopy):
		return copyCost, false
	}
	return 0, false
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
	w.arcFeatures = w.arcFeatures[:0]
	w.note(feature, 1)
	if feature == copyCapital && w.opensPlainly(token, copied.Copy) {
		w.note(passThrough, openerShare)
	}
	w.lattice.Add(copied, w.arcFeatures...)
}

// opensPlainly reports a first word that nothing marks as a name: no capital follows it, and the target language does not have it so.
func (w *workspace) opensPlainly(token int, copied int32) bool {
	s := &w.tokenizer.Sentence
	next := token + 1
	return s.Tokens[token].Initial && (next == len(s.Tokens) || !s.IsName(next)) && w.model.Grammar.Target.Word(copied) != s.Spelling(token)
}
