package text

import (
	"cmp"
	"strings"
	"unicode"
)

// scanNumber adds a number, time, date or version whose digits start at i, with its suffix; or a code that starts with digits.
func (t *Tokenizer) scanNumber(start, i int) {
	text := t.Text
	end := skipDigits(text, i)
	grouped := end-i <= 3 && t.language.decimal == ','
	for {
		r, size := runeAt(text, end)
		next := skipDigits(text, end+size)
		grouped = grouped && next == end+size+3
		if next == end+size || !strings.ContainsRune(".,:/-–", r) && (!grouped || !isGroupSpace(r)) {
			break
		}
		end = next
	}
	if clock := t.clockEnd(i, end); clock > end {
		t.add(Number, start, clock, numberWord)
		return
	}
	if isEmojiModifier(firstRune(text[end:])) {
		t.add(Verbatim, start, emojiEnd(text, end), verbatimWord)
		return
	}
	wordEnd, shape := end, shape{}
	if r := firstRune(text[end:]); isNameRune(r) || r == '-' || r == '@' || r == '.' && isMailbox(text[end:]) || t.dottedSuffix(end) {
		wordEnd, shape = t.wordEnd(end)
	}
	rest := text[end:wordEnd]
	suffix := t.language.suffixes.has(rest)
	compound := len(rest) > 2 && rest[0] == '-' && !shape.code && !shape.dotted && shape.apostrophe == 0
	if strings.ContainsAny(text[start:end], ".,") && !suffix && (units.has(rest) || shortUnits.has(rest)) { // 3,5kg
		t.add(Number, start, end, numberWord)
		t.addWord(Word, end, wordEnd)
		return
	}
	if startsAddress(text[start:wordEnd], text[wordEnd:], shape.dotted) {
		t.add(Verbatim, start, addressEnd(text, wordEnd), verbatimWord)
		return
	} else if rest != "" && !suffix && !compound {
		t.add(Verbatim, start, wordEnd, verbatimWord)
		return
	}
	key := numberWord
	if digits := text[start:end]; len(digits) == 4 && skipDigits(digits, 0) == 4 && digits >= "1000" && digits < "2100" {
		key = yearWord
	}
	t.add(Number, start, end, key)
	switch {
	case compound:
		t.addWord(Suffix, end, wordEnd)
	case suffix && t.language == &english && rest != "s":
		t.add(Suffix, end, wordEnd, ordinalWord)
	case suffix:
		t.addSuffix(end, wordEnd)
	case t.language.dotOrdinals && end-start <= 2 && len(t.Tokens) > 1 && strings.HasPrefix(text[end:], ". ") && unicode.IsLetter(firstRune(text[end+2:])):
		t.addSuffix(end, end+1)
	}
}

// clockEnd is the end of a French time such as "11 h 20" or "9h05" whose hours are text[start:end], or 0.
func (t *Tokenizer) clockEnd(start, end int) int {
	if t.language.hourMark == "" || end-start > 2 {
		return 0
	}
	mark := skip(t.Text, end, isGroupSpace)
	if byteAt(t.Text, mark) != 'h' {
		return 0
	}
	minutes := skip(t.Text, mark+1, isGroupSpace)
	if end = skipDigits(t.Text, minutes); end != minutes+2 || t.Text[minutes] > '5' || isWordRune(firstRune(t.Text[end:])) {
		return 0
	}
	return end
}

// clock returns the hours and minutes of number i, if it can only be a time of day.
func (s *Sentence) clock(i int) (hours, minutes string) {
	number := s.Spelling(i)
	lead, tail := skipDigits(number, 0), len(number)-2
	if lead == 0 || lead > 2 || tail <= lead || skipDigits(number, tail) != len(number) {
		return "", ""
	}
	// 11:20 may also be a score, a ratio or a verse.
	mark := strings.TrimFunc(number[lead:tail], isGroupSpace)
	if mark == "h" || mark == "." && i+1 < s.whole && s.Spelling(i+1) == "Uhr" ||
		mark == ":" && i > 0 && list(" at around after before until ").has(view(s.Key(i-1))) && number[tail] <= '5' {
		return number[:lead], number[tail:]
	}
	return "", ""
}

// dottedSuffix reports the Spanish 1.º and 3.er.
func (t *Tokenizer) dottedSuffix(i int) bool {
	return byteAt(t.Text, i) == '.' && t.language.suffixes.has(t.Text[i:min(i+3, len(t.Text))])
}

