// Package lines is the loop under every reader of a line-based format.
package lines

import (
	"bufio"
	"errors"
	"fmt"
	"io"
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
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than the limit of %d MiB", number, MaxLength>>20)
	}
	if err := scanner.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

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
