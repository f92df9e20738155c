package metrics

import (
	"strings"
	"unicode"
)

// A Tokeniser appends the words of text to dst.
type Tokeniser func(dst []string, text string) []string

// Tokenised splits at white space only, for text that is tokenised already.
func Tokenised(dst []string, text string) []string {
	for word := range strings.FieldsFuncSeq(text, isSpace) {
		dst = append(dst, word)
	}
	return dst
}

// Characters splits between all characters and drops white space, as sacreBLEU's char does.
func Characters(dst []string, text string) []string {
	for character := range strings.SplitSeq(text, "") {
		dst = Tokenised(dst, character)
	}
	return dst
}

// Tokenise13a splits raw text as NIST's mteval-v13a does, sacreBLEU's default.
func Tokenise13a(dst []string, text string) []string {
	if strings.ContainsAny(text, "<&\n") {
		// In turn, not at once: "&amp;lt;" ends as "<".
		for _, pair := range [][2]string{{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}} {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	for word := range strings.FieldsFuncSeq(text, isSpace) {
		dst = splitPunctuation(dst, word)
	}
	return dst
}

func splitPunctuation(dst []string, word string) []string {
	digitAt := func(i int) bool { return i >= 0 && i < len(word) && '0' <= word[i] && word[i] <= '9' }
	// The standard's pattern for "a stop after a non-digit" consumes both
	// characters, so in a run of stops it sees only every second one.
	start, consumed := 0, -2
	for i := range len(word) {
		var alone bool
		switch word[i] {
		case '.', ',':
			if !digitAt(i-1) && consumed != i-1 {
				consumed = i
			}
			alone = consumed == i || !digitAt(i+1)
		case '-':
			alone = digitAt(i - 1)
		default:
			alone = isSymbol(word[i])
		}
		if alone {
			if start < i {
				dst = append(dst, word[start:i])
			}
			dst, start = append(dst, word[i:i+1]), i+1
		}
	}
	if start < len(word) {
		dst = append(dst, word[start:])
	}
	return dst
}

func isSymbol(c byte) bool {
	return '{' <= c && c <= '~' || '[' <= c && c <= '`' || '!' <= c && c <= '+' && c != '\'' || ':' <= c && c <= '@' || c == '/'
}

// isSpace is Python's idea of white space, which takes in four ASCII separators.
func isSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }
