package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// A Row has text on at least one side.
type Row struct {
	Line           int // where it starts, counted from 1
	Source, Target string
}

// Read returns the rows of a table. Its two columns are source and target, unless a header says which is which.
func Read(text, from, to string) (rows []Row, headed bool, err error) {
	return ReadFirst(text, from, to, len(text))
}

// ReadFirst is Read, but it stops soon after so many rows, for a caller that refuses more.
func ReadFirst(text, from, to string, most int) (rows []Row, headed bool, err error) {
	all, err := splitRows(text, headerRows+most)
	if err != nil {
		return nil, false, err
	}
	body, source, target, err := findColumns(all, from, to)
	rows = make([]Row, 0, len(body))
	for _, r := range body {
		if r.cell(source) != "" || r.cell(target) != "" {
			rows = append(rows, Row{r.line, r.cell(source), r.cell(target)})
		}
	}
	if len(all) == headerRows+most && len(rows) < most && err == nil { // other columns filled some of those rows
		return Read(text, from, to)
	}
	return rows, len(body) < len(all), err
}

// headerRows is how far down a header is looked for, below any title.
const headerRows = 6

// findColumns returns the rows below the header, if there is one, and the columns of the two languages.
func findColumns(rows []row, from, to string) (body []row, source, target int, err error) {
	for i, r := range rows[:min(len(rows), headerRows)] {
		if r.filled() < 2 {
			continue
		}
		source, otherSource := r.find(from, "source")
		target, otherTarget := r.find(to, "target")
		if source >= 0 && target >= 0 && source != target {
			if rival := max(otherSource, otherTarget); rival >= 0 {
				return nil, 0, 0, &lines.Error{Line: r.line, Err: errors.New("two columns are in the language of " + r.cells[rival] + ": keep one, or head it " + from + " or " + to)}
			}
			return rows[i+1:], source, target, nil
		}
		if r.namesOnlyLanguages() {
			return nil, 0, 0, &lines.Error{Line: r.line, Err: errors.New("the header names " + strings.Join(r.cells, ", ") + ", not " + from + " and " + to)}
		}
	}
	// A spreadsheet may leave its first columns empty.
	source = -1
	for _, r := range rows {
		if first := slices.IndexFunc(r.cells, isFilled); source < 0 || first < source {
			source = first
		}
	}
	for _, r := range rows {
		if len(r.cells) > source+2 {
			return nil, 0, 0, &lines.Error{Line: r.line, Err: errors.New("more than two columns: quote a cell that holds the separator, or name the columns in a header such as " + from + "," + to)}
		}
	}
	return rows, source, source + 1, nil
}

// headings are what a header may call a column, beside its language's tag.
var headings = [][]string{
	{"source", "term", "original", "src", "source text", "source_text"},
	{"target", "translation", "tgt", "target text", "target_text"},
	{"en", "eng", "english", "inglés", "anglais", "englisch"},
	{"es", "spa", "spanish", "español", "espagnol", "spanisch"}, //nolint:misspell // German
	{"fr", "fra", "french", "francés", "français", "französisch"},
	{"de", "deu", "german", "alemán", "allemand", "deutsch"},
	{"pt", "portuguese"}, {"nl", "dutch"}, {"ru", "russian"}, {"ja", "jpn", "japanese"}, {"zh", "chinese"},
}

const longestHeading = 100

// heading returns what a cell names as a heading, without any region, and whether that is among headings.
func heading(cell string) (name string, known bool) {
	if len(cell) > longestHeading {
		return cell, false
	}
	name = strings.ToLower(cell)
	if outer, inner, ok := strings.Cut(name, " ("); ok && strings.HasSuffix(inner, ")") {
		if name, known = heading(outer); name == "source" || name == "target" { // Source (en)
			return heading(inner[:len(inner)-1])
		} else if known { // English (US)
			return name, true
		}
		return cell, false
	}
	if end := strings.IndexAny(name, "-_@"); end == 2 || end == 3 {
		name = name[:end]
	}
	for _, names := range headings {
		if slices.Contains(names, name) {
			return names[0], true
		}
	}
	return name, false
}

// Fit says how well a name suits a language's tag: 2 if it is the tag, 1 if it is
// the language of another region or in words, as en_GB and English are for en, else 0.
func Fit(name, tag string) int {
	named, _ := heading(name)
	if language, _ := heading(tag); named != language {
		return 0
	} else if strings.EqualFold(strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(tag, "_", "-")) {
		return 2
	}
	return 1
}

// Find returns the first of the names that best fit a tag, or -1; and a rival that fits as well but differs, or -1.
func Find(names []string, tag string) (found, rival int) {
	found, rival = -1, -1
	best := 0
	for i, name := range names {
		if fit := Fit(name, tag); fit > best {
			found, rival, best = i, -1, fit
		} else if fit == best && fit > 0 && !strings.EqualFold(name, names[found]) {
			rival = i
		}
	}
	return found, rival
}

func (r row) find(tag, role string) (column, rival int) {
	if column, rival = Find(r.cells, tag); column < 0 {
		column, _ = Find(r.cells, role)
	}
	return column, rival
}

// namesOnlyLanguages tells a header of tags from a term such as "inglés, English".
func (r row) namesOnlyLanguages() bool {
	var seen []string
	for _, cell := range r.cells {
		name, known := heading(cell)
		if cell != "" && (!known || len(name) != 2 || slices.Contains(seen, name)) {
			return false
		}
		seen = append(seen, name)
	}
	return true
}

// Languages returns the tags of the languages that a table's header names, if it names several.
func Languages(text string) []string {
	rows, _ := splitRows(text, headerRows) // Read reports the error
	for _, r := range rows {
		var tags []string
		for _, cell := range r.cells {
			if name, known := heading(cell); known && len(name) == 2 && !slices.Contains(tags, name) {
				tags = append(tags, name)
			}
		}
		if len(tags) > 1 {
			return tags
		}
	}
	return nil
}
