package glossary

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/table"
)

// MaxBytes is the size of the largest table.
const MaxBytes = 16 << 20

// Read returns the glossary in the text of a CSV or TSV file. Its two columns are
// source and target, unless a header of language tags says which is which.
func Read(from, to, text string) (*Glossary, error) {
	if len(text) > MaxBytes {
		return nil, errors.New("a glossary may be at most " + strconv.Itoa(MaxBytes>>20) + " MiB")
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("not UTF-8 text: save the glossary as CSV UTF-8")
	}
	rows, _, err := table.ReadFirst(text, from, to, MaxTerms+1)
	if err != nil {
		return nil, err
	}
	terms := make([]Term, len(rows))
	for i, row := range rows {
		terms[i] = Term{row.Source, row.Target}
	}
	g, at, err := build(from, to, terms)
	if err != nil {
		return nil, &lines.Error{Line: rows[at].Line, Err: err}
	}
	return g, nil
}
