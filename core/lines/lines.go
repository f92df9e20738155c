// Package lines is the loop under every reader of a line-based format. It settles in one place
// where lines end, how long they may be, that they are UTF-8, and how a fault names its line.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"
)

// MaxLength is the longest line that is read, in bytes.
const MaxLength = 64 << 20

// Each calls use for every line of r, and puts the line's number on any error. Lines end
// in LF or CRLF, or in CR if the text has no LF. The bytes are valid only during the call.
func Each(r io.Reader, use func(line []byte) error) error {
	return each(newScanner(r), func(_ int, line []byte) error { return use(line) })
}

// Numbered is Each for the formats that people write by hand, and also tells use the line's number.
// There every CR ends a line, even among LFs: else a comment could hide the rule after it.
func Numbered(r io.Reader, use func(number int, line []byte) error) error {
	scanner := newScanner(r)
	scanner.Split(atAnyEnd)
	return each(scanner, use)
}

func each(scanner *bufio.Scanner, use func(number int, line []byte) error) error {
	number := 1
	for ; scanner.Scan(); number++ {
		err := ErrNotUTF8
		if utf8.Valid(scanner.Bytes()) {
			err = use(number, scanner.Bytes())
		}
		if err != nil {
			// A cut stream ends in half a line: the cut is the cause, not the line.
			if scanner.Err() != nil {
				break
			}
			return &Error{number, err}
		}
	}
	return scanError(scanner, number)
}

// newScanner returns a scanner that takes the lines of Each, of up to MaxLength.
func newScanner(r io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(toLineEnd{r})
	scanner.Buffer(make([]byte, 64<<10), MaxLength)
	scanner.Split(atOwnEnds())
	return scanner
}

// toLineEnd reads on until a line ends or the buffer is full. A scanner searches all that it holds
// after each read, so the short reads of a pipe or of gzip would cost the square of a line's length.
type toLineEnd struct{ r io.Reader }

func (t toLineEnd) Read(p []byte) (n int, err error) {
	for {
		var got int
		got, err = t.r.Read(p[n:])
		n += got
		if err != nil || got == 0 || n == len(p) || bytes.IndexByte(p[n-got:n], '\n') >= 0 {
			return n, err
		}
	}
}

// scanError says why a scanner stopped at the line of that number, or is nil at the end of its input.
func scanError(scanner *bufio.Scanner, number int) error {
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

// ErrNotUTF8 is the fault of a line in another encoding.
var ErrNotUTF8 = errors.New("not UTF-8 text")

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
