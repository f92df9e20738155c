package lines

import (
	"io"
	"strings"
)

// Batches calls use with the lines of Each, ends included, and the number of the first. A batch is what has
// arrived, up to the line that passes size bytes: it never waits for more. The lines may not be UTF-8.
func Batches(r io.Reader, size int, use func(first int, lines []string) error) error {
	var ends []int
	scanner, split := newScanner(r), atOwnEnds()
	scanner.Split(func(data []byte, atEOF bool) (end int, batch []byte, err error) {
		for ends = ends[:0]; end < min(size, len(data)); ends = append(ends, end) {
			length, _, _ := split(data[end:], atEOF)
			if length == 0 {
				break
			}
			end, batch = end+length, data[:end+length]
		}
		return end, batch, nil
	})
	number := 1
	for scanner.Scan() {
		text, start := scanner.Text(), 0
		if scanner.Err() != nil && !Ended(text) { // half a line of a cut stream
			ends = ends[:len(ends)-1]
		}
		batch := make([]string, len(ends))
		for i, end := range ends {
			batch[i], start = text[start:end], end
		}
		if err := use(number, batch); err != nil {
			return err
		}
		number += len(batch)
	}
	return scanError(scanner, number)
}

// Ended reports whether a line of Batches has an end. Only the last may lack one.
func Ended(line string) bool { return strings.HasSuffix(line, "\n") || strings.HasSuffix(line, "\r") }
