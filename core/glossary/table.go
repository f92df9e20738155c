package glossary

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/lines"
)

// MaxBytes is the size of the largest table.
const MaxBytes = 16 << 20

// Read returns the glossary in the text of a CSV or TSV file. Its two columns are
// source and target, unless a header of language tags says which is which.
func Read(from, to, table string) (*Glossary, error) {
	if len(table) > MaxBytes {
		return nil, errors.New("a glossary may be at most " + strconv.Itoa(MaxBytes>>20) + " MiB")
	}
	if !utf8.ValidString(table) || strings.ContainsRune(table, 0) {
		return nil, errors.New("not UTF-8 text: save the glossary as CSV UTF-8")
	}
	rows, err := splitRows(strings.TrimPrefix(table, "\ufeff"))
	if err != nil {
		return nil, err
	}
	rows, source, target, err := findColumns(rows, from, to)
	if err != nil {
		return nil, err
	}
	var terms []Term
	var numbers []int
	for _, r := range rows {
		if term := (Term{r.cell(source), r.cell(target)}); term != (Term{}) {
			terms, numbers = append(terms, term), append(numbers, r.line)
		}
	}
	g, at, err := build(from, to, terms)
	if err != nil {
		return nil, &lines.Error{Line: numbers[at], Err: err}
	}
	return g, nil
}

// headerRows is how far down a header is looked for, below any title.
const headerRows = 6

// findColumns returns the rows below the header, if there is one, and the columns of the two languages.
func findColumns(rows []row, from, to string) (body []row, source, target int, err error) {
	for i, r := range rows[:min(len(rows), headerRows)] {
		if r.filled() < 2 {
			continue
		}
		source, target = r.find(from, "source"), r.find(to, "target")
		if source >= 0 && target >= 0 && source != target {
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
			return nil, 0, 0, &lines.Error{Line: r.line, Err: errors.New("more than two columns: quote a term that holds the separator, or name the columns in a header such as " + from + "," + to)}
		}
	}
	return rows, source, source + 1, nil
}

// headings are what a header may call a column, beside its language's tag.
var headings = [][]string{
	{"source", "term", "original"},
	{"target", "translation"},
	{"en", "english", "inglés", "anglais", "englisch"},
	{"es", "spanish", "español", "espagnol", "spanisch"},
	{"fr", "french", "francés", "français", "französisch"},
	{"de", "german", "alemán", "allemand", "deutsch"},
	{"pt", "portuguese"}, {"nl", "dutch"}, {"ru", "russian"}, {"ja", "japanese"}, {"zh", "chinese"},
}

// heading returns what a cell names as a heading, without any region, and whether that is among headings.
func heading(cell string) (name string, known bool) {
	name = strings.ToLower(cell)
	if end := strings.IndexAny(name, "-_"); end == 2 || end == 3 {
		name = name[:end]
	}
	for _, names := range headings {
		if slices.Contains(names, name) {
			return names[0], true
		}
	}
	return name, false
}

func (r row) find(tag, role string) int {
	language, _ := heading(tag)
	return slices.IndexFunc(r.cells, func(cell string) bool {
		name, _ := heading(cell)
		return name == language || name == role
	})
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
