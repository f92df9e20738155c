// Package lines is the loop under every reader of a line-based format.
package lines

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"
)

// MaxLength is the longest line that is read, in bytes.
const MaxLength = 64 << 20

// Each calls use for every line of r, without its LF or CRLF, and puts the
// line's number on any error. The bytes are valid only during the call.
func Each(r io.Reader, use func(line []byte) error) error {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 64<<10), MaxLength)
	number := 1
	for ; scanner.Scan(); number++ {
		err := errNotUTF8
		if utf8.Valid(scanner.Bytes()) {
			err = use(scanner.Bytes())
		}
		if err != nil {
			// A cut stream ends in half a line: the cut is the cause, not the line.
			if scanner.Err() != nil {
				break
			}
			return &Error{number, err}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return &Error{number, errors.New("longer than the limit of " + strconv.Itoa(MaxLength>>20) + " MiB")}
	}
	if err := scanner.Err(); err != nil {
		return &Error{number, err}
	}
	return nil
}

// An Error is a fault in one line, counted from 1.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return "line " + strconv.Itoa(e.Line) + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

var errNotUTF8 = errors.New("not UTF-8 text")

// Fields appends the words of line to dst. Only spaces and tabs part them: in
// tokenised formats a no-break space belongs to its word.
func Fields[T string | []byte](dst []T, line T) []T {
	start := 0
	for i := 0; i <= len(line); i++ {
		if i == len(line) || line[i] == ' ' || line[i] == '\t' {
			if i > start {
				dst = append(dst, line[start:i])
			}
			start = i + 1
		}
	}
	return dst
}
