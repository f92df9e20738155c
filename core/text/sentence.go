package text

import (
	"strings"
	"unicode"
)

// A sentence is cut at the first comma or the like after softLimit tokens, and
// anywhere at hardLimit, so that the time and memory of a search stay bounded.
const (
	softLimit = 80
	hardLimit = 140
)

// A Tokenizer cuts text into sentences and tokens. It reuses its memory, so each goroutine needs its own.
type Tokenizer struct {
	Sentence // the one that Next found

	position   int
	quotes     int  // double quotations open on this line
	singleOpen bool // likewise for single ones
	cut        bool // the last sentence was cut for its length

	words []byte // what SourceWords and TargetWords return
	ends  []int
}

// NewTokenizer returns a Tokenizer for the language with this tag.
func NewTokenizer(tag string) *Tokenizer {
	return &Tokenizer{Sentence: Sentence{language: languageOf(tag)}}
}

// Reset starts on a new text.
func (t *Tokenizer) Reset(text string) {
	t.Text, t.position = text, 0
	t.startLine()
}

func (t *Tokenizer) startLine() { t.quotes, t.singleOpen, t.cut = 0, false, false }

// Next moves to the next sentence, and reports whether there is one. No sentence
// crosses a line end or a tab, and only blanks lie between sentences.
func (t *Tokenizer) Next() bool {
	t.Tokens, t.keys = t.Tokens[:0], t.keys[:0]
	for t.skipBlanks() && t.position < len(t.Text) {
		_, size := runeAt(t.Text, t.position)
		t.position += size
		t.startLine()
	}
	if t.position == len(t.Text) {
		return false
	}
	t.resumed, t.cut = t.cut, false
	for stopped := false; ; {
		t.scanToken()
		last := &t.Tokens[len(t.Tokens)-1]
		stopped = last.Kind == Stop || stopped && (last.Kind == Close || last.Kind == CloseQuote)
		if t.skipBlanks() {
			break
		}
		spaced := t.position > last.End
		if spaced && (t.endsMarker() || t.startsCell(last.End)) || stopped && t.startsSentence(t.position, spaced) {
			break
		}
		if t.cut = len(t.Tokens) >= hardLimit || len(t.Tokens) >= softLimit && last.Kind == Pause; t.cut {
			break
		}
	}
	t.finish()
	return true
}

// Whole takes all of text as one sentence, and reports whether it has at most limit tokens.
func (t *Tokenizer) Whole(text string, limit int) bool {
	t.Reset(text)
	t.Tokens, t.keys, t.resumed = t.Tokens[:0], t.keys[:0], false
	for t.position = skip(text, 0, isBlank); t.position < len(text); t.position = skip(text, t.position, isBlank) {
		if t.scanToken(); len(t.Tokens) > limit {
			return false
		}
	}
	t.finish()
	return true
}

// skipBlanks moves to the next token of the line, or else reports that the line has ended.
func (t *Tokenizer) skipBlanks() (ended bool) {
	if byteAt(t.Text, t.position) == ' ' && isLetter(byteAt(t.Text, t.position+1)) {
		t.position++
		return false
	}
	t.position, ended = t.afterBlanks(t.position)
	return ended
}

func (t *Tokenizer) afterBlanks(i int) (next int, lineEnded bool) {
	for {
		r, size := runeAt(t.Text, i)
		if ended := isLineEnd(r); ended || !isBlank(r) {
			return i, ended
		}
		i += size
	}
}

// startsSentence reports whether a new sentence starts at i, given that a stop came before.
func (t *Tokenizer) startsSentence(i int, spaced bool) bool {
	r, size := runeAt(t.Text, i)
	kind := markKind(r)
	switch {
	case kind == Close || kind == Pause || kind == Stop:
		return false
	case isQuote(r):
		return t.opensQuote(t.doubled(r, i, i+size)) && !unicode.IsLower(firstRune(t.Text[i+size:]))
	case spaced:
		return !unicode.IsLower(r)
	}
	return isUnspaced(r) && t.Tokens[len(t.Tokens)-1].Kind == Stop || kind == Inverted
}

// startsCell reports whether the blanks since end hold a tab, as between the cells of a table.
func (t *Tokenizer) startsCell(end int) bool {
	return t.Text[end:t.position] != " " && strings.Contains(t.Text[end:t.position], "\t")
}

// finish finds the initial and the kept words, and the case of the sentence.
func (t *Tokenizer) finish() {
	t.whole = len(t.Tokens)
	t.markKept()
	var words [Mixed + 1]int
	initial, longSmall, longUpper, stops := !t.resumed, false, false, false
	for i := range t.Tokens {
		token := &t.Tokens[i]
		switch token.Kind {
		case Word, Elision:
			token.Initial, initial = initial, false
			if token.Kept { // "5 kg" is the same when shouted
				continue
			}
			words[token.Case]++
			long := token.End-token.Start > 4
			longSmall = longSmall || long && token.Case == Lower
			longUpper = longUpper || long && token.Case == Upper
		case Stop:
			initial, stops = true, true
		case Inverted, OpenQuote:
			initial = initial || i > 0 && t.Tokens[i-1].Kind == Pause
		case Pause:
			initial = t.Text[token.Start] == ':'
		case Number, Verbatim, Unspaced:
			initial = false
		}
	}
	switch {
	case words[Lower]+words[Mixed] == 0 && (longUpper || words[Upper] > 1) && !t.hasSmallLetters():
		t.Case = Upper
	case words[Title] >= 4 && words[Title] > words[Lower] && !longSmall && !stops && !t.language.capitalNouns:
		t.Case = Title
	default:
		t.Case = Lower
	}
	t.markNames()
	t.keepCapitals()
	if t.language == &french {
		t.accentInitials()
	}
}

// keepCapitals gives their capitals back to the keys of words that mean something else without them.
func (s *Sentence) keepCapitals() {
	for i := range s.Tokens {
		token := &s.Tokens[i]
		if token.Case != Lower && token.Kind == Word && !s.owesCase(i) && s.language.cased.has(s.Spelling(i)) {
			token.folded = len(s.keys) - token.keyStart
			s.keys = append(s.keys, s.Spelling(i)...)
			token.keyStart, token.keyEnd = token.keyStart+token.folded, token.keyEnd+token.folded
		}
	}
}

// hasSmallLetters tells "Y" and "A", which may be shouted, from longer words in title case.
func (t *Tokenizer) hasSmallLetters() bool {
	for i, token := range t.Tokens {
		if token.Case == Title && !token.Kept && unicode.IsLower(lastRune(t.Spelling(i))) {
			return true
		}
	}
	return false
}
