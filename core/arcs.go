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
	copyName    = iota // a known word with a capital that its place does not explain
	copyCapital        // a known word with any other capital
	copyUnknown        // a word that no rule reads
	splitWord          // an unknown word is read in parts
	readVariant        // an unknown word is read as a known variant of it
	arcFeatureCount
)

var arcFeatureStarts = [arcFeatureCount]struct {
	name   string
	weight float64
}{
	copyName:    {"CopyName", 1},
	copyCapital: {"CopyCapital", 0.3},
	copyUnknown: {"CopyUnknown", 0},
	splitWord:   {"SplitWord", 0},
	readVariant: {"Variant", 0},
}

// PassThroughWeights returns the features that a Translator puts on its lattices, with weights to start tuning from.
func PassThroughWeights() map[string]float64 {
	weights := map[string]float64{}
	for _, feature := range arcFeatureStarts {
		weights[feature.name] = feature.weight
	}
	return weights
}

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
	w.lattice.Reset()
	w.zones.reset()
	w.terms = w.terms[:0]
	s := &w.tokenizer.Sentence
	tokens := len(s.Tokens)
	for i := 0; i < tokens; i++ {
		if entry, end := w.glossary.Match(s, i, tokens); entry != nil {
			w.addTerm(termUse{entry, i, end})
			i = end - 1
			continue
		}
		w.zones.pass(s.Tokens[i].Kind)
		from := w.lattice.Last()
		arc := w.arc(i, from)
		if s.Tokens[i].Kept {
			arc.Word = lattice.None
		} else if arc.Word == lattice.None {
			w.addParts(i, from)
			arc.To = max(arc.To, w.lattice.Last())
			w.addVariant(arc)
		}
		w.addArc(arc)
	}
	w.readSentence(tokens)
	return &w.lattice
}

// addParts offers the parts of a hyphenated word, if the model knows any of them.
func (w *workspace) addParts(token int, from int32) {
	s := &w.tokenizer.Sentence
	first := len(s.Tokens)
	known := false
	for i := range s.AddParts(token) {
		known = known || w.arc(first+i, from).Word != lattice.None
	}
	for i := first; known && i < len(s.Tokens); i++ {
		arc := w.arc(i, from+int32(i-first))
		if i == first {
			w.lattice.Add(arc, w.features[splitWord]...)
		} else {
			w.addArc(arc)
		}
	}
}

// addVariant offers a known spelling or form of an unknown word, if there is one.
func (w *workspace) addVariant(arc lattice.Arc) {
	arc.Copy = lattice.None
	w.tokenizer.Variants(int(arc.Token), func(key []byte) (known bool) {
		if arc.Word, known = w.model.Grammar.Source.Lookup(key); known {
			w.lattice.Add(arc, w.features[readVariant]...)
		}
		return known
	})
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
func (w *workspace) addArc(arc lattice.Arc) {
	s, token := &w.tokenizer.Sentence, int(arc.Token)
	feature := copyCapital
	switch {
	case arc.Word == lattice.None:
		w.lattice.Add(arc, w.features[copyUnknown]...)
		return
	case s.IsName(token):
		feature = copyName
	case s.Tokens[token].Case == text.Lower || s.Case == text.Upper:
		w.lattice.Add(arc)
		return
	}
	read, copied := arc, arc
	read.Copy, copied.Word = lattice.None, lattice.None
	w.lattice.Add(read)
	w.lattice.Add(copied, w.features[feature]...)
}
