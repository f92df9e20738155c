package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanToken adds the token at t.position, or the few that one word falls into.
func (t *Tokenizer) scanToken() {
	text, start := t.Text, t.position
	end := start
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	if next := byteAt(text, end); end > start && (next == ' ' || next == ',') {
		t.addWord(Word, start, end)
	} else if r, size := runeAt(text, start); isDigit(text[start]) {
		t.scanNumber(start, start)
	} else if isUnspaced(r) {
		t.scanUnspaced(r, start, start+size)
	} else if isWordRune(r) {
		t.scanWord(start)
	} else {
		t.scanMark(r, start, start+size)
	}
	t.position = t.Tokens[len(t.Tokens)-1].End
}

func (t *Tokenizer) scanUnspaced(r rune, start, end int) {
	if t.language.latin { // a quoted name, whose characters must not be moved apart
		end = skip(t.Text, end, isUnspaced)
	} else if isHiragana(r) {
		end = skip(t.Text, end, isHiragana)
	} else if isKatakana(r) {
		end = skip(t.Text, end, isKatakana)
	}
	t.addWord(Unspaced, start, end)
}

// A shape says what a run of letters holds besides them.
type shape struct {
	code       bool // a digit, an underscore or an at sign
	dotted     bool
	apostrophe int // where the last one is, or 0
}

// wordEnd finds the end of the letters and digits from start, and of the marks that join them.
func (t *Tokenizer) wordEnd(start int) (end int, s shape) {
	text := t.Text
	for end = start; ; {
		for end < len(text) && isLetter(text[end]) {
			end++
		}
		r, size := runeAt(text, end)
		if r == ' ' {
			return end, s
		}
		if r == '_' || isSpacedRune(r) {
			s.code = s.code || r == '_' || unicode.IsDigit(r)
			end += size
			continue
		}
		if isInvisible(r) {
			size = skip(text, end, isInvisible) - end
		}
		next, nextSize := runeAt(text, end+size)
		if !isSpacedRune(next) {
			return end, s
		}
		switch {
		case r == '-' || r == '‐' || r == '‑' || r == '·' || isInvisible(r):
		case r == '@' || r == '+' && isMailbox(text[end:]) || r == '&' && unicode.IsUpper(next) && end-start <= 2:
			s.code = true
		case r == '.':
			// A space is missing between two sentences: "casa.La".
			if !s.code && !s.dotted && end-start > 2 && unicode.IsUpper(next) &&
				unicode.IsLower(firstRune(text[end+size+nextSize:])) && !isMailbox(text[end:]) {
				return end, s
			}
			s.dotted = true
		case isApostrophe(r):
			if t.isElision(start, end) {
				return end, s
			}
			s.apostrophe = end
		default:
			return end, s
		}
		end += size
	}
}

// keyOf is the key of a short span, valid until the next token is added.
func (t *Tokenizer) keyOf(start, end int) string {
	if end-start > 12 {
		return ""
	}
	keys, _ := appendKey(t.keys, t.Text[start:end])
	t.keys = keys[:len(t.keys)]
	return view(keys[len(t.keys):])
}

func (t *Tokenizer) isElision(start, end int) bool {
	return t.language.elisions.has(t.keyOf(start, end))
}

func (t *Tokenizer) scanWord(start int) {
	end, shape := t.wordEnd(start)
	next, size := runeAt(t.Text, end)
	switch {
	case startsAddress(t.Text[start:end], t.Text[end:], shape.dotted):
		t.add(Verbatim, start, addressEnd(t.Text, end), verbatimWord)
	case isApostrophe(next) && t.isElision(start, end) && (!t.singleOpen || isWordRune(firstRune(t.Text[end+size:]))):
		t.addWord(Elision, start, end+size)
	case next == '.' && !shape.code && t.scanAbbreviation(start, end, shape.dotted):
	case shape.apostrophe > 0 && t.scanClitic(start, shape, end):
	case t.language.enclitics && !shape.code && !shape.dotted && t.scanEnclitics(start, end):
	case t.language.openCompounds && (strings.HasPrefix(t.Text[end:], "- ") || strings.HasPrefix(t.Text[end:], "-,")):
		t.addStem(start, end+1, shape)
	default:
		t.addStem(start, end, shape)
	}
}

func (t *Tokenizer) addStem(start, end int, s shape) {
	if s.code || s.dotted && !isInitials(t.Text[start:end]) {
		t.add(Verbatim, start, end, verbatimWord)
	} else {
		t.addWord(Word, start, end)
	}
}

