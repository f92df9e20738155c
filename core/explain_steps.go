package core

import (
	"slices"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
)

// A retracer follows the derivation of a sentence that has just been written, and ties it to both texts.
type retracer struct {
	*workspace
	shapes  *grammar.Shapes // or nil
	start   int             // of the translation
	written [][]Node        // by word of the decoder's: its leaf, unless it was dropped or joined to another
	read    Span            // the latest source word, which several arcs may share
}

// retrace gives a sentence its derivation, and its trees if there are shapes.
func (w *workspace) retrace(s *Sentence, out []byte, best *decoder.Translation, shapes *grammar.Shapes) {
	r := retracer{workspace: w, shapes: shapes, start: s.Target.Start, written: make([][]Node, len(best.Words)+1)}
	var words []int // by output of the restorer
	for i := range best.Words {
		if !w.continuesTerm(best, i) {
			words = append(words, i)
		}
	}
	var added []Node
	for _, p := range w.restorer.Placements {
		leaf := []Node{{Label: string(out[p.Start:p.End]), Span: Span{p.Start, p.End}}}
		switch {
		case p.Start == p.End:
		case p.Output == text.NoOutput:
			added = leaf
		default:
			r.written[words[p.Output]] = leaf
		}
	}
	root := w.decoder.Derivation()
	source, target := r.step(&s.Derivation, &root)
	s.Derivation.Target[0] = s.Target
	if shapes != nil {
		s.SourceTree, s.TargetTree = rooted(source, s.Source), rooted(append(target[0], added...), s.Target)
	}
}

// step describes from in step, and returns the trees of its source and of each fragment of its target.
func (r *retracer) step(step *Step, from *decoder.Step) (source []Node, target [][]Node) {
	var in, out side
	if r.shapes != nil && from.Kind == chart.Listed {
		in.shape, out.shape = r.shapes.Source(from.Rule), r.shapes.Target(from.Rule)
	}
	hasTrees := !out.shape.Done()
	step.Score, step.Children = from.Score, make([]Step, len(from.Children))
	below := make([][][]Node, len(from.Children))
	for i, read := range from.Input {
		var span Span
		var leaf []Node
		if read < 0 {
			leaf, below[^read] = r.step(&step.Children[^read], &from.Children[^read])
			span = step.Children[^read].Source
		} else {
			span, leaf = r.word(step, read)
		}
		if in.add(leaf); i == 0 {
			step.Source = span
		}
		step.Source.cover(span)
	}
	for _, symbol := range from.Output {
		switch child, fragment := symbol.Child(); {
		case symbol.IsWord():
			out.add(r.written[symbol])
		case symbol == forest.Break:
			target, out.trees = append(target, out.trees), nil
		case fragment < len(below[child]):
			out.add(below[child][fragment])
		default:
			out.add(nil)
		}
	}
	r.name(step, from)
	target = append(target, out.trees)
	for _, fragment := range target {
		step.Target = append(step.Target, spanOf(fragment, r.start))
		for i := 0; hasTrees && len(target) > 1 && i < len(fragment); i++ {
			fragment[i].Discontiguous = true
		}
	}
	return in.trees, target
}

// word returns the span of an arc that step reads, and its leaf unless it has no letters of its own.
func (r *retracer) word(step *Step, arc int32) (span Span, leaf []Node) {
	if span = r.arcSpan(arc); r.reorder.reorderModel != nil && !slices.Contains(step.Words, span) {
		step.Words = append(step.Words, span)
	}
	if span.Start == span.End || span == r.read {
		return span, nil
	}
	r.read = span
	return span, []Node{{Label: r.tokenizer.Text[span.Start:span.End], Span: span}}
}

// name sets a step's Kind and Rule.
func (w *workspace) name(step *Step, from *decoder.Step) {
	switch from.Kind {
	case chart.Glue:
		step.Kind, step.Rule = "glue", "[S]"
	case chart.Swap:
		step.Kind, step.Rule = "swap", "[X] ||| [X,1] [X,2] ||| [X,2] [X,1]"
	case chart.PassThrough:
		arc, source := from.Input[0], w.tokenizer.Text[step.Source.Start:step.Source.End]
		target := source
		if step.Kind = "copy"; w.lattice.Arcs[arc].Token < 0 {
			step.Kind = "glossary"
			if term := w.terms[^w.lattice.Arcs[arc].Token].entry.Target; term != "" {
				target = term
			}
		} else if guessed := w.guesses.textOf(arc); guessed != "" {
			step.Kind, target = "guess", guessed
		}
		step.Rule = "[X] ||| " + source + " ||| " + target
	default:
		step.Kind, step.Rule = "rule", from.Text
	}
}
