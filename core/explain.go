package core

import (
	"errors"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/text"
)

// An Explanation is a translation with the reasons for it.
type Explanation struct {
	Source, Translation string
	Sentences           []Sentence // those that were translated
	// Features and Weights are the model's. A candidate's score is the sum of its values times the weights.
	Features []string
	Weights  []float64
}

// A Span is a range of bytes in an Explanation's Source or Translation.
type Span struct{ Start, End int }

func (s *Span) cover(other Span) { s.Start, s.End = min(s.Start, other.Start), max(s.End, other.End) }

// A Link joins some source text and its translation.
type Link struct{ Source, Target Span }

// A Sentence is the part of an Explanation that one search found.
type Sentence struct {
	Link
	Alternatives []Candidate // with different texts; the first is the translation
	Alignment    []Link      // one for each word of the translation that has a source
	Derivation   Step
	// SourceTree and TargetTree are what the rules' trees add up to. They are nil without OpenTrees.
	SourceTree, TargetTree *Node
}

// A Step is the use of one rule. The scores of a derivation's steps add up to its own.
type Step struct {
	Kind   string // "glue", "rule", "swap", "copy", "guess", "glossary" or "memory"
	Rule   string // in cdec's notation
	Score  float64
	Source Span // from the first of its words in the text to the last
	// Target has a span for each fragment that it writes, gaps included: an empty one if no word of it is in the text.
	Target []Span
	// Words are those that it reads, in that order, if the model reorders its source. Others may lie between them.
	Words    []Span
	Children []Step // in the order in which they are read
}

// Discontiguous reports whether the rule writes several fragments, which other words may part.
func (s *Step) Discontiguous() bool { return len(s.Target) > 1 }

// DefaultAlternatives is how many the command and the bridge ask for.
const DefaultAlternatives = 5

// The limits of Explain, whose answer is some hundred times the size of its text.
const (
	MaxAlternatives = 100
	MaxExplained    = 256 << 10
)

// Many derivations spell the same words, so this many are looked at for each alternative, and more if need be.
const derivationsEach, mostDerivations = 40, 40 * MaxAlternatives

// Explain translates plain text as Translate does, and gives for each sentence at most so many alternatives.
func (t *Translator) Explain(source string, alternatives int, o Options) (*Explanation, error) {
	switch {
	case !t.hasLanguages():
		return nil, ErrNoLanguages
	case o.Format != "" && o.Format != Text:
		return nil, errors.New("only plain text can be explained")
	case alternatives < 1 || alternatives > MaxAlternatives:
		return nil, errors.New("the number of alternatives must be from 1 to " + strconv.Itoa(MaxAlternatives))
	case len(source) > MaxExplained:
		return nil, errors.New("at most " + strconv.Itoa(MaxExplained>>10) + " KiB of text can be explained at once")
	}
	if err := t.checkSearch(o); err != nil {
		return nil, err
	}
	w := t.acquire(o)
	defer t.release(w)
	e := &Explanation{Source: source}
	e.Features, e.Weights = w.decoder.Weights()
	var out []byte
	done := 0
	err := w.eachSentence(source, nil, func(start, end int, best *decoder.Translation) {
		out = append(out, w.gap(source, done, start)...)
		s, first := Sentence{}, len(out)
		out, done = w.appendSentence(out, best), end
		if best == nil {
			s = w.recalled.explain(source, first)
		} else {
			s.Link = Link{Span{start, end}, Span{first, len(out)}}
			s.Alignment = w.alignment()
			w.retrace(&s, out, best, t.shapes.Load())
			s.Alternatives = w.addAlternatives([]Candidate{{string(out[first:]), best.Score, w.decoder.Features(nil)}}, alternatives)
		}
		e.Sentences = append(e.Sentences, s)
	})
	if err != nil {
		return nil, err
	}
	e.Translation = string(append(out, source[done:]...))
	return e, nil
}

// alignment links the words of the sentence that has just been written.
func (w *workspace) alignment() (links []Link) {
	for _, p := range w.restorer.Placements {
		if p.Source != text.NoSource && p.Start < p.End {
			if source := w.tokenSpan(p.Source, max(p.SourceEnd, p.Source+1)); source.Start < source.End {
				links = append(links, Link{source, Span{p.Start, p.End}})
			}
		}
	}
	return links
}

func (w *workspace) addAlternatives(found []Candidate, wanted int) []Candidate {
	var buffer []byte
	for k := wanted * derivationsEach; len(found) < wanted && k <= mostDerivations; k *= 8 {
		w.decoder.Decode(&w.lattice, k)
		for t, ok := w.decoder.Next(); ok && len(found) < wanted; t, ok = w.decoder.Next() {
			buffer = w.appendSentence(buffer[:0], t)
			// The search for many may be wider than that for one, but the first stays what Translate gives.
			if t.Score <= found[0].Score && !slices.ContainsFunc(found, func(c Candidate) bool { return c.Text == string(buffer) }) {
				found = append(found, Candidate{string(buffer), t.Score, w.decoder.Features(nil)})
			}
		}
	}
	// Rescoring lists derivations only roughly in order.
	for i := range found {
		for j := i; j > 0 && found[j].Score > found[j-1].Score; j-- {
			found[j], found[j-1] = found[j-1], found[j]
		}
	}
	return found
}

func (w *workspace) arcSpan(arc int32) Span {
	token := int(w.lattice.Arcs[arc].Token)
	if token < 0 {
		return w.tokenSpan(w.terms[^token].start, w.terms[^token].end)
	}
	return w.tokenSpan(token, token+1)
}

func (w *workspace) tokenSpan(start, end int) Span {
	return Span{w.tokenizer.Tokens[start].Start, w.tokenizer.Tokens[end-1].End}
}
