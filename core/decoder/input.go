package decoder

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/core/ngram"
)

// sourceWordPenalty is WordPenalty for the words that are read, which differ between the paths of a lattice.
const sourceWordPenalty = "SourceWordPenalty"

// An input is the line that is being decoded, read by the Conventions of its model.
type input struct {
	model *Model
	plf.Line
	words   plf.Input
	lattice lattice.Lattice // an arc's Token is an index into words.Arcs, or lattice.None for <s> and </s>

	ids      map[string]int32 // of the model's features
	features []lattice.Feature
	word     []byte
}

// read takes a line apart, and makes the lattice of its source.
func (in *input) read(text string, id int) (err error) {
	c := &in.model.Conventions
	if in.Line, err = plf.Split(text, id); err != nil {
		return err
	}
	in.words.Probabilities = c.ArcProbabilities
	if err := in.words.Read(in.Source); err != nil {
		return err
	}
	if c.MaxWords > 0 && len(in.words.Arcs) > c.MaxWords && !plf.Is(in.Source) {
		in.words.Arcs, in.words.Last = in.words.Arcs[:c.MaxWords], int32(c.MaxWords)
	}
	in.lattice.Reset()
	first := int32(0)
	if c.Framed {
		in.addBoundary(0, ngram.Begin)
		first = 1
	}
	for i, arc := range in.words.Arcs {
		in.word = append(in.word[:0], arc.Word...)
		word, copied := in.model.Words(in.word)
		if c.Framed && slices.Contains(ngram.Reserved[ngram.Begin:], arc.Word) {
			word = lattice.None // only the frame's own may start or end the glue
		}
		if c.CopySuffix != "" {
			_, copied = in.model.Words(append(in.word, c.CopySuffix...))
		}
		in.lattice.Add(lattice.Arc{From: first + arc.From, To: first + arc.To, Word: word, Copy: copied, Token: int32(i)}, in.arcFeatures(arc.Values)...)
	}
	if c.Framed {
		in.addBoundary(first+in.words.Last, ngram.End)
	}
	return nil
}

func (in *input) addBoundary(from, boundary int32) {
	word, _ := in.model.Words([]byte(ngram.Reserved[boundary]))
	in.lattice.Add(lattice.Arc{From: from, To: from + 1, Word: word, Copy: lattice.None, Token: lattice.None})
}

// arcFeatures numbers an arc's features. Those that the model lacks weigh 0, and are dropped.
func (in *input) arcFeatures(values []plf.Value) []lattice.Feature {
	if in.ids == nil {
		in.ids = map[string]int32{}
		for id, name := range in.model.Features {
			in.ids[name] = int32(id)
		}
	}
	in.features = in.features[:0]
	add := func(name string, value float64) {
		if id, ok := in.ids[name]; ok {
			in.features = append(in.features, lattice.Feature{ID: id, Value: float32(value)})
		}
	}
	add(sourceWordPenalty, perWord)
	for _, v := range values {
		if sum := in.model.Conventions.ArcFeature; sum != "" && strings.HasPrefix(v.Name, plf.DensePrefix) {
			v.Name = sum
		}
		add(v.Name, v.Value)
	}
	return in.features
}

// appendWord spells a word of a translation of the input.
func (in *input) appendWord(dst []byte, w Word) []byte {
	if !w.Copied {
		return append(dst, in.model.Grammar.Target.Word(w.ID)...)
	}
	return append(append(dst, in.words.Arcs[in.lattice.Arcs[w.Arc].Token].Word...), in.model.Conventions.CopySuffix...)
}
