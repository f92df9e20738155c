package text

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

//go:generate go run compositions_generate.go

func isLower(b byte) bool  { return b-'a' < 26 }
func isUpper(b byte) bool  { return b-'A' < 26 }
func isLetter(b byte) bool { return isLower(b | 0x20) }
func isDigit(b byte) bool  { return b-'0' < 10 }

// byteAt is text[i], or 0 outside it.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// runeAt is the character at text[i]. The end of the text reads as a line end.
func runeAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return '\n', 0
	}
	return utf8.DecodeRuneInString(text[i:])
}

func firstRune(text string) rune {
	r, _ := runeAt(text, 0)
	return r
}

func lastRune(text string) rune {
	if text == "" {
		return '\n'
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// skip returns the end of the characters from text[i] on that are ok.
func skip(text string, i int, ok func(rune) bool) int {
	for i < len(text) {
		r, size := runeAt(text, i)
		if !ok(r) {
			break
		}
		i += size
	}
	return i
}

func skipDigits(text string, i int) int {
	for isDigit(byteAt(text, i)) {
		i++
	}
	return i
}

// isWordRune reports whether r is a letter, a digit or an accent.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || isDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !isEmojiModifier(r)
}

// isSpacedRune reports whether r can be part of a word that spaces set off.
func isSpacedRune(r rune) bool { return isWordRune(r) && !isUnspaced(r) }

func isUnspaced(r rune) bool {
	return r >= 0x2E80 && (isHiragana(r) || isKatakana(r) || unicode.Is(unicode.Han, r))
}

func isHiragana(r rune) bool { return r >= 0x3041 && r <= 0x309F }

func isKatakana(r rune) bool {
	return r >= 0x30A1 && r <= 0x30FF && r != '・' || r >= 0xFF66 && r <= 0xFF9F || r == 0x3099 || r == 0x309A
}

// isInvisible reports soft hyphens, zero-width characters and direction marks.
func isInvisible(r rune) bool {
	return r == 0xAD || r >= 0x200B && (r <= 0x200F || r >= 0x202A && r <= 0x202E || r >= 0x2060 && r <= 0x2069 || r == 0xFEFF)
}

// isBlank reports what lies between tokens.
func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

func isLineEnd(r rune) bool {
	return r >= '\n' && r <= '\r' || r == 0x85 || r == 0x2028 || r == 0x2029
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '´' }

func isEmoji(r rune) bool {
	return r >= 0x2600 && (r <= 0x27BF || r >= 0x2B00 && r <= 0x2BFF || r >= 0x1F000 && r <= 0x1FAFF)
}

// isEmojiModifier reports variation selectors, the keycap and the tags of flags.
func isEmojiModifier(r rune) bool {
	return r == 0xFE0E || r == 0xFE0F || r == 0x20E3 || r >= 0xE0020 && r <= 0xE007F
}

// appendKey appends word in lower case and normal form, and says which capitals it had.
func appendKey(dst []byte, word string) ([]byte, Case) {
	start := len(dst)
	dst = append(dst, word...)
	capitals, small := 0, 0
	for i, b := range dst[start:] {
		switch {
		case isLower(b):
			small++
		case isUpper(b):
			capitals++
			dst[start+i] = b | 0x20
		case b >= utf8.RuneSelf:
			for _, r := range word[i:] {
				if unicode.IsLower(r) && r != 'ß' {
					small++
				} else if unicode.IsUpper(r) {
					capitals++
				}
			}
			return appendNormal(dst[:start], word, true), caseOf(word, capitals, small)
		}
	}
	return dst, caseOf(word, capitals, small)
}

func caseOf(word string, capitals, small int) Case {
	switch {
	case capitals == 0:
		return Lower
	case capitals == 1 && unicode.IsUpper(firstRune(word)):
		return Title
	case small == 0:
		return Upper
	}
	return Mixed
}

// appendNormal appends word with composed accents, plain apostrophes and hyphens, and nothing invisible.
func appendNormal(dst []byte, word string, lower bool) []byte {
	var last rune
	for _, r := range word {
		switch {
		case r < 0xAD:
		case isApostrophe(r):
			r = '\''
		case r == '‐' || r == '‑':
			r = '-'
		case isInvisible(r):
			// Joiners are part of the spelling in Arabic and Indic scripts.
			if last < 0x600 || r != 0x200C && r != 0x200D {
				continue
			}
		case r >= 0x300:
			if composed, ok := compose(last, r); ok {
				dst, r = dst[:len(dst)-utf8.RuneLen(last)], composed
			}
		}
		if lower {
			r = unicode.ToLower(r)
		}
		dst, last = utf8.AppendRune(dst, r), r
	}
	return dst
}

// compose is one step of Unicode's NFC. The usual library would bring fmt and os into the WebAssembly module.
func compose(base, mark rune) (rune, bool) {
	const syllables, leads, vowels, tails = 0xAC00, 0x1100, 0x1161, 0x11A7 // Hangul
	switch {
	case uint32(base-leads) < 19 && uint32(mark-vowels) < 21:
		return syllables + ((base-leads)*21+mark-vowels)*28, true
	case uint32(base-syllables) < 19*21*28 && (base-syllables)%28 == 0 && uint32(mark-tails-1) < 27:
		return base + mark - tails, true
	case base > 0xFFFF || mark > 0xFFFF:
		return 0, false
	}
	i, ok := slices.BinarySearch(composedPairs[:], uint32(mark)<<16|uint32(base))
	if !ok {
		return 0, false
	}
	return rune(composedLetters[i]), true
}

func appendUpper(dst []byte, word string) []byte {
	for _, r := range word {
		if r == 'ß' {
			dst = append(dst, "SS"...)
		} else {
			dst = utf8.AppendRune(dst, unicode.ToUpper(r))
		}
	}
	return dst
}

// appendWithFirst appends word with its first letter changed.
func appendWithFirst(dst []byte, word string, change func(rune) rune) []byte {
	first, size := utf8.DecodeRuneInString(word)
	return append(utf8.AppendRune(dst, change(first)), word[size:]...)
}
