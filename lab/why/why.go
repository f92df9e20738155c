// Package why turns a translation's explanation into what the lab shows: linked trees, links between words,
// the features of the k best, and the lattice of reorderings.
package why

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/models/folder"
)

// Beyond these, drawings are slow to lay out and too wide to read.
const (
	maxCharacters = 2000
	maxWords      = 80 // in a sentence
)

// A Request asks about a text, with at most so many translations of each sentence.
type Request struct {
	Text         string `json:"text"`
	Alternatives int    `json:"alternatives"`
}

// An Answer explains each sentence of a text.
type Answer struct {
	Translation string     `json:"translation"`
	Features    []string   `json:"features"`
	Weights     []float64  `json:"weights"`
	Sentences   []Sentence `json:"sentences"`
}

// A Sentence has its drawings in DOT. Those that the model cannot give are empty.
type Sentence struct {
	Text         string        `json:"text"`
	Source       []string      `json:"source"`
	Target       []string      `json:"target"`
	Alignment    [][2]int      `json:"alignment"` // places in Source and Target
	Rules        []Rule        `json:"rules"`
	Alternatives []Alternative `json:"alternatives"`
	Derivation   string        `json:"derivation"`
	Syntax       string        `json:"syntax"`
	Lattice      string        `json:"lattice"`
	Order        []string      `json:"order"` // the words along the lattice's chosen path
}

// An Alternative is one of the k best, with a value for each of the Answer's Features.
type Alternative struct {
	Text   string    `json:"text"`
	Score  float64   `json:"score"`
	Values []float64 `json:"values"`
}

// Explain translates a text with the model that has these blobs.
func Explain(blobs map[string][]byte, r Request) (*Answer, error) {
	if length := utf8.RuneCountInString(r.Text); length > maxCharacters {
		return nil, fmt.Errorf("the text has %d characters, and at most %d are drawn: for more, run `treeling translate --json`", length, maxCharacters)
	}
	translator, err := open(blobs)
	if err != nil {
		return nil, err
	}
	text := strings.Map(printable, r.Text)
	e, err := translator.Explain(text, r.Alternatives, core.Options{})
	if err != nil {
		return nil, err
	}
	if len(e.Sentences) == 0 {
		return nil, errors.New("there are no words to translate")
	}
	lattices, _ := translator.Reorderings(text, core.Options{}) // Only some kinds of model have any.
	answer := &Answer{Translation: e.Translation, Features: e.Features, Weights: e.Weights}
	for i := range e.Sentences {
		s, err := describe(e, &e.Sentences[i])
		if err != nil {
			return nil, err
		}
		if i < len(lattices) {
			s.Lattice, s.Order = drawLattice(lattices[i], e, &e.Sentences[i].Derivation)
		}
		answer.Sentences = append(answer.Sentences, s)
	}
	return answer, nil
}

// printable blanks the characters that SVG cannot hold.
func printable(r rune) rune {
	if r != '\n' && unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
		return ' '
	}
	return r
}

func open(blobs map[string][]byte) (*core.Translator, error) {
	translator, err := core.Open(folder.InMemory(blobs))
	if trees, ok := blobs[core.TreesBlob]; ok && err == nil {
		err = translator.OpenTrees(trees)
	}
	return translator, err
}

func describe(e *core.Explanation, s *core.Sentence) (Sentence, error) {
	source, target := cutWords(e, s)
	if len(source.spans) > maxWords {
		return Sentence{}, fmt.Errorf("a sentence has %d words, and at most %d are drawn: for more, run `treeling translate --json`", len(source.spans), maxWords)
	}
	out := Sentence{Text: e.Source[s.Source.Start:s.Source.End], Source: source.texts, Target: target.texts, Alignment: [][2]int{}}
	for _, link := range s.Alignment {
		for _, from := range source.within(link.Source) {
			for _, to := range target.within(link.Target) {
				out.Alignment = append(out.Alignment, [2]int{from, to})
			}
		}
	}
	for _, c := range s.Alternatives {
		values := make([]float64, len(e.Features)) // A remembered translation has none.
		copy(values, c.Features)
		out.Alternatives = append(out.Alternatives, Alternative{c.Text, c.Score, values})
	}
	draw := func(above, below *dot.Phrase) string {
		return dot.Linked(dot.Side{Words: source.texts, Root: above}, dot.Side{Words: target.texts, Root: below}, out.Alignment)
	}
	d := derivation{source: source, target: target, sourceLinks: map[core.Span]int{}, targetLinks: map[core.Span]int{}}
	above, below := d.step(&s.Derivation)
	out.Derivation, out.Rules = draw(above, below[0]), d.rules
	if s.SourceTree != nil {
		out.Syntax = draw(syntax(s.SourceTree, source, d.sourceLinks), syntax(s.TargetTree, target, d.targetLinks))
	}
	return out, nil
}
