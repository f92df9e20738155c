package glossary

import (
	"errors"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// encoding/csv would do the work of this file, but it links fmt, for which treeling.wasm has no room.

// A row has at least one cell that is not empty, and its last one is not.
type row struct {
	line  int
	cells []string
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func isFilled(cell string) bool { return cell != "" }

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}

// splitRows cuts a table at the separator that most of its lines have.
func splitRows(table string) ([]row, error) {
	table = strings.ReplaceAll(strings.ReplaceAll(table, "\r\n", "\n"), "\r", "\n")
	if hint, rest, _ := strings.Cut(table, "\n"); len(hint) == len("sep=;") && strings.HasPrefix(hint, "sep=") {
		return split("\n"+rest, hint[len(hint)-1])
	}
	separator, most := byte(','), 0
	for _, candidate := range []byte("\t;,|") {
		count := 0
		for line := range strings.Lines(table) {
			if hasUnquoted(line, candidate) {
				count++
			}
		}
		if count > most {
			separator, most = candidate, count
		}
	}
	return split(table, separator)
}

func hasUnquoted(line string, separator byte) bool {
	quoted := false
	for i := range len(line) {
		if line[i] == '"' {
			quoted = !quoted
		} else if line[i] == separator && (!quoted || separator == '\t') {
			return true
		}
	}
	return false
}

func split(table string, separator byte) (rows []row, err error) {
	current, line := row{line: 1}, 1
	for table != "" {
		cell, length, ok := nextCell(table, separator)
		if !ok {
			return nil, &lines.Error{Line: line, Err: errors.New("a quotation mark is never closed")}
		}
		current.cells = append(current.cells, strings.TrimSpace(cell))
		endsRow := length == len(table) || table[length] == '\n' || length+1 == len(table)
		length = min(length+1, len(table))
		line, table = line+strings.Count(table[:length], "\n"), table[length:]
		if !endsRow {
			continue
		}
		for len(current.cells) > 0 && current.cells[len(current.cells)-1] == "" {
			current.cells = current.cells[:len(current.cells)-1]
		}
		if len(current.cells) > 0 {
			rows = append(rows, current)
		}
		current = row{line: line}
	}
	return rows, nil
}

// nextCell returns the first cell of table, and how many bytes it takes before its separator or line end.
func nextCell(table string, separator byte) (cell string, length int, ok bool) {
	endOf := func(from int) int {
		for from < len(table) && table[from] != separator && table[from] != '\n' {
			from++
		}
		return from
	}
	if rest, quoted := strings.CutPrefix(strings.TrimLeft(table, " "), `"`); quoted {
		start := len(table) - len(rest)
		end := start
		for ; end < len(table) && (table[end] != '"' || strings.HasPrefix(table[end:], `""`)); end++ {
			if table[end] == '"' {
				end++
			}
		}
		if end >= len(table) {
			return "", 0, false
		}
		// Otherwise the marks are part of the term, as in: "smart" phone
		if length = endOf(end + 1); strings.TrimSpace(table[end+1:length]) == "" {
			return strings.ReplaceAll(table[start:end], `""`, `"`), length, true
		}
		if strings.Contains(table[start:end], "\n") {
			return "", 0, false
		}
	}
	length = endOf(0)
	return table[:length], length, true
}
