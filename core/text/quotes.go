package text

import (
	"strings"
	"unicode/utf8"
)

func isQuote(r rune) bool {
	switch r {
	case '"', '“', '”', '„', '«', '»', '「', '」', '『', '』':
		return true
	}
	return isSingleQuote(r)
}

func isSingleQuote(r rune) bool { return r == '\'' || r == '‘' || r == '’' || r == '‚' }

// doubled reads two apostrophes, as typists and TeX write them, as one double quotation mark.
func (t *Tokenizer) doubled(r rune, start, end int) (rune, int, int) {
	if r == '\'' && byteAt(t.Text, end) == '\'' {
		return '"', start, end + 1
	}
	return r, start, end
}

// opensQuote tells an opening mark from a closing one. Languages disagree on the shapes, so the place decides if it can.
func (t *Tokenizer) opensQuote(r rune, start, end int) bool {
	switch r {
	case '„', '‚', '「', '『':
		return true
	case '」', '』':
		return false
	}
	after := firstRune(t.Text[end:])
	kind := markKind(after)
	freeBefore := startsWord(t.Text, start)
	// After a space, a mark before a stop opens (".txt", "...and"), unless it ends a spaced quotation: « non ».
	endsSpaced := kind == Stop && t.quotes > 0 && (r == '»' || isBlank(firstRune(t.Text[end+utf8.RuneLen(after):])))
	freeAfter := isBlank(after) || kind == Pause || kind == Close || kind == Stop && !freeBefore || endsSpaced
	switch {
	case freeBefore != freeAfter:
		return freeBefore
	case r == '«' || r == '»' || r == '”':
		return r == '«'
	case isSingleQuote(r):
		return !t.singleOpen
	}
	return t.quotes == 0
}

func (t *Tokenizer) scanQuote(r rune, start, end int) {
	opens := t.opensQuote(r, start, end)
	switch {
	case isSingleQuote(r):
		t.scanSingleQuote(opens, start, end)
	case opens:
		t.add(OpenQuote, start, end, openQuoteWord).inner = t.quotes > 0
		t.quotes++
	case t.quotes == 0 && r == '"' && isDigit(byteAt(t.Text, start-1)): // inches
		t.add(Symbol, start, end, `"`)
	default:
		t.quotes = max(t.quotes-1, 0)
		t.add(CloseQuote, start, end, closeQuoteWord).inner = t.quotes > 0
	}
}

// scanSingleQuote tells quotation marks from apostrophes.
func (t *Tokenizer) scanSingleQuote(opens bool, start, end int) {
	const reach = 400 // how far off the closing mark may be
	clitics := t.language.clitics
	letters := skip(t.Text[:min(end+reach, len(t.Text))], end, isWordRune)
	switch {
	case clitics.has(t.keyOf(start, letters)) && !isSingleQuote(firstRune(t.Text[letters:])):
		t.addWord(Clitic, start, letters)
	case opens && closesLater(t.Text[end:min(end+reach, len(t.Text))]):
		t.add(OpenQuote, start, end, openQuoteWord).inner = true
		t.singleOpen = true
	case !opens && t.singleOpen:
		t.add(CloseQuote, start, end, closeQuoteWord).inner = true
		t.singleOpen = false
	case clitics != "" && byteAt(t.Text, start-1)|0x20 == 's': // the dogs' dinner
		t.add(Clitic, start, end, "'")
	default:
		t.add(Symbol, start, end, "’")
	}
}

// closesLater reports whether a single quotation mark ends a word on the first line of text.
func closesLater(text string) bool {
	text, _, _ = strings.Cut(text, "\n")
	for i, r := range text {
		if _, size := runeAt(text, i); isSingleQuote(r) && i > 0 && text[i-1] != ' ' && !isWordRune(firstRune(text[i+size:])) {
			return true
		}
	}
	return false
}
