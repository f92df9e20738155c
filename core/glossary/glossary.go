// Package glossary holds terms that must be translated in a given way, or not at
// all, and finds them in sentences. docs/glossary.md describes the files.
package glossary

import (
	"errors"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/text"
)

// The limits of a glossary.
const (
	MaxTerms   = 200_000
	MaxTokens  = 40 // on either side of a term
	MaxCasings = 64 // of one term: spellings that differ only in their capitals
)

// A Term is a phrase and its translation. With an empty Target it is kept as it is.
type Term struct {
	Source, Target string
}

// A Glossary is a set of terms for one pair of languages. It never changes.
type Glossary struct {
	terms []Term
	// entries lists the terms by their source tokens, and has an empty list for each proper prefix.
	entries map[string][]*Entry
}

// An Entry is a term with what is needed to match it and to score its translation.
type Entry struct {
	Term
	// Spellings and Keys are the target's words, as written and as a model may know them instead.
	Spellings, Keys [][]byte
	capitals        uint64 // a bit for each source token that has any
	isName          bool   // it matches only with its capitals
}

// New returns the glossary of some terms, for translating between two languages.
func New(from, to string, terms []Term) (*Glossary, error) {
	g, at, err := build(from, to, terms)
	if err != nil {
		return nil, errors.New("glossary term " + strconv.Itoa(at+1) + ": " + err.Error())
	}
	return g, nil
}

func build(from, to string, terms []Term) (g *Glossary, at int, err error) {
	if len(terms) > MaxTerms {
		return nil, MaxTerms, errors.New("more than " + strconv.Itoa(MaxTerms) + " terms")
	}
	g = &Glossary{terms: make([]Term, len(terms)), entries: map[string][]*Entry{}}
	source, target := text.NewTokenizer(from), text.NewTokenizer(to)
	for i, term := range terms {
		// A line break in a term would add a line to the translation.
		g.terms[i] = Term{oneLine(term.Source), oneLine(term.Target)}
		if err := g.add(g.terms[i], source, target); err != nil {
			return nil, i, err
		}
	}
	return g, 0, nil
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' }), " ")
}

func (g *Glossary) add(term Term, source, target *text.Tokenizer) error {
	if !source.Whole(term.Source, MaxTokens) || !target.Whole(term.Target, MaxTokens) {
		return errors.New("a term may have at most " + strconv.Itoa(MaxTokens) + " words")
	}
	if len(source.Tokens) == 0 {
		return errors.New("the translation " + strconv.Quote(term.Target) + " has no source term")
	}
	entry := &Entry{Term: term, isName: term.Target == ""}
	for i := range target.Tokens {
		entry.Spellings = append(entry.Spellings, []byte(target.Spelling(i)))
		entry.Keys = append(entry.Keys, append([]byte(nil), target.Key(i)...))
	}
	var key []byte
	for i, token := range source.Tokens {
		if token.Start == token.End {
			continue
		}
		if key = appendKey(key, &source.Sentence, i); g.entries[string(key)] == nil {
			g.entries[string(key)] = []*Entry{}
		}
		if token.Case != text.Lower {
			entry.capitals |= 1 << i
		}
	}
	for _, earlier := range g.entries[string(key)] {
		if earlier.capitals == entry.capitals {
			if earlier.Target != entry.Target {
				return errors.New(strconv.Quote(term.Source) + " was already given another translation, " + strconv.Quote(earlier.Target))
			}
			return nil
		}
	}
	if len(g.entries[string(key)]) == MaxCasings {
		return errors.New(strconv.Quote(term.Source) + " is given with more than " + strconv.Itoa(MaxCasings) + " patterns of capitals")
	}
	g.entries[string(key)] = append(g.entries[string(key)], entry)
	return nil
}

// appendKey adds a token to a term's key. Numbers and codes stand for themselves, not for their class.
func appendKey(key []byte, s *text.Sentence, i int) []byte {
	if kind := s.Tokens[i].Kind; kind == text.Number || kind == text.Verbatim {
		return append(append(key, strings.ToLower(s.Spelling(i))...), ' ')
	}
	return append(append(key, s.Folded(i)...), ' ')
}

// Terms lists the terms. A nil Glossary has none.
func (g *Glossary) Terms() []Term {
	if g == nil {
		return nil
	}
	return g.terms
}

// Match returns the longest term among the tokens [start, limit) that begins at start, and where it ends.
// Letter case only chooses between terms, except that a name to be kept needs its capitals.
func (g *Glossary) Match(s *text.Sentence, start, limit int) (best *Entry, end int) {
	var space [128]byte
	var capitals uint64
	key := space[:0]
	for i := start; g != nil && i < limit; i++ {
		key = appendKey(key, s, i)
		entries, ok := g.entries[string(key)]
		if !ok {
			break
		}
		if s.Tokens[i].Case != text.Lower {
			capitals |= 1 << (i - start)
		}
		bestFit := 0
		for _, entry := range entries {
			if fit := entry.fit(capitals); fit > bestFit {
				best, end, bestFit = entry, i+1, fit
			}
		}
	}
	return best, end
}

func (e *Entry) fit(capitals uint64) int {
	switch {
	case e.capitals == capitals:
		return 3
	case e.capitals&^capitals == 0:
		return 2
	case !e.isName:
		return 1
	}
	return 0
}
