// Package document translates PO, XLIFF and Markdown files in place: whatever is
// not text to be translated stays byte for byte. docs/formats.md has the rules.
//
// Each format cuts its text into pieces, which go to the translator as HTML, so
// that one algorithm puts the tags of all formats around the right words.
package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/table"
)

// An Engine is a core.Translator, or the same in WebAssembly.
type Engine interface {
	Append(dst []byte, text string, o core.Options) ([]byte, error)
}

// A Translator translates the bytes of files, and keeps their encoding.
type Translator struct {
	Engine   Engine
	From, To string       // the engine's languages
	Options  core.Options // whose Format is ignored
	// Remembered, if not nil, is core.Translator's. It is asked for a PO message before that is taken apart.
	Remembered func(text string, o core.Options) (string, bool)
}

// checkLanguages refuses a file that states other languages than the engine's.
func (t Translator) checkLanguages(source, target string) error {
	if source != "" && table.Fit(source, t.From) == 0 {
		return fmt.Errorf("its source is %s, but the model translates from %s to %s", source, t.From, t.To)
	} else if target != "" && table.Fit(target, t.To) == 0 {
		return fmt.Errorf("its target is %s, but the model translates from %s to %s", target, t.From, t.To)
	}
	return nil
}

// lineEndOf returns that of a text's first line.
func lineEndOf(text string) string {
	switch first, _, found := strings.Cut(text, "\n"); {
	case found && strings.HasSuffix(first, "\r"):
		return "\r\n"
	case !found && strings.Contains(text, "\r"):
		return "\r"
	}
	return "\n"
}

// An edit replaces a range of a file's text.
type edit struct {
	start, end int
	text       string
}

func apply(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(text[done:e.start])
		out.WriteString(e.text)
		done = e.end
	}
	return out.String() + text[done:]
}
