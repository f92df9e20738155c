// Package po parses gettext's PO files, and remembers where each part stands so that they can be edited in place.
package po

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/charset"
)

// A File is a parsed PO file. All offsets are in its Text.
type File struct {
	Text     string
	Encoding encoding.Encoding
	Header   *Entry // nil if there is none
	Entries  []*Entry
	Obsolete []int // the lines of such entries
}

// A Field is a keyword and its strings, from Start to the End of the last one.
type Field struct {
	Keyword, Value string
	Start, End     int
}

// An Entry is a message and its translations.
type Entry struct {
	Line                int
	Context, ID, Plural *Field // only ID is never nil
	Forms               []*Field
	Flags               []string
	// FlagsAt is just after the "#," of its flags if it has any, else the start of the line where they belong.
	FlagsAt int
}

// Fuzzy reports a translation that awaits review.
func (e *Entry) Fuzzy() bool { return slices.Contains(e.Flags, "fuzzy") }

// Charset finds the encoding that a header declares.
var Charset = regexp.MustCompile(`(?i)Content-Type:[^\r\n]*?charset=([\w.:-]+)`)

var declaration = regexp.MustCompile(`\A(?:\s*#[^\r\n]*[\r\n])*\s*msgid\s*""\s*msgstr\s*(?:"[^\r\n]*"\s*)*?"[^\r\n]*?` + Charset.String())

// Parse parses the bytes of a file.
func Parse(data string) (*File, error) {
	text, code, err := charset.Decode(data, declaration)
	if err != nil {
		return nil, err
	}
	p := parser{File: &File{Text: text, Encoding: code}, entry: &Entry{FlagsAt: -1}}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	for line := range strings.Lines(text) {
		p.line++
		if err := p.read(line); err != nil {
			return nil, &lines.Error{Line: p.line, Err: err}
		}
		p.offset += len(line)
	}
	if p.finish(); p.field != nil {
		return nil, &lines.Error{Line: p.entry.Line, Err: errors.New("the entry has no msgstr")}
	}
	return p.File, nil
}

type parser struct {
	*File
	line, offset int
	entry        *Entry
	field        *Field // that further strings would continue
	value        []byte
}

var (
	keyword = regexp.MustCompile(`^(?:msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)`)
	numeric = regexp.MustCompile(`^(?:[0-7]{1,3}|x[[:xdigit:]]{1,2})`)
)

func (p *parser) read(line string) error {
	rest := strings.TrimSpace(line)
	start := p.offset + strings.Index(line, rest)
	if rest == "" {
		return nil
	} else if strings.Contains(rest, "\rmsg") {
		return errors.New("some lines end in CR alone, and others do not: save the file with LF or CRLF")
	} else if rest[0] == '#' {
		p.comment(rest, start)
		return nil
	}
	end := start + len(rest)
	if word := keyword.FindString(rest); word != "" {
		if err := p.begin(&Field{Keyword: word, Start: start}); err != nil {
			return err
		}
		rest = strings.TrimSpace(rest[len(word):])
	}
	for first := true; first || rest != "" && rest[0] != '#'; first = false {
		if p.field == nil || !strings.HasPrefix(rest, `"`) {
			return errors.New("expected msgid, msgstr or a quoted string, as in a PO file")
		}
		var err error
		if p.value, rest, err = unquote(p.value, rest[1:]); err != nil {
			return err
		}
		p.field.End, rest = end-len(rest), strings.TrimSpace(rest)
	}
	return nil
}

func (p *parser) comment(text string, start int) {
	p.finish()
	switch e := p.entry; {
	case strings.HasPrefix(text, "#~"):
		if strings.HasPrefix(strings.TrimSpace(text[2:]), "msgid ") {
			p.Obsolete = append(p.Obsolete, p.line)
		}
		e.Flags, e.FlagsAt = nil, -1
	case strings.HasPrefix(text, "#,"):
		if flags := strings.Fields(strings.ReplaceAll(text[2:], ",", " ")); len(flags) > 0 {
			e.Flags, e.FlagsAt = append(e.Flags, flags...), start+2
		}
	case strings.HasPrefix(text, "#|") && e.FlagsAt < 0:
		e.FlagsAt = p.offset
	}
}

func (p *parser) begin(field *Field) error {
	if p.keepValue(); field.Keyword == "msgctxt" || field.Keyword == "msgid" {
		p.finish()
	}
	e := p.entry
	switch word := field.Keyword; {
	case word == "msgctxt" && p.field == nil:
		e.Context, e.Line = field, p.line
	case word == "msgid" && e.ID == nil:
		e.ID, e.Line = field, p.line
	case word == "msgid_plural" && e.ID != nil && p.field == e.ID:
		e.Plural = field
	case word == "msgstr" && e.ID != nil && p.field == e.ID, e.Plural != nil && word == fmt.Sprintf("msgstr[%d]", len(e.Forms)):
		e.Forms = append(e.Forms, field)
	default:
		return fmt.Errorf("%s is out of place", word)
	}
	if p.field, p.value = field, p.value[:0]; e.FlagsAt < 0 {
		e.FlagsAt = p.offset
	}
	return nil
}

func (p *parser) keepValue() {
	if p.field != nil {
		p.field.Value = strings.ToValidUTF8(string(p.value), "\ufffd") // an escape can spell any byte
	}
}

// finish adds the entry, if it is complete.
func (p *parser) finish() {
	e := p.entry
	if len(e.Forms) == 0 {
		return
	}
	if p.keepValue(); e.ID.Value != "" || e.Context != nil {
		p.Entries = append(p.Entries, e)
	} else if p.Header == nil {
		p.Header = e
	}
	p.entry, p.field = &Entry{FlagsAt: -1}, nil
}

// unquote appends a string's value, and returns what follows its closing mark.
func unquote(value []byte, text string) ([]byte, string, error) {
	for {
		i := strings.IndexAny(text, `"\`)
		if i < 0 || text[i:] == `\` {
			return nil, "", errors.New("a quotation mark is never closed")
		}
		if value, text = append(value, text[:i]...), text[i:]; text[0] == '"' {
			return value, text[1:], nil
		}
		if known := strings.IndexByte(escapes, text[1]); known >= 0 {
			value, text = append(value, escaped[known]), text[2:]
			continue
		}
		digits := numeric.FindString(text[1:])
		number, err := strconv.ParseUint("0"+digits, 0, 8)
		if digits == "" || err != nil {
			return nil, "", fmt.Errorf(`unknown escape \%.1s: write a backslash as \\`, text[1:])
		}
		value, text = append(value, byte(number)), text[1+len(digits):]
	}
}

// The letters that may follow a backslash, and what they stand for.
const escapes, escaped = `"\abfnrtv`, "\"\\\a\b\f\n\r\t\v"

// Format writes a field as gettext does, with a string for each line of its value.
func Format(keyword, value, lineEnd string) string {
	out := []byte(keyword + ` "`)
	next := `"` + lineEnd + `"`
	if strings.Contains(strings.TrimSuffix(value, "\n"), "\n") {
		out = append(out, next...)
	}
	for i, b := range []byte(value) {
		if known := strings.IndexByte(escaped, b); known >= 0 {
			out = append(out, '\\', escapes[known])
		} else if b < ' ' {
			out = fmt.Appendf(out, `\%03o`, b)
		} else {
			out = append(out, b)
		}
		if b == '\n' && i+1 < len(value) {
			out = append(out, next...)
		}
	}
	return string(out) + `"`
}