func (t *Tokenizer) addSuffix(start, end int) {
	token := t.add(Suffix, start, end, string(suffixMark))
	t.keys = append(t.keys, t.Text[start:end]...)
	token.keyEnd = len(t.keys)
}

func isGroupSpace(r rune) bool { return r == ' ' || r == 0xA0 || r == 0x2009 || r == 0x202F }

// appendNumber appends number i of s with the separators of another language, if its value is beyond doubt.
func (s *Sentence) appendNumber(dst []byte, i int, to *language) []byte {
	number, from := s.Spelling(i), s.language
	if hours, minutes := s.clock(i); hours != "" && to.decimal != 0 {
		return append(append(append(dst, hours...), cmp.Or(to.hourMark, ":")...), minutes...)
	}
	if from.decimal == 0 || to.decimal == 0 || from.decimal == to.decimal || !s.isAmount(i) {
		return append(dst, number...)
	}
	for _, r := range number {
		switch {
		case r == rune(from.decimal):
			dst = append(dst, to.decimal)
		case r == '.' || r == ',' || isGroupSpace(r):
			dst = append(dst, to.thousands...)
		default:
			dst = append(dst, string(r)...)
		}
	}
	return dst
}

// isAmount reports whether number i is written by its language's rules for amounts, and can be read in no other way.
func (s *Sentence) isAmount(i int) bool {
	if i > 0 && s.language.labels.has(view(s.Key(i-1))) {
		return false
	}
	number := strings.TrimLeft(s.Spelling(i), "+-−")
	if dash := strings.IndexAny(number, "-–"); dash > 0 { // a range
		return s.readsAsAmount(i, number[:dash]) && s.readsAsAmount(i, strings.TrimLeft(number[dash:], "-–"))
	}
	return s.readsAsAmount(i, number)
}

func (s *Sentence) readsAsAmount(i int, number string) bool {
	whole, fraction, decimal := strings.Cut(number, string(rune(s.language.decimal)))
	if whole == "" || skipDigits(fraction, 0) < len(fraction) {
		return false
	}
	lead := skipDigits(whole, 0)
	if lead == len(whole) {
		if s.language.decimal == ',' { // in much of the Americas 1,500 is fifteen hundred
			return len(fraction) != 3 || whole == "0"
		}
		return s.isMeasured(i)
	}
	groups, separator := 0, firstRune(whole[lead:])
	for rest := whole[lead:]; rest != ""; groups++ {
		r, size := runeAt(rest, 0)
		if r != separator || skipDigits(rest, size) != size+3 {
			return false
		}
		rest = rest[size+3:]
	}
	// Telephone numbers and network addresses come in threes too.
	round := decimal || strings.HasSuffix(whole, "000")
	return lead <= 3 && whole[0] != '0' &&
		(separator == ',' || separator == '.' && (groups < 3 || round) || isGroupSpace(separator) && (groups < 2 || round))
}

// isMeasured tells "3.5 km" and "$3.50" from "Python 3.12" and "at 9.30 a.m.".
func (s *Sentence) isMeasured(i int) bool {
	if i > 0 && (isCurrency(firstRune(s.Spelling(i-1))) || list(" is was are were about than equals = ").has(s.Spelling(i-1))) ||
		s.kindAt(i+1) == Word && (s.isUnit(i+1) || s.isCurrencyCode(i+1)) || s.kindAt(i-1) == Word && s.isCurrencyCode(i-1) {
		return true
	}
	if i+1 == s.whole || i > 0 && s.Tokens[i-1].Case != Lower {
		return i+1 < s.whole && s.Spelling(i+1) == "%"
	}
	next := s.Tokens[i+1]
	return next.Kind == Symbol && s.Spelling(i+1) != "-" ||
		next.Kind == Word && next.Case != Title && !list(" am pm a.m. p.m. and or is was ").has(view(s.Key(i+1)))
}

// ordinalSuffix is the English suffix for a number that ends in these digits.
func ordinalSuffix(digits []byte) string {
	if n := len(digits); n < 2 || digits[n-2] != '1' {
		switch digits[n-1] {
		case '1':
			return "st"
		case '2':
			return "nd"
		case '3':
			return "rd"
		}
	}
	return "th"
}
