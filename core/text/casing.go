package text

import (
	"strings"
	"unicode"
)

// startsWithCapital reports whether a translation should: if the source does, or would if it could.
func (s *Sentence) startsWithCapital() bool {
	first := s.wordFrom(0)
	if first < 0 || s.resumed {
		return false
	}
	r := firstRune(s.Spelling(first))
	if s.Tokens[first].Initial {
		return !unicode.IsLower(r)
	}
	_, marks := ending(s.whole, func(i int) Kind { return s.Tokens[i].Kind })
	return marks > 0 || !unicode.IsLower(r)
}

// capitalAfter reports whether the next word after p starts with a capital, given whether p would have.
func (r *Restorer) capitalAfter(p *piece, capital bool) bool {
	s := r.sentence
	switch {
	case p.kind.Lexical() || p.kind == Number || p.kind == Verbatim && !isEmoji(firstRune(p.text)):
		return false
	case !p.exact:
		return capital || p.kind == Stop && p.text != "..." && s.startsWithCapital()
	case p.kind == Stop || p.kind == OpenQuote || p.text == ":":
		// A capital that may be a name's says nothing after a colon.
		if next := s.wordFrom(p.source); next >= 0 && s.Tokens[next].Initial && s.Tokens[next].Case == Title {
			return capital || p.kind != Pause || !s.language.capitalNouns && !r.isKeptName(next)
		}
	}
	return capital
}

// isKeptName reports whether the translation of a source token has a capital of its own.
func (r *Restorer) isKeptName(source int) bool {
	for i := range r.pieces {
		if p := &r.pieces[i]; p.source == source && unicode.IsUpper(firstRune(p.text)) {
			return true
		}
	}
	return false
}

// appendWord appends piece i with the capitals that its source and its place call for.
func (r *Restorer) appendWord(dst []byte, i int, capital bool) []byte {
	p, s := &r.pieces[i], r.sentence
	if p.term {
		return s.appendTerm(dst, p, capital)
	}
	word, source := p.text, Lower
	named := p.source != NoSource && s.IsName(p.source) && !s.isAlwaysCapital(p.source)
	if p.source != NoSource {
		source = s.Tokens[p.source].Case
	}
	if named && strings.EqualFold(word, s.Spelling(p.source)) || r.gainsStrayCapital(i) {
		word = s.Spelling(p.source)
	}
	switch {
	case p.exact && (source != Lower || !capital || s.Tokens[p.source].Kept):
	case s.Case == Upper:
		return appendUpper(dst, word)
	case hasCapital(word):
	case named && source == Upper && r.isHead(i):
		return appendUpper(dst, word)
	case capital, r.title == everyWord, r.title == majorWords && !r.language.minor.has(word), named && source == Title && r.isHead(i) && !r.language.fewCapitals:
		return appendWithFirst(dst, word, unicode.ToTitle)
	}
	return append(dst, word...)
}

// gainsStrayCapital reports a word that the model only gives more capitals, and not as part of a name. It
// knows foreign words mostly from titles, so "very" in a Spanish text would come back as "Very".
func (r *Restorer) gainsStrayCapital(i int) bool {
	respelt := func(p *piece) bool {
		return p.source != NoSource && strings.EqualFold(p.text, r.sentence.Spelling(p.source))
	}
	named := func(j int) bool {
		return j >= 0 && j < len(r.pieces) && hasCapital(r.pieces[j].text) && !respelt(&r.pieces[j])
	}
	p := &r.pieces[i]
	if r.language.capitalNouns || !hasCapital(p.text) || !respelt(p) {
		return false
	}
	source := &r.sentence.Tokens[p.source]
	return source.Case == Title && source.Initial || source.Case == Lower && !named(i-1) && !named(i+1)
}

func (s *Sentence) appendTerm(dst []byte, p *piece, capital bool) []byte {
	first, _, _ := strings.Cut(p.text, " ")
	switch {
	case p.exact:
	case s.Case == Upper:
		return appendUpper(dst, p.text)
	case capital && !hasCapital(first): // iPhone stays
		return appendWithFirst(dst, p.text, unicode.ToTitle)
	}
	return append(dst, p.text...)
}

// A titleStyle says which words of a title have capitals.
type titleStyle uint8

const (
	untitled titleStyle = iota
	majorWords
	everyWord
)

// findTitle tells "Privacy Policy" from "Visit Madrid": in a title, capitals fall on words that are not names.
func (r *Restorer) findTitle() titleStyle {
	s, style := r.sentence, majorWords
	capitals, small := 0, 0
	for i, token := range s.Tokens[:s.whole] {
		if token.Kind != Word || token.Kept {
			continue
		}
		switch minor := s.language.minor.has(view(s.Key(i))); {
		case token.Case == Lower && !minor:
			return untitled
		case token.Case == Lower:
			small++
		case token.Case == Title:
			if capitals++; minor && !token.Initial {
				style = everyWord
			}
		}
	}
	if capitals < 2 || small > 0 && s.Case != Title || s.Case == Upper || s.language.capitalNouns || s.kindAt(s.whole-1) == Stop && capitals < 3 {
		return untitled
	}
	if small > 0 {
		style = majorWords
	}
	for _, p := range r.pieces {
		if p.kind == Word && !p.exact && p.source != NoSource && s.IsName(p.source) && !s.isAlwaysCapital(p.source) &&
			(small == 0 && !strings.EqualFold(p.text, s.Spelling(p.source)) || !hasCapital(p.text) && !r.language.minor.has(p.text)) {
			return style
		}
	}
	return untitled
}

func hasCapital(word string) bool { return strings.ContainsFunc(word, unicode.IsUpper) }

// isHead reports whether piece i is more than an article or preposition that came with its source's translation.
func (r *Restorer) isHead(i int) bool {
	const longestParticle = 3
	p := &r.pieces[i]
	return len(p.text) > longestParticle ||
		p.kind == Word && (i == 0 || r.pieces[i-1].source != p.source) && (i+1 == len(r.pieces) || r.pieces[i+1].source != p.source)
}

// isAlwaysCapital reports words such as I, Monday and Italian, whose capital other languages do not share.
func (s *Sentence) isAlwaysCapital(i int) bool {
	key := view(s.Folded(i))
	if s.language.alwaysCapital.has(key) {
		return true
	}
	if s.Case == Title || s.Tokens[i].Case != Title || i+1 < s.whole && s.Tokens[i+1].Case == Title && s.Tokens[i+1].Kind == Word {
		return false
	}
	for n := 1; n <= 4 && n+2 < len(key); n++ {
		if s.language.capitalEndings.has(key[len(key)-n:]) {
			return true
		}
	}
	return false
}
