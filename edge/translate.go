package edge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core"
)

// A job is a request to /translate that has passed every check.
type job struct {
	texts        []string
	batch        bool
	format       core.Format
	alternatives int
	detected     *detection // with source=auto
	legs         []leg
}

// A leg is one model on the way from source to target.
type leg struct {
	Pair
	glossary *core.Glossary
}

// A translation is the reply. For a batch each field is an array.
type translation struct {
	Text         any `json:"translatedText"`
	Detected     any `json:"detectedLanguage,omitempty"`
	Alternatives any `json:"alternatives,omitempty"`
}

func (h *handler) translate(ctx context.Context, p parameters) (any, error) {
	j, err := h.plan(p)
	if err != nil {
		return nil, err
	}
	others := slices.Repeat([][]string{{}}, len(j.texts))
	for i, leg := range j.legs {
		t, err := h.models.Translator(ctx, leg.Pair)
		if err != nil {
			return nil, err
		}
		o := core.Options{Format: j.format, Glossary: leg.glossary, Interrupt: ctx}
		if i == len(j.legs)-1 && j.alternatives > 0 && j.format != core.HTML {
			err = h.spread(ctx, len(j.texts), func(n int) (err error) {
				j.texts[n], others[n], err = translateVariously(t, j.texts[n], j.alternatives, o)
				return err
			})
		} else {
			err = h.translateInPlace(ctx, t, j.texts, o)
		}
		if err != nil {
			return nil, err
		}
	}
	reply := translation{Text: oneOrAll(j.texts, j.batch)}
	if j.detected != nil {
		reply.Detected = oneOrAll(slices.Repeat([]*detection{j.detected}, len(j.texts)), j.batch)
	}
	if j.alternatives > 0 {
		reply.Alternatives = oneOrAll(others, j.batch)
	}
	return reply, nil
}

func oneOrAll[T any](items []T, batch bool) any {
	if batch {
		return items
	}
	return items[0]
}

// plan checks a request, before any model is opened.
func (h *handler) plan(p parameters) (j job, err error) {
	var qErr, alternativesErr error
	j.texts, j.batch, qErr = p.texts()
	source, sourceErr := p.required("source")
	target, targetErr := p.required("target")
	format, formatErr := p.optional("format")
	j.alternatives, alternativesErr = p.alternatives()
	if err := cmp.Or(qErr, sourceErr, targetErr, alternativesErr, formatErr); err != nil {
		return j, err
	}
	if j.format = core.Format(strings.ToLower(format)); j.format.Check() != nil {
		return j, badRequest("%.40s format is not supported", format)
	}
	if j.alternatives > 0 && j.format != core.HTML {
		if size := utf8.RuneCountInString(strings.Join(j.texts, "")); size > MaxWithAlternatives {
			return j, exceeds("request with alternatives", size, MaxWithAlternatives)
		}
	}

	var pair Pair
	if strings.EqualFold(source, "auto") {
		j.detected = &h.languages.detect(j.texts, j.format)[0]
		pair.From = j.detected.Language
	} else if pair.From, err = h.languages.find(source); err != nil {
		return j, err
	}
	if pair.To, err = h.languages.find(target); err != nil {
		return j, err
	}
	route, ok := h.languages.route(pair)
	if !ok {
		return j, badRequest("%s (%s) is not available as a target language from %s (%s)", nameOf(pair.To), pair.To, nameOf(pair.From), pair.From)
	}
	if len(route) == 0 {
		return j, nil
	}
	terms, err := p.glossary(pair)
	for _, step := range route {
		j.legs = append(j.legs, leg{step, terms})
	}
	if terms != nil && len(route) > 1 {
		if j.legs[0].glossary, j.legs[1].glossary, err = terms.Through(route[0].To, pair.To); err != nil {
			err = badRequest("Invalid request: glossary: %v", err)
		}
	}
	return j, err
}

// translateInPlace cuts plain texts at line ends, so that a long one uses every worker and short ones pass between its pieces.
func (h *handler) translateInPlace(ctx context.Context, t *core.Translator, texts []string, o core.Options) error {
	const pieceSize = 2 << 10
	var pieces []string
	starts := make([]int, len(texts)+1)
	for i, text := range texts {
		for o.Format != core.HTML && len(text) > pieceSize {
			end := strings.IndexByte(text[pieceSize:], '\n')
			if end < 0 {
				break
			}
			pieces, text = append(pieces, text[:pieceSize+end+1]), text[pieceSize+end+1:]
		}
		pieces = append(pieces, text)
		starts[i+1] = len(pieces)
	}
	err := h.spread(ctx, len(pieces), func(n int) (err error) {
		pieces[n], err = t.Translate(pieces[n], o)
		return err
	})
	for i := range texts {
		texts[i] = strings.Join(pieces[starts[i]:starts[i+1]], "")
	}
	return err
}

// translateVariously also returns the next best translations, each of which differs from the best in one sentence.
func translateVariously(t *core.Translator, text string, wanted int, o core.Options) (best string, others []string, err error) {
	e, err := t.Explain(text, wanted+1, o)
	if err != nil {
		return "", nil, err
	}
	type change struct {
		core.Span
		text string
		loss float64
	}
	var changes []change
	for _, s := range e.Sentences {
		for i, other := range s.Alternatives {
			if i > 0 && other.Text != "" {
				changes = append(changes, change{s.Target, other.Text, s.Alternatives[0].Score - other.Score})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.loss, b.loss) })
	best, others = e.Translation, []string{}
	for _, c := range changes {
		if other := best[:c.Start] + c.text + best[c.End:]; other != best && !slices.Contains(others, other) {
			if others = append(others, other); len(others) == wanted {
				break
			}
		}
	}
	return best, others, nil
}
