package document

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The parts of a program's messages that are not words.
const (
	directive = `%(?:\d+\$|\([\w.]+\))?[-+#0'_^:]*(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\d+|\*(?:\d+\$)?)?)?(?:<PRI\w+>|(?:hh|ll|[hlLqjzZtEO])?[a-zA-Z@])`
	others    = `%[A-Z_]{3,}%?|%(?:\d+\$)?#@\w+@|` + directive + `|` + enclosed + `|%[%<>']|%\d+|\{\{[^{}]*\}\}|[$%#]?\{[^{}\s]*(?:\{\w*\}[^{}\s]*)*\}|\$[A-Za-z_]\w*|\$\d|</?[A-Za-z][^<>\n]*>|&#?\w+;|` + option
	enclosed  = "</?%s>|`" + directive + "'" // or the ' would be read as a possessive
	option    = `\B--?[A-Za-z][\w-]*(?:\[?=[^\s,;)"']*[\w\]>])?`
)

var (
	placeholder = regexp.MustCompile(others)
	// In a format string "% d" is a directive, and in any other "50% done" is not.
	formatPlaceholder = regexp.MustCompile(`% \d*\.?\d*l*[cdefgiosux]|` + strings.Replace(others, `%[A-Z_]{3,}%?|`, "", 1))
	unnumbered        = regexp.MustCompile(`^(?:</?|\x60)?(?:%[^%\d(<>'{]|%[<'].|%\d+[^\d$]|\{(?:[:!].*)?\}$)`)
	tagName           = regexp.MustCompile(`^</?([\w:.-]+)`)
	keptTag           = regexp.MustCompile(`(?i)^<(?:code|kbd|samp|var|tt|pre|script|style|math)[\s>]|translate=["']?no|notranslate`)
)

// addMessage adds the words and the placeholders of some text.
func addMessage(pieces []piece, text string, pattern *regexp.Regexp) []piece {
	start, done := 0, 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		found := text[at[0]:at[1]]
		p := piece{kind: code, text: found, spelt: true, ordered: unnumbered.MatchString(found)}
		if tagName.MatchString(found) {
			p = tagPiece(found)
		}
		// The signs in %s.%s or %s::%s are part of a name, which a translation would pull apart.
		if last := len(pieces) - 1; done > 0 && p.spelt && pieces[last].spelt && strings.Trim(text[done:at[0]], "./:=@_-") == "" {
			pieces[last].text = text[start:at[1]]
			pieces[last].ordered = pieces[last].ordered || p.ordered
		} else {
			pieces, start = append(addWords(pieces, text[done:at[0]]), p), at[0]
		}
		done = at[1]
	}
	return addWords(pieces, text[done:])
}

// tagPiece reads a tag of HTML, or of a format like it.
func tagPiece(tag string) piece {
	p, name := piece{kind: point, text: tag, ordered: strings.Contains(tag, "%")}, tagName.FindStringSubmatch(tag)
	if name != nil {
		p.name = "<" + strings.ToLower(name[1])
	}
	switch {
	case name == nil || p.name == "<img" || p.name == "<wbr":
	case p.name == "<br":
		p.kind = lineBreak
	case tag[1] == '/':
		p.kind = closing
	case strings.HasSuffix(tag, "/>"):
		p.kind = code
	case keptTag.MatchString(tag):
		p.kind, p.content = opening, kept
	default:
		p.kind = opening
	}
	return p
}

// wrappedLine finds a line end inside a sentence, after a line too long to have been ended on purpose.
var wrappedLine = regexp.MustCompile(`(?m)^\S(?:\S| \S|\.  \S){38,}[^\s.:?!]\n\p{Ll}`)

// unwrap joins the lines of wrapped sentences, and returns the width that they had, or 0.
func unwrap(text string) (joined string, width int) {
	lines := strings.Split(text, "\n")
	var out strings.Builder
	for i, line := range lines {
		out.WriteString(line)
		if i+1 == len(lines) {
			break
		} else if wrappedLine.MatchString(line + "\n" + lines[i+1]) {
			width = max(width, utf8.RuneCountInString(line), utf8.RuneCountInString(lines[i+1]))
			out.WriteByte(' ')
		} else {
			out.WriteByte('\n')
		}
	}
	return out.String(), width
}

