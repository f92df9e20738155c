package document

import (
	"regexp"

	"golang.org/x/text/encoding"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/markup"
	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/internal/charset"
)

// pageEncoding finds the first declaration that is not in a comment.
var pageEncoding = regexp.MustCompile(`(?is)\A(?:<!--.*?-->|[^<]|<[^!]|<![^-])*?(?:<meta\s[^>]*charset|<\?xml\s[^>]*encoding)\s*=\s*["']?([\w:.-]+)`)

// Page translates an HTML file, and sets its language.
func (t Translator) Page(data string) (string, error) {
	text, code, err := charset.Decode(data, pageEncoding)
	if err != nil {
		return "", err
	}
	options := t.Options
	options.Format = core.HTML
	translated, err := t.Engine.Append(nil, text, options)
	if err != nil {
		return "", err
	}
	text, err = markup.SetLanguage(string(translated), t.To, func(tag string) bool { return table.Fit(tag, t.From) > 0 })
	if err != nil {
		return "", err
	}
	return encoding.HTMLEscapeUnsupported(code.NewEncoder()).String(text)
}
