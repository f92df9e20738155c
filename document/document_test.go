package document_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/markup"
	"github.com/treeling-mt/treeling/document"
)

// A mirror "translates" by turning the words of each line round, and passing each through a function.
// It stands on the real HTML code, and moves markup further than any model would.
type mirror func(word string) string

var (
	token    = regexp.MustCompile(`\S+`)
	sentence = regexp.MustCompile(`\S(?:.*\S)?`)
)

func (m mirror) translate(text string, t *markup.Translation) error {
	for _, line := range sentence.FindAllStringIndex(text, -1) {
		start := len(t.Text)
		for _, at := range slices.Backward(token.FindAllStringIndex(text[line[0]:line[1]], -1)) {
			if len(t.Text) > start {
				t.Text = append(t.Text, ' ')
			}
			source, first := markup.Span{Start: line[0] + at[0], End: line[0] + at[1]}, len(t.Text)
			word := text[source.Start:source.End]
			if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
				word = m(word)
			}
			t.Text = append(t.Text, word...)
			t.Words = append(t.Words, markup.Link{Source: source, Target: markup.Span{Start: first, End: len(t.Text)}})
		}
		t.Sentences = append(t.Sentences, markup.Link{Source: markup.Span{Start: line[0], End: line[1]}, Target: markup.Span{Start: start, End: len(t.Text)}})
	}
	return nil
}

func (m mirror) Append(dst []byte, text string, o core.Options) ([]byte, error) {
	if o.Format == core.HTML {
		return markup.NewRewriter(m.translate).Append(dst, text)
	}
	return append(dst, regexp.MustCompile(`\pL+`).ReplaceAllStringFunc(text, m)...), nil
}

func with(m mirror) document.Translator {
	return document.Translator{Engine: m, From: "en", To: "es"}
}

var shouting = with(strings.ToUpper)

// expect also holds that line ends and a byte order mark come out as they went in.
func expect(t *testing.T, translate func(string) (string, error), source, want string) {
	t.Helper()
	if got, err := translate(source); got != want || err != nil {
		t.Errorf("%s\ngot (%v)\n%s\nwant\n%s", source, err, got, want)
		return
	}
	for _, lineEnd := range []string{"\r\n", "\r"} {
		saved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", lineEnd) }
		if got, err := translate(saved(source)); strings.Contains(source, "\n") && got != saved(want) {
			t.Errorf("got (%v)\n%q\nwant\n%q", err, got, saved(want))
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		translate  func(string) (string, error)
		file, want string
	}{
		{shouting.PO, "msgid \"\"\nmsgstr \"Language: fr_FR\\n\"", "its target is fr_FR, but the model translates from en to es"},
		{shouting.PO, "msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "line 3: msgid is out of place"},
		{shouting.XLIFF, `<xliff srcLang="de"><unit><segment><source/></segment></unit></xliff>`, "line 1: its source is de"},
		{shouting.XLIFF, "<xliff>\n<file></xliff>", "line 2: not well-formed XML"},
		{shouting.XLIFF, "<xliff>" + strings.Repeat("<g>", 300), "nest more than 256"},
		{shouting.Markdown, "a\n\xff", "line 2: not UTF-8"},
		{shouting.Markdown, strings.Repeat("> ", 200) + "a", "nest more than 100"},
		{shouting.Markdown, strings.Repeat(">", 200), "nest more than 100"},
		{shouting.Markdown, strings.Repeat("- * ", 100), "nest more than 100"},
		{shouting.Markdown, strings.Repeat("|[a](\n", 20000), "line 10001: more than 10000 marks"},
		{shouting.Markdown, strings.Repeat("[a](", 20000), "marks of emphasis"},
	} {
		if _, err := test.translate(test.file); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