func (t *Tokenizer) scanClitic(start int, s shape, end int) bool {
	split := s.apostrophe
	if t.language.clitics != "" && split-1 > start && t.keyOf(split-1, end) == "n't" {
		split--
	} else if !t.language.clitics.has(t.keyOf(split, end)) {
		return false
	}
	t.addStem(start, split, s)
	t.addWord(Clitic, split, end)
	return true
}

// isInitials reports words such as U.S and EE.UU.
func isInitials(word string) bool {
	for part := range strings.SplitSeq(word, ".") {
		if n := utf8.RuneCountInString(part); n > 2 || n == 2 && !unicode.IsUpper(firstRune(part)) {
			return false
		}
	}
	return true
}

// scanAbbreviation adds a word with the dot at end, if that belongs to it.
func (t *Tokenizer) scanAbbreviation(start, end int, dotted bool) bool {
	if byteAt(t.Text, end+1) == '.' && byteAt(t.Text, end+2) == '.' {
		return false
	}
	word, key := t.Text[start:end], t.keyOf(start, end)
	next, lineEnded := t.afterBlanks(end + 1)
	initial := utf8.RuneCountInString(word) == 1 && unicode.IsUpper(firstRune(word)) && word != "I" && !t.followsAmount()
	stops := lineEnded
	switch language := t.language; {
	case language.trailing.has(key):
		stops = stops || next > end+1 && !isDigit(t.Text[next]) && t.Text[next] != '(' && t.startsSentence(next, true)
	case dotted && isInitials(word):
	case lineEnded:
		return false
	case initial, language.leading.has(key), isDigit(t.Text[next]) && language.counting.has(key):
	default:
		return false
	}
	t.addWord(Word, start, end+1)
	if stops {
		t.add(Stop, end+1, end+1, ".")
	}
	return true
}

// followsAmount reports whether a single letter here would be a unit, as in "5 V." and "20 °C.", and no initial.
func (t *Tokenizer) followsAmount() bool {
	last := len(t.Tokens) - 1
	return last >= 0 && (view(t.Key(last)) == numberWord || t.Spelling(last) == "°")
}

// scanMark adds a token that starts with r, which is no letter or digit and ends at end.
func (t *Tokenizer) scanMark(r rune, start, end int) {
	text := t.Text
	if verbatim := verbatimEnd(text, r, start, end); verbatim > start {
		if startsPlaceholder(r) {
			verbatim = joinedEnd(text, verbatim)
		}
		t.add(Verbatim, start, verbatim, verbatimWord)
		return
	}
	if entity := entityEnd(text, start); entity > start {
		t.add(Entity, start, entity, text[start:entity])
		return
	}
	if isQuote(r) {
		t.scanQuote(t.doubled(r, start, end))
		return
	}
	if (r == '-' || r == '−' || r == '+' || r == '.') && isDigit(byteAt(text, end)) && startsWord(text, start) {
		t.scanNumber(start, end)
		return
	}
	kind, key := markKind(r), text[start:end]
	if (kind == Stop || kind == Pause) && t.standsQuoted(start, end) {
		t.add(Verbatim, start, end, verbatimWord)
		return
	}
	switch kind {
	case Stop:
		end = skip(text, end, func(r rune) bool { return markKind(r) == Stop })
		if run := text[start:end]; strings.Contains(run, "?") {
			key = "?"
		} else if r == '…' || strings.HasPrefix(run, "...") {
			key = "..."
		}
	case Symbol, Inverted:
		end = skip(text, end, func(next rune) bool { return next == r })
		if r == '–' || r == '—' || r == '―' {
			key = "-"
		}
	}
	t.add(kind, start, end, key)
}

// standsQuoted reports a mark that is all of a quotation, and so is no punctuation: type '.' to stop.
func (t *Tokenizer) standsQuoted(start, end int) bool {
	last := len(t.Tokens) - 1
	return last >= 0 && t.Tokens[last].Kind == OpenQuote && t.Tokens[last].End == start && isQuote(firstRune(t.Text[end:]))
}

// startsWord reports whether nothing, a blank or an opening mark comes before text[i], but for straight quotation marks.
func startsWord(text string, i int) bool {
	const mostQuotes = 2
	for n := 0; n < mostQuotes && (byteAt(text, i-1) == '"' || byteAt(text, i-1) == '\''); n++ {
		i--
	}
	before := lastRune(text[:i])
	kind := markKind(before)
	return isBlank(before) || kind == Open || kind == Inverted || before == '«' || before == '“' || before == '„' || before == '‘' || before == '‚'
}
