package why

import (
	"slices"
	"unicode"

	"github.com/treeling-mt/treeling/core"
)

// words are those of one side of a sentence, as its text spells them.
type words struct {
	spans []core.Span
	texts []string
}

// cutWords cuts both sides at blanks, and wherever a link, a step or a leaf begins or ends.
func cutWords(e *core.Explanation, s *core.Sentence) (source, target words) {
	var in, out []core.Span
	for _, link := range s.Alignment {
		in, out = append(in, link.Source), append(out, link.Target)
	}
	eachStep(&s.Derivation, func(step *core.Step) {
		in, out = append(append(in, step.Source), step.Words...), append(out, step.Target...)
	})
	if s.SourceTree != nil {
		in, out = appendSpans(in, s.SourceTree), appendSpans(out, s.TargetTree)
	}
	return cut(e.Source, s.Source, in), cut(e.Translation, s.Target, out)
}

func eachStep(step *core.Step, visit func(*core.Step)) {
	visit(step)
	for i := range step.Children {
		eachStep(&step.Children[i], visit)
	}
}

func appendSpans(spans []core.Span, n *core.Node) []core.Span {
	for i := range n.Children {
		spans = appendSpans(spans, &n.Children[i])
	}
	return append(spans, n.Span)
}

func cut(text string, sentence core.Span, parts []core.Span) words {
	cuts := map[int]bool{}
	for _, part := range parts {
		cuts[part.Start], cuts[part.End] = true, true
	}
	w, start := words{texts: []string{}}, -1
	for i, r := range text[sentence.Start:sentence.End] + " " {
		at, blank := sentence.Start+i, unicode.IsSpace(r)
		if start >= 0 && (blank || cuts[at]) {
			w.spans, w.texts, start = append(w.spans, core.Span{Start: start, End: at}), append(w.texts, text[start:at]), -1
		}
		if start < 0 && !blank {
			start = at
		}
	}
	return w
}

func holds(outer, inner core.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

// within returns the places of the words that lie in any of the spans.
func (w words) within(spans ...core.Span) (places []int) {
	for i, word := range w.spans {
		if slices.ContainsFunc(spans, func(span core.Span) bool { return holds(span, word) }) {
			places = append(places, i)
		}
	}
	return places
}

// own returns the places of the words that lie in some spans, but in none of those below.
func (w words) own(spans, below []core.Span) []int {
	taken := w.within(below...)
	return slices.DeleteFunc(w.within(spans...), func(place int) bool { return slices.Contains(taken, place) })
}
