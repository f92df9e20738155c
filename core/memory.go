package core

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/markup"
	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/core/text"
)

// openMemory returns a model's translation memory, or nil if it has none.
func openMemory(model *decoder.Model) (*memory.Memory, error) {
	data, ok := model.Extras[memory.BlobName]
	if !ok {
		return nil, nil
	}
	m, err := memory.Open(data)
	if err != nil {
		return nil, &decoder.BlobError{Name: memory.BlobName, Err: err}
	}
	return m, nil
}

// A recollection is a span of the text, and the translation that the memory has for it.
type recollection struct {
	memory   *memory.Memory
	from, to *text.Tokenizer

	markup.Span
	memory.Entry
	tokens []markup.Span
	words  []markup.Link
	claims []int // where in Target the glossary's terms were found
}

func (t *Translator) newRecollection() recollection {
	return recollection{memory: t.memory, from: text.NewTokenizer(t.model.From), to: text.NewTokenizer(t.model.To)}
}

// recall looks up the line that the tokenizer's sentence starts, and then the sentence alone.
// It returns nil, or else moves the tokenizer to the last sentence that the memory translates.
func (w *workspace) recall() *recollection {
	r, source := &w.recalled, w.tokenizer.Text
	if r.memory == nil {
		return nil
	}
	start, end := w.tokenizer.Span()
	if line := lineFrom(source, start); len(line) > end-start && r.find(line, w.glossary) {
		for end < start+len(line) && w.tokenizer.Next() {
			_, end = w.tokenizer.Span()
		}
	} else if !r.find(source[start:end], w.glossary) {
		return nil
	}
	r.Span = markup.Span{Start: start, End: end}
	return r
}

// lineFrom returns the line that starts at source[start] but for blanks, if one does, without its last blanks.
func lineFrom(source string, start int) string {
	before := strings.TrimRightFunc(source[:start], func(r rune) bool { return !endsLine(r) && (unicode.IsSpace(r) || r == '\uFEFF') })
	if last, size := utf8.DecodeLastRuneInString(before); size > 0 && !endsLine(last) {
		return ""
	}
	line := source[start:]
	if end := strings.IndexFunc(line, endsLine); end >= 0 {
		line = line[:end]
	}
	return strings.TrimSpace(line)
}

func endsLine(r rune) bool { return r == '\n' || r == '\r' }

func (r *recollection) find(source string, g *Glossary) (found bool) {
	r.Entry, found = r.memory.Find(r.Links, source)
	return found && (g == nil || r.obeys(source, g))
}

// obeys reports whether the entry translates each of the source's terms as the glossary does.
func (r *recollection) obeys(source string, g *Glossary) bool {
	defer r.from.Reset("")
	r.claims = r.claims[:0]
	for r.from.Reset(source); r.from.Next(); {
		for i, tokens := 0, r.from.Tokens; i < len(tokens); i++ {
			entry, end := g.Match(&r.from.Sentence, i, len(tokens))
			if entry == nil {
				continue
			}
			term := entry.Target
			if term == "" {
				term = source[tokens[i].Start:tokens[end-1].End]
			}
			if i = end - 1; !r.claim(term) {
				return false
			}
		}
	}
	return true
}

// claim finds a term among the target's words, where no earlier one was found. It may have the capital of a sentence.
func (r *recollection) claim(term string) bool {
	first, size := utf8.DecodeRuneInString(term)
	for r.to.Reset(r.Target); r.to.Next(); {
		for i, token := range r.to.Tokens {
			letter, width := utf8.DecodeRuneInString(r.Target[token.Start:])
			end := token.Start + width + len(term) - size
			if (letter == first || token.Initial && letter == unicode.ToUpper(first)) &&
				strings.HasPrefix(r.Target[token.Start+width:], term[size:]) && !slices.Contains(r.claims, token.Start) &&
				slices.ContainsFunc(r.to.Tokens[i:], func(last text.Token) bool { return last.End == end }) {
				r.claims = append(r.claims, token.Start)
				return true
			}
		}
	}
	return false
}

// link returns the target's words, written from offset on, with the tokens of the text that they translate.
func (r *recollection) link(source string, offset int) []markup.Link {
	r.tokens, r.words = r.tokens[:0], r.words[:0]
	for r.from.Reset(source[r.Start:r.End]); r.from.Next(); {
		for _, token := range r.from.Tokens {
			r.tokens = append(r.tokens, markup.Span{Start: r.Start + token.Start, End: r.Start + token.End})
		}
	}
	r.from.Reset("")
	for r.to.Reset(r.Target); r.to.Next(); {
		for _, token := range r.to.Tokens {
			word := markup.Link{Target: markup.Span{Start: offset + token.Start, End: offset + token.End}}
			if i := len(r.words); i < len(r.Links) && uint(r.Links[i]) < uint(len(r.tokens)) {
				word.Source = r.tokens[r.Links[i]]
			}
			r.words = append(r.words, word)
		}
	}
	return r.words
}

// explain describes the entry, written from offset on, as a derivation of one step with no score.
func (r *recollection) explain(source string, offset int) Sentence {
	s := Sentence{
		Link:         Link{Span(r.Span), Span{offset, offset + len(r.Target)}},
		Alternatives: []Candidate{{Text: r.Target}},
		Derivation:   Step{Kind: "glue", Rule: "[S]", Source: Span(r.Span)},
	}
	s.Derivation.Target = []Span{s.Target}
	s.Derivation.Children = []Step{{Kind: "memory", Rule: "[X] ||| " + source[r.Start:r.End] + " ||| " + r.Target, Source: Span(r.Span), Target: []Span{s.Target}}}
	for _, word := range r.link(source, offset) {
		if word.Source.Start < word.Source.End && word.Target.Start < word.Target.End {
			s.Alignment = append(s.Alignment, Link{Span(word.Source), Span(word.Target)})
		}
	}
	return s
}

// Remembered returns the translation that an adapted model's memory has for a whole text, if it obeys the glossary.
func (t *Translator) Remembered(text string, o Options) (translation string, found bool) {
	if t.memory == nil {
		return "", false
	}
	w := t.acquire(o)
	defer t.release(w)
	if !w.recalled.find(text, o.Glossary) {
		return "", false
	}
	return w.recalled.Target, true
}