// wrap breaks the lines of prose between words, unless width is 0. Indented lines and columns stay whole.
func wrap(pieces []piece, width int) {
	column, laidOut := 0, false
	for i, p := range pieces {
		if p.kind != words {
			column, laidOut = column+utf8.RuneCountInString(p.text), laidOut || p.kind == lineBreak
			continue
		}
		text := []rune(p.text)
		for j, r := range text {
			if column++; r == ' ' && column == 1 {
				laidOut = true
			} else if r == ' ' && !laidOut && width > 0 {
				rest := text[j+1:]
				if next := slices.IndexFunc(rest, unicode.IsSpace); next > 0 && column+next > width || next < 0 && len(rest) > 0 && column+len(rest) > width {
					text[j] = '\n'
				}
			}
			if text[j] == '\n' {
				column, laidOut = 0, false
			}
		}
		pieces[i].text = string(text)
	}
}

// mnemonic finds the one mark of a label's access key: &File, Save _As, E_xit. An underscore in file_name is none.
var mnemonic = regexp.MustCompile(`^(?:[^_&\n]*(&)|(?:\p{Lu}\p{Ll}*|(?:[^_&\n]* )?)(_))(\pL)[^_&;\n]*$`)

// cutMnemonic takes that mark out of a label, and returns it with its key.
func cutMnemonic(text string) (label, mark, key string) {
	match := mnemonic.FindStringSubmatch(text)
	if match == nil || strings.Count(text, " ") > 7 {
		return text, "", ""
	}
	mark = match[1] + match[2]
	label = strings.Replace(text, mark, "", 1)
	// Labels start with a capital, and Q&A and _GNU are no labels.
	if first, _ := utf8.DecodeRuneInString(label); !unicode.IsUpper(first) || strings.Contains(label, "=") || shouted.MatchString(text) {
		return text, "", ""
	}
	return label, mark, match[3]
}

var shouted = regexp.MustCompile(`\p{Lu}[_&]\p{Lu}|_\p{Lu}{3}`)

// markMnemonic puts the mark before the same key if the words have it, else before their first letter.
func markMnemonic(pieces []piece, mark, key string) {
	isKey := func(r rune) bool { return strings.EqualFold(string(r), key) }
	for _, suits := range []func(rune) bool{isKey, unicode.IsLetter} {
		for i, p := range pieces {
			if at := strings.IndexFunc(p.text, suits); p.kind == words && at >= 0 {
				pieces[i].text = p.text[:at] + mark + p.text[at:]
				return
			}
		}
	}
}

// columnGap parts an option from its description.
var columnGap = regexp.MustCompile(`[^\s.?!](  +)\S`)

// recall returns the memory's translation of a line, with the blanks that a corpus does not keep.
func (t Translator) recall(text string) (string, bool) {
	line := strings.TrimSpace(text)
	if t.Remembered == nil || strings.ContainsAny(line, "\n\t") {
		return "", false
	}
	translation, found := t.Remembered(line, t.Options)
	if gap := columnGap.FindStringSubmatchIndex(line); gap != nil {
		before := strings.Count(line[:gap[2]], " ") + 1
		if words := strings.SplitN(translation, " ", before+1); len(words) > before {
			translation = strings.Join(words[:before], " ") + line[gap[2]:gap[3]] + words[before]
		}
	}
	return strings.Replace(text, line, translation, 1), found
}

// translateMessage translates a string of a program. In a format string, % starts a directive.
func (t Translator) translateMessage(text string, isFormat bool) (string, error) {
	pattern, escape := placeholder, unchanged
	if isFormat {
		pattern = formatPlaceholder
	}
	text, width := unwrap(text)
	if translation, found := t.recall(text); found {
		pieces := []piece{{text: translation}}
		wrap(pieces, width)
		return pieces[0].text, nil
	}
	text, mark, key := cutMnemonic(text)
	source, done := []piece(nil), 0
	for _, at := range columnGap.FindAllStringSubmatchIndex(text, -1) {
		source, done = append(addMessage(source, text[done:at[2]], pattern), piece{kind: lineBreak, text: text[at[2]:at[3]]}), at[3]
	}
	source = addMessage(source, text[done:], pattern)
	if isFormat && !slices.ContainsFunc(source, func(p piece) bool { return p.kind == words && strings.Contains(p.text, "%") }) {
		escape = strings.NewReplacer("%", "%%").Replace // a glossary may bring one
	}
	pieces, err := t.translate(source)
	if mark != "" {
		markMnemonic(pieces, mark, key)
	}
	wrap(pieces, width)
	return join(pieces, escape), err
}
