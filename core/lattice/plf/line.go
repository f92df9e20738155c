package plf

import (
	"errors"
	"strconv"
	"strings"
)

// A Line is what cdec takes: an input, perhaps with a reference, perhaps in a wrapper.
//
//	<seg id="7"> el gato ||| the cat </seg>
type Line struct {
	ID                int
	Source, Reference string // tokens or a lattice
	HasReference      bool
}

// Split takes a line apart. It has the given id unless its wrapper names another.
func Split(text string, id int) (Line, error) {
	line := Line{ID: id, Source: text}
	if rest, ok := strings.CutPrefix(strings.TrimLeft(text, " \t"), "<seg"); ok && strings.IndexAny(rest, " \t>") == 0 {
		if err := line.unwrap(rest); err != nil {
			return line, err
		}
	}
	line.Source, line.Reference, line.HasReference = cutAtBars(line.Source)
	line.Reference, _, _ = cutAtBars(line.Reference) // further references, or links
	return line, nil
}

// cutAtBars cuts at the first token that is "|||".
func cutAtBars(text string) (before, after string, found bool) {
	for at := 0; ; at++ {
		next := strings.Index(text[at:], "|||")
		if next < 0 {
			return text, "", false
		}
		at += next
		before, after = text[:at], text[at+3:]
		if (before == "" || isSpace(before[at-1])) && (after == "" || isSpace(after[0])) {
			return before, after, true
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// unwrap reads what follows "<seg".
func (l *Line) unwrap(text string) error {
	tag, rest, _ := strings.Cut(text, ">")
	var closed bool
	if l.Source, closed = strings.CutSuffix(strings.TrimRight(rest, " \t"), "</seg>"); !closed {
		return errors.New("<seg> is not closed by </seg> at the end of its line")
	}
	for {
		name, rest, found := strings.Cut(tag, "=")
		if !found {
			return nil
		}
		name, rest = strings.TrimSpace(name), strings.TrimSpace(rest)
		end := " "
		if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			end, rest = rest[:1], rest[1:]
		}
		var value string
		value, tag, _ = strings.Cut(rest, end)
		if strings.HasPrefix(name, "grammar") {
			return errors.New("<seg> names a grammar of its own: give it with --grammar, and take the attribute out")
		}
		if name == "id" {
			var err error
			if l.ID, err = strconv.Atoi(value); err != nil || l.ID < 0 {
				return errors.New("the id of <seg> is not a whole number")
			}
		}
	}
}
