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
		if strings.HasPrefix(text, `{"`) || text[0] == '{' && text[len(text)-1] == '}' {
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

// splitGlossary makes a glossary for each of two legs. A term crosses English as a made-up word:
// its own translation could be taken for an English one, as French "pain" would be.
func splitGlossary(g *glossary.Glossary, legs []leg) (err error) {
	var into, outOf []glossary.Term
	standIns := map[string]string{"": ""} // by target; a term to be kept is kept twice
	for _, term := range g.Terms() {
		word, known := standIns[term.Target]
		if !known {
			word = standIn(len(standIns))
			standIns[term.Target] = word
			outOf = append(outOf, glossary.Term{Source: word, Target: term.Target})
		} else if word == "" {
			outOf = append(outOf, term)
		}
		into = append(into, glossary.Term{Source: term.Source, Target: word})
	}
	for i, terms := range [][]glossary.Term{into, outOf} {
		if legs[i].glossary, err = glossary.New(legs[i].From, legs[i].To, terms); err != nil {
			return badRequest("Invalid request: glossary: %v", err)
		}
	}
	return nil
}

// standIn spells a number as a word of no language.
func standIn(n int) string {
	word := []byte("zqxjk")
	for ; n > 0; n /= 26 {
		word = append(word, 'a'+byte(n%26))
	}
	return string(word) + "q"
}
