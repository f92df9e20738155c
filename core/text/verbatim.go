package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// objectRune stands in text for something that is not text, such as an element of HTML.
const objectRune = 0xFFFC

// maxPlaceholder bounds the search for a closing mark, which keeps scanning linear.
const maxPlaceholder = 120

// verbatimEnd finds the end of an emoji, placeholder, tag, path or handle that
// starts with the mark r at text[start:end]. It returns 0 if there is none.
func verbatimEnd(text string, r rune, start, end int) int {
	near := text[:min(start+maxPlaceholder, len(text))]
	next := byteAt(text, end)
	switch r {
	case '{':
		if message := messageEnd(text, start); message > 0 {
			return message
		}
		return bracesEnd(near, start)
	case '%':
		if next == '{' {
			return bracesEnd(near, end)
		} else if !isDigit(byteAt(text, start-1)) {
			return formatEnd(near, end)
		}
	case '$':
		if next == '{' {
			return bracesEnd(near, end)
		} else if isLetter(next) && !isWordRune(lastRune(text[:start])) {
			return skip(text, end, isNameRune)
		}
	case '<':
		if isLetter(next) || next == '/' || next == '%' {
			return closedBy(near, end, ">", "<\r\n")
		}
	case ':', ';':
		if face := skip(near, end, isFaceRune); face > end && face <= end+3 && startsWord(text, start) && !isWordRune(firstRune(text[face:])) {
			return face
		} else if r == ':' && isLower(next) && start > 0 && startsWord(text, start) { // :name and :smile:
			name := skip(text, end, isNameRune)
			if byteAt(text, name) == ':' {
				name++
			}
			return name
		}
	case '\x1b': // a terminal's colour code
		if code := skip(near, end+1, isCodeRune); next == '[' && isLetter(byteAt(text, code)) {
			return code + 1
		}
	case '`':
		if next == '%' { // `%s'
			if quoted := formatEnd(near, end+1); quoted > 0 && byteAt(text, quoted) == '\'' {
				return quoted + 1
			}
		}
		return closedBy(near, end, "`", "\r\n")
	case '@', '#', '_':
		if name := skip(text, end, isNameRune); name > end && startsWord(text, start) && (r != '#' || !isDigit(next)) {
			return name
		}
	case '/', '~', '.', '-', '*', '\\':
		if startsPath(text[start:]) && startsWord(text, start) {
			return addressEnd(text, end+1)
		}
	}
	if isEmoji(r) || r > 0x20 && isEmojiModifier(firstRune(text[end:])) {
		return emojiEnd(text, end)
	}
	if r == utf8.RuneError || r == objectRune || unicode.IsControl(r) {
		return end
	}
	return 0
}

// joinedEnd extends a placeholder that ends at text[i] over those that dots or colons join to it: %s.%s, {host}:{port}.
func joinedEnd(text string, i int) int {
	for {
		next := skip(text[:min(i+2, len(text))], i, func(r rune) bool { return r == '.' || r == ':' })
		if next == i || !startsPlaceholder(rune(byteAt(text, next))) {
			return i
		}
		end := verbatimEnd(text, rune(text[next]), next, next+1)
		if end == 0 {
			return i
		}
		i = end
	}
}

func startsPlaceholder(r rune) bool { return r == '%' || r == '{' || r == '$' }

func isNameRune(r rune) bool { return r == '_' || isSpacedRune(r) }

// isFaceRune reports the noses and mouths of emoticons.
func isFaceRune(r rune) bool { return strings.ContainsRune("-)(DP", r) }

func isCodeRune(r rune) bool { return r == ';' || r >= '0' && r <= '9' }

