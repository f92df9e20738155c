package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/internal/charset"
	"github.com/treeling-mt/treeling/internal/po"
)

func readTable(c *Corpus, data, from, to string) error {
	text, _, err := charset.Decode(data, nil)
	if err != nil {
		return err
	}
	rows, headed, err := table.Read(text, from, to)
	if err != nil {
		return err
	}
	for _, row := range rows {
		c.add(row.Line, row.Source, row.Target)
	}
	if !headed && 2*len(c.Pairs) < len(rows) { // a single column, cut at its commas
		return fmt.Errorf("most rows have only one column: if that is right, head the columns %s and %s", from, to)
	}
	if !headed {
		c.orient(from, to)
	}
	return c.checkLanguages(from, to)
}

// direction compares the languages that a file states, of which one may be missing, with those wanted.
func direction(source, target, from, to string) (fits, reversed bool) {
	fit := func(from, to string) int {
		a, b := table.Fit(source, from), table.Fit(target, to)
		if a == 0 && source != "" || b == 0 && target != "" {
			return 0
		}
		return a + b
	}
	forwards, backwards := fit(from, to), fit(to, from)
	return forwards+backwards > 0, backwards > forwards
}

func (c *Corpus) addTurned(reversed bool, line int, source, target string) {
	if reversed {
		source, target = target, source
	}
	c.add(line, source, target)
}

// A languageError lists the languages that a file states. One that it leaves open is empty.
type languageError struct {
	stated   []string
	from, to string
}

func wrongLanguages(stated []string, from, to string) error { return &languageError{stated, from, to} }

func (e *languageError) Error() string {
	found := slices.DeleteFunc(slices.Clone(e.stated), func(tag string) bool { return tag == "" })
	return fmt.Sprintf("it is in %s, not %s and %s", cmp.Or(strings.Join(found, " and "), "no stated language"), e.from, e.to)
}

func readPO(c *Corpus, data, from, to string) error {
	file, err := po.Parse(data)
	if err != nil {
		return err
	}
	source, target := file.Languages()
	stated, reversed := direction(source, target, from, to)
	if !stated && source+target != "" {
		return wrongLanguages([]string{source, target}, from, to)
	}
	_, singular := po.Plurals(file.Setting("Plural-Forms"))
	for _, e := range file.Entries {
		if e.Fuzzy() {
			c.skip(e.Line, "a fuzzy translation")
			continue
		}
		for i, form := range e.Forms {
			switch {
			case e.Plural == nil || i == singular:
				c.addTurned(reversed, e.Line, e.ID.Value, form.Value)
			case len(e.Forms) <= 2:
				c.addTurned(reversed, e.Line, e.Plural.Value, form.Value)
			default:
				c.skip(e.Line, "one of several plural forms")
			}
		}
	}
	for _, line := range file.Obsolete {
		c.skip(line, "an obsolete entry")
	}
	// With no language stated, msgid is the source; but by custom it is also English.
	if !stated && !c.orient(from, to) && table.Fit("en", to) > 0 && len(c.Pairs) > 0 {
		return fmt.Errorf(`cannot tell whether msgstr is %s or %s: add "Language: %[1]s\n" or "Language: %[2]s\n" to its header`, from, to)
	}
	return c.checkLanguages(from, to)
}
