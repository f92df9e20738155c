package edge

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/core/markup"
)

// english is the language between two others, and that of a text in no known language.
const english = "en"

// names are those of the shipped languages and of some that users train. Any other is called by its tag.
var names = map[string]string{
	"de": "German", "en": "English", "es": "Spanish", "fr": "French",
	"ar": "Arabic", "ca": "Catalan", "cs": "Czech", "it": "Italian", "ja": "Japanese", "nl": "Dutch",
	"pl": "Polish", "pt": "Portuguese", "ru": "Russian", "sv": "Swedish", "uk": "Ukrainian", "zh": "Chinese",
}

func nameOf(code string) string { return cmp.Or(names[code], code) }

// A language is an item of /languages.
type language struct {
	Code    string   `json:"code"`
	Name    string   `json:"name"`
	Targets []string `json:"targets"`
}

type languages struct {
	pairs []Pair
	codes []string
	list  []language
}

func newLanguages(pairs []Pair) languages {
	// Sorted, so that route prefers en to en-US.
	pairs = slices.SortedFunc(slices.Values(pairs), func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	l := languages{pairs: pairs, list: []language{}}
	for _, p := range pairs {
		l.codes = append(l.codes, p.From, p.To)
	}
	slices.Sort(l.codes)
	l.codes = slices.Compact(l.codes)
	for _, from := range l.codes {
		targets := slices.DeleteFunc(slices.Clone(l.codes), func(to string) bool {
			_, ok := l.route(Pair{from, to})
			return !ok
		})
		l.list = append(l.list, language{from, nameOf(from), targets})
	}
	return l
}

// route returns the models that a text goes through: none, one, or two with English between.
func (l *languages) route(p Pair) (legs []Pair, ok bool) {
	if p.From == p.To {
		return nil, true
	}
	if slices.Contains(l.pairs, p) {
		return []Pair{p}, true
	}
	for _, wanted := range []Pair{{p.From, english}, {english, p.To}} {
		if alike(wanted.From, wanted.To) {
			continue
		}
		i := slices.IndexFunc(l.pairs, func(m Pair) bool { return alike(m.From, wanted.From) && alike(m.To, wanted.To) })
		if i < 0 {
			return nil, false
		}
		legs = append(legs, l.pairs[i])
	}
	return legs, true
}

// alike holds for one tag, and for English of any two regions: translation memories mostly name one.
func alike(a, b string) bool {
	isEnglish := func(tag string) bool { return tag == english || strings.HasPrefix(tag, english+"-") }
	return a == b || isEnglish(a) && isEnglish(b)
}

// find returns the code that serves a tag, in any letter case, and without its region if need be.
func (l *languages) find(tag string) (string, error) {
	whole := strings.ReplaceAll(tag, "_", "-")
	primary, _, _ := strings.Cut(whole, "-")
	for _, wanted := range []string{whole, primary} {
		if i := slices.IndexFunc(l.codes, func(code string) bool { return strings.EqualFold(code, wanted) }); i >= 0 {
			return l.codes[i], nil
		}
	}
	return "", badRequest("%.40s is not supported", tag)
}

// A detection is an item of /detect.
type detection struct {
	Confidence float64 `json:"confidence"` // per cent
	Language   string  `json:"language"`
}

// detect lists from one to three served languages that the texts, taken together, may be in.
func (l *languages) detect(texts []string, format core.Format) (found []detection) {
	for _, result := range detect.Detect(prose(texts, format)) {
		if slices.Contains(l.codes, result.Language) && len(found) < 3 {
			found = append(found, detection{math.Round(100 * result.Confidence), result.Language})
		}
	}
	if found == nil {
		return []detection{{0, english}}
	}
	return found
}

// prose joins what would be translated of some texts, since tags and scripts look like English.
func prose(texts []string, format core.Format) string {
	if format != core.HTML {
		return strings.Join(texts, "\n")
	}
	var words strings.Builder
	reader := markup.NewRewriter(func(text string, _ *markup.Translation) error {
		words.WriteString(text)
		return words.WriteByte('\n')
	})
	for _, text := range texts {
		_, _ = reader.Append(nil, text) // translation reports any fault
	}
	return words.String()
}

func (h *handler) detect(_ context.Context, p parameters) (any, error) {
	texts, _, err := p.texts()
	if err != nil {
		return nil, err
	}
	return h.languages.detect(texts, core.Text), nil
}
