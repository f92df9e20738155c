// Package table reads the CSV and TSV files that hold a text and its translation in each row:
// glossaries and corpora. encoding/csv links fmt, for which treeling.wasm has no room.
package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// MaxColumns is as many as a spreadsheet has.
const MaxColumns = 16_384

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

// splitRows cuts a table at the separator that most of its rows have, up to a limit of rows.
func splitRows(table string, limit int) ([]row, error) {
	table = strings.TrimPrefix(table, "\ufeff")
	table = strings.ReplaceAll(strings.ReplaceAll(table, "\r\n", "\n"), "\r", "\n")
	if hint, rest, _ := strings.Cut(table, "\n"); len(hint) == len("sep=;") && strings.HasPrefix(hint, "sep=") {
		return split("\n"+rest, hint[len(hint)-1], true, limit)
	}
	separator, most := byte(','), 0
	for _, candidate := range []byte(separators) {
		if count := rowsWith(table, candidate); count > most {
			separator, most = candidate, count
		}
	}
	return split(table, separator, separator != '\t' || quotesCells(table), limit)
}

const separators = "\t;,|"

// rowsWith counts the rows that have a separator outside quoted cells. A tab counts anywhere.
func rowsWith(table string, separator byte) (count int) {
	quoted, found, last := false, false, byte('\n')
	for _, b := range []byte(table) {
		switch {
		case b == '"' && separator != '\t':
			quoted = !quoted && strings.IndexByte(separators+"\n\"", last) >= 0
		case b == separator && !quoted && !found:
			count, found = count+1, true
		case b == '\n' && !quoted:
			found = false
		}
		if b != ' ' {
			last = b
		}
	}
	return count
}

// quotesCells tells a spreadsheet's TSV, whose quotation marks wrap cells, from plain TSV, where they are text.
func quotesCells(table string) bool {
	needed, bare, bareComma, comma := false, false, false, false
	for headed := false; table != ""; {
		cell, length, ok := nextCell(table, '\t', true)
		wrapped := len(cell) < length
		switch {
		case !ok || !wrapped && strings.Contains(cell, `"`):
			return false
		case wrapped:
			needed, comma = needed || strings.ContainsAny(cell, "\"\t\n"), comma || strings.Contains(cell, ",")
		case headed && strings.Trim(cell, " 0123456789") != "":
			bare, bareComma = true, bareComma || strings.Contains(cell, ",")
		}
		headed = headed || strings.HasPrefix(table[length:], "\n")
		table = table[min(length+1, len(table)):]
	}
	return needed || !bare || comma && !bareComma // Excel also wraps each cell that has a comma
}

func split(table string, separator byte, quotes bool, limit int) (rows []row, err error) {
	current, line := row{line: 1}, 1
	for table != "" && len(rows) < limit {
		cell, length, ok := nextCell(table, separator, quotes)
		if !ok {
			return nil, &lines.Error{Line: line, Err: errors.New("a quotation mark is never closed")}
		} else if len(current.cells) == MaxColumns {
			return nil, &lines.Error{Line: line, Err: errors.New("more than " + strconv.Itoa(MaxColumns) + " columns")}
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
			rows = append(rows, row{current.line, slices.Clone(current.cells)})
		}
		current = row{line, current.cells[:0]}
	}
	return rows, nil
}

// nextCell returns the first cell of table, and how many bytes it takes before its separator or line end.
func nextCell(table string, separator byte, quotes bool) (cell string, length int, ok bool) {
	endOf := func(from int) int {
		for from < len(table) && table[from] != separator && table[from] != '\n' {
			from++
		}
		return from
	}
	if rest, quoted := strings.CutPrefix(strings.TrimLeft(table, " "), `"`); quoted && quotes {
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
		// Otherwise the marks are part of the text, as in: "smart" phone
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
