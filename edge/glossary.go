package edge

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/glossary"
)

// glossary reads an object of terms, which a form sends as JSON, or the text of a CSV or TSV file. It may return nil.
func (p parameters) glossary(pair Pair) (g *glossary.Glossary, err error) {
	value := p["glossary"]
	if text, ok := value.(string); ok {
		if len(text) > MaxGlossary {
			return nil, exceeds("glossary", len(text), MaxGlossary)
		}
		if text = strings.TrimSpace(text); text == "" {
			return nil, nil
		}
		if meantAsJSON(text) {
			if json.Unmarshal([]byte(text), &value) != nil {
				return nil, badRequest("Invalid request: glossary parameter is not valid JSON")
			}
		}
	}
	switch value := value.(type) {
	case nil:
		return nil, nil
	case string:
		if g, err = glossary.Read(pair.From, pair.To, value); len(g.Terms()) > MaxGlossaryTerms {
			return nil, exceeds("glossary", len(g.Terms()), MaxGlossaryTerms)
		}
	case map[string]any:
		var terms []glossary.Term
		if terms, err = listTerms(value); err != nil {
			return nil, err
		}
		g, err = glossary.New(pair.From, pair.To, terms)
	default:
		return nil, badRequest("Invalid request: glossary parameter is neither an object nor a string")
	}
	if err != nil {
		return nil, badRequest("Invalid request: glossary: %v", err)
	}
	return g, nil
}

// meantAsJSON holds for faulty JSON too, which would pass for a table. A term such as {name} is not JSON.
func meantAsJSON(text string) bool {
	inner := strings.TrimLeft(text, "[{ \t\r\n")
	return inner != text && strings.HasPrefix(inner, `"`) || text[0] == '{' && text[len(text)-1] == '}'
}

func listTerms(object map[string]any) (terms []glossary.Term, err error) {
	if len(object) > MaxGlossaryTerms {
		return nil, exceeds("glossary", len(object), MaxGlossaryTerms)
	}
	size := 0
	for _, source := range slices.Sorted(maps.Keys(object)) {
		target, ok := object[source].(string)
		if !ok {
			return nil, badRequest("Invalid request: glossary: the translation of %.40q is not a string", source)
		}
		terms, size = append(terms, glossary.Term{Source: source, Target: target}), size+len(source)+len(target)
	}
	if size > MaxGlossary {
		return nil, exceeds("glossary", size, MaxGlossary)
	}
	return terms, nil
}