// startsPath reports /usr, ~/notes, ./run, .profile, *.md, .NET, \n and --option.
func startsPath(text string) bool {
	for _, prefix := range [...]string{"/", "~/", "./", "../", ".", "*.", "--", `\`} {
		if strings.HasPrefix(text, prefix) && isLower(byteAt(text, len(prefix))) {
			return true
		}
	}
	return text[0] == '.' && isUpper(byteAt(text, 1)) && isUpper(byteAt(text, 2))
}

func emojiEnd(text string, i int) int {
	const joiner = 0x200D
	for last := rune(0); ; {
		r, size := runeAt(text, i)
		if !isEmoji(r) && !isEmojiModifier(r) && r != joiner && (last != joiner || !unicode.IsSymbol(r)) {
			return i
		}
		i, last = i+size, r
	}
}

// closedBy finds the end of the first closing mark after text[i], unless something forbidden comes before it.
func closedBy(text string, i int, closing, forbidden string) int {
	inside, _, found := strings.Cut(text[i:], closing)
	if !found || inside == "" || strings.ContainsAny(inside, forbidden) {
		return 0
	}
	return i + len(inside) + len(closing)
}

// bracesEnd finds the end of {name}, { $name }, {{ name }} or {% tag %}. Prose in braces is no placeholder.
func bracesEnd(text string, start int) int {
	switch {
	case strings.HasPrefix(text[start:], "{{{"):
		return closedBy(text, start+3, "}}}", "\r\n")
	case strings.HasPrefix(text[start:], "{{"):
		return closedBy(text, start+2, "}}", "\r\n")
	case strings.HasPrefix(text[start:], "{%"):
		return closedBy(text, start+2, "%}", "\r\n")
	}
	end := closedBy(text, start+1, "}", "{\r\n")
	if end > 0 && strings.Contains(strings.TrimSpace(text[start+1:end-1]), " ") {
		return 0
	}
	return end
}

// messageEnd finds the end of an argument of ICU's MessageFormat, such as {n, plural, one {...} other {...}}, or returns 0.
func messageEnd(text string, start int) int {
	text = text[:min(start+4*maxPlaceholder, len(text))]
	name := skip(text, start+1, isNameRune)
	if byteAt(text, name) != ',' {
		return 0
	}
	kind := strings.TrimLeft(text[name+1:], " ")
	if !list(" plural select selectordinal number date time ").has(kind[:skip(kind, 0, isNameRune)]) {
		return 0
	}
	for i, depth := name, 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// formatEnd finds the end of a printf directive whose percent sign comes before text[i]: %s, %1$d, %.2f, %(name)s, %1, %NAME%.
func formatEnd(text string, i int) int {
	start := i
	if name := skip(text, i, isNameRune); isUpper(byteAt(text, i)) && name > i+1 && !isLower(text[i+1]) {
		if byteAt(text, name) == '%' {
			return name + 1
		}
		return name
	}
	if byteAt(text, i) == '(' {
		if i = closedBy(text, i+1, ")", " \r\n"); i == 0 {
			return 0
		}
	}
	for strings.IndexByte("0123456789$.-+#*lhz", byteAt(text, i)) >= 0 {
		i++
	}
	if strings.IndexByte("sdifuxXoegcpqrvS@", byteAt(text, i)) >= 0 && (i > start || !isWordRune(firstRune(text[i+1:]))) {
		return i + 1
	}
	if digits := skipDigits(text, start); digits > start {
		return digits
	}
	return 0
}

// entityEnd finds the end of &amp; or &#91; at text[start], or returns 0. An escaped apostrophe takes its clitic along.
func entityEnd(text string, start int) int {
	if text[start] != '&' {
		return 0
	}
	end := start + 1
	for b := byteAt(text, end); end-start < 10 && (isLetter(b) || isDigit(b) || b == '#'); b = byteAt(text, end) {
		end++
	}
	if end < start+3 || byteAt(text, end) != ';' {
		return 0
	}
	if text[start:end] == "&apos" {
		return skip(text, end+1, unicode.IsLower)
	}
	return end + 1
}

// isMailbox reports whether an at sign lies ahead in the word that text starts in.
func isMailbox(text string) bool {
	const longestMailbox = 64
	for i := range min(len(text), longestMailbox) {
		if text[i] == '@' || text[i] <= ' ' {
			return text[i] == '@'
		}
	}
	return false
}

// startsAddress reports whether a word and the text after it make a URL or a Windows path.
func startsAddress(word, after string, dotted bool) bool {
	switch byteAt(after, 0) {
	case ':':
		next := byteAt(after, 1)
		return strings.HasPrefix(after, "://") || next == '\\' || dotted && isDigit(next) ||
			next > ' ' && (word == "mailto" || word == "tel")
	case '/':
		return dotted
	case '?', '#':
		return dotted && isLetter(byteAt(after, 1))
	}
	return false
}

// addressEnd finds the end of an address that goes on at text[i]. Punctuation after it is the sentence's.
func addressEnd(text string, i int) int {
	end := i
	for depth := 0; ; {
		r, size := runeAt(text, i)
		kind := markKind(r)
		switch {
		case isBlank(r) || r == '<' || r == '>' || r == objectRune || r != '\'' && isQuote(r) || r >= 0x3000 && kind != Symbol:
			return end
		case kind == Open:
			depth++
		case kind == Close:
			if depth--; depth < 0 {
				return end
			}
		}
		i += size
		if kind != Pause && kind != Stop && kind != Open && r != '\'' {
			end = i
		}
	}
}
