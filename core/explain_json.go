package core

import (
	"unicode/utf16"

	"github.com/treeling-mt/treeling/core/internal/json"
)

// AppendExplanation appends what Explain returns as the JSON of docs/explain.md.
// There spans count UTF-16 code units, as JavaScript does.
func (t *Translator) AppendExplanation(dst []byte, text string, alternatives int, o Options) ([]byte, error) {
	e, err := t.Explain(text, alternatives, o)
	if err != nil {
		return dst, err
	}
	x := explainer{json.Writer{Bytes: dst}, e, unitsBefore(e.Source), unitsBefore(e.Translation)}
	x.Open('{').Key("translation").String(e.Translation).Key("sentences").Open('[')
	for i := range e.Sentences {
		x.sentence(&e.Sentences[i])
	}
	x.Close(']').Key("weights")
	x.Open('{')
	for i, weight := range e.Weights { // those of 0 too: a feature with a value may have one
		x.Key(e.Features[i]).Number(weight)
	}
	return x.Close('}').Close('}').Bytes, nil
}

type explainer struct {
	json.Writer
	*Explanation
	source, target []int32 // by byte
}

func unitsBefore(s string) []int32 {
	units := make([]int32, len(s)+1)
	var count int32
	for i, r := range s {
		units[i] = count
		count += int32(utf16.RuneLen(r))
	}
	units[len(s)] = count
	return units
}

func (x *explainer) span(name string, s Span, units []int32) {
	x.Key(name)
	x.ends(s, units)
}

func (x *explainer) ends(s Span, units []int32) {
	x.Open('{').Key("start").Number(float64(units[s.Start])).Key("end").Number(float64(units[s.End])).Close('}')
}

func (x *explainer) link(l Link) {
	x.span("source", l.Source, x.source)
	x.span("target", l.Target, x.target)
}

func (x *explainer) features(values []float64) {
	x.Open('{')
	for i, value := range values {
		if value != 0 {
			x.Key(x.Features[i]).Number(value)
		}
	}
	x.Close('}')
}

func (x *explainer) sentence(s *Sentence) {
	x.Open('{')
	x.link(s.Link)
	x.Key("score").Number(s.Alternatives[0].Score).Key("alternatives").Open('[')
	for _, c := range s.Alternatives {
		x.Open('{').Key("text").String(c.Text).Key("score").Number(c.Score).Key("features")
		x.features(c.Features)
		x.Close('}')
	}
	x.Close(']').Key("alignment").Open('[')
	for _, l := range s.Alignment {
		x.Open('{')
		x.link(l)
		x.Close('}')
	}
	x.Close(']').Key("derivation")
	x.step(&s.Derivation)
	if s.SourceTree != nil {
		x.Key("trees").String(s.SourceTree.String() + " ||| " + s.TargetTree.String()).Key("sourceTree")
		x.node(s.SourceTree, x.source)
		x.Key("targetTree")
		x.node(s.TargetTree, x.target)
	}
	x.Close('}')
}

func (x *explainer) node(n *Node, units []int32) {
	x.Open('{').Key("label").String(n.Label)
	x.span("span", n.Span, units)
	x.mark(n.Discontiguous)
	x.Key("children").Open('[')
	for i := range n.Children {
		x.node(&n.Children[i], units)
	}
	x.Close(']').Close('}')
}

func (x *explainer) mark(discontiguous bool) {
	if discontiguous {
		x.Key("discontiguous").True()
	}
}

func (x *explainer) spans(name string, spans []Span, units []int32) {
	x.Key(name).Open('[')
	for _, span := range spans {
		x.ends(span, units)
	}
	x.Close(']')
}

func (x *explainer) step(s *Step) {
	x.Open('{').Key("rule").String(s.Rule).Key("kind").String(s.Kind).Key("score").Number(s.Score)
	x.span("source", s.Source, x.source)
	x.spans("target", s.Target, x.target)
	x.mark(s.Discontiguous())
	if s.Words != nil {
		x.spans("words", s.Words, x.source)
	}
	x.Key("children").Open('[')
	for i := range s.Children {
		x.step(&s.Children[i])
	}
	x.Close(']').Close('}')
}
