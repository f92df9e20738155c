package markup

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// readReference decodes what starts with the ampersand at s[start], and says where that ends.
func readReference(s string, start int, inAttribute bool) (decoded string, end int) {
	end = start + 1
	inName := func(b byte) bool { return isLetter(b) || isDigit(b) }
	if byteAt(s, end) == '#' {
		if end++; byteAt(s, end)|0x20 == 'x' {
			end++
			inName = func(b byte) bool { return isDigit(b) || (b|0x20)-'a' < 6 }
		} else {
			inName = isDigit
		}
	}
	for inName(byteAt(s, end)) {
		end++
	}
	if byteAt(s, end) == ';' {
		end++
	}
	spelling := s[start:end]
	switch spelling { // most pages need no more, and then the table is never built
	case "&", "&amp;":
		return "&", end
	case "&lt;":
		return "<", end
	case "&gt;":
		return ">", end
	case "&quot;":
		return `"`, end
	case "&nbsp;":
		return "\u00a0", end
	}
	decoded = html.UnescapeString(spelling)
	if decoded == spelling {
		return decoded, end
	}
	// A few old names need no semicolon: "&copy2031". In an attribute they must stand alone.
	_, size := utf8.DecodeRuneInString(decoded)
	rest := decoded[size:]
	if !strings.HasSuffix(spelling, rest) {
		rest = ""
	}
	if inAttribute && spelling[1] != '#' && (rest != "" || s[end-1] != ';' && byteAt(s, end) == '=') {
		return spelling, end
	}
	return decoded[:len(decoded)-len(rest)], end - len(rest)
}

// hasLetters reports whether HTML text has any, outside its references.
func hasLetters(text string) bool {
	inReference := false
	for _, r := range text {
		inReference = r == '&' || inReference && (r == '#' || isWordRune(r))
		if !inReference && unicode.IsLetter(r) {
			return true
		}
	}
	return false
}

// writeEscaped writes text so that it stays text.
func (p *passage) writeEscaped(text string) {
	out, done := p.w.out, 0
	for i, r := range text {
		escape := ""
		switch {
		case r == '&':
			escape = "&amp;"
		case r == '<':
			escape = "&lt;"
		case r == '>':
			escape = "&gt;"
		case r == '"' && p.quote == '"':
			escape = "&quot;"
		case r == '\'' && p.quote == '\'':
			escape = "&#39;"
		case r >= utf8.RuneSelf && r != utf8.RuneError && p.w.legacy:
			out = append(append(out, text[done:i]...), "&#"...)
			out, done = append(strconv.AppendInt(out, int64(r), 10), ';'), i+utf8.RuneLen(r)
		}
		if escape != "" {
			out, done = append(append(out, text[done:i]...), escape...), i+1
		}
	}
	p.w.out = append(out, text[done:]...)
}

// quoteFrom puts quotation marks around out[start:], the translation of a value that had none.
func quoteFrom(out []byte, start int) []byte {
	if slices.Contains(out[start:], '"') { // one that was copied
		out = append(out[:start], strings.ReplaceAll(string(out[start:]), `"`, "&quot;")...)
	}
	return append(slices.Insert(out, start, '"'), '"')
}
