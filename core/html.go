package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/markup"
	"github.com/treeling-mt/treeling/core/text"
)

func (w *workspace) appendHTML(dst []byte, source string) ([]byte, error) {
	if w.rewriter == nil {
		w.rewriter = markup.NewRewriter(w.translateLinked)
	}
	return w.rewriter.Append(dst, source)
}

// translateLinked translates plain text, and says what each sentence and word came from.
func (w *workspace) translateLinked(source string, t *markup.Translation) error {
	done := 0
	return w.eachSentence(source, nil, func(start, end int, best *decoder.Translation) {
		// What lies between sentences is copied from the page, so a new space counts as part of the second.
		lead := len(t.Text)
		if w.partsSentences(done, start) {
			t.Text = append(t.Text, ' ')
		}
		first := len(t.Text)
		t.Text, done = w.appendSentence(t.Text, best), end
		t.Sentences = append(t.Sentences, markup.Link{Source: markup.Span{Start: start, End: end}, Target: markup.Span{Start: lead, End: len(t.Text)}})
		if best == nil {
			t.Words = append(t.Words, w.recalled.link(source, first)...)
			return
		}
		for _, p := range w.restorer.Placements {
			link := markup.Link{Target: markup.Span{Start: p.Start, End: p.End}}
			if tokens := w.tokenizer.Tokens; p.Source != text.NoSource {
				link.Source = markup.Span{Start: tokens[p.Source].Start, End: tokens[p.SourceEnd-1].End}
			}
			t.Words = append(t.Words, link)
		}
	})
}
