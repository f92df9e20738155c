package lines

import (
	"bufio"
	"strings"
	"testing"
	"testing/iotest"
)

func TestALineInShortReadsIsSearchedInLinearTime(t *testing.T) {
	const length = 200_000
	scanner := newScanner(iotest.OneByteReader(strings.NewReader(strings.Repeat("a", length) + "\n")))
	searched := 0
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		searched += len(data)
		return bufio.ScanLines(data, atEOF)
	})
	if !scanner.Scan() || len(scanner.Bytes()) != length || searched > 4*length {
		t.Errorf("searched %d bytes for a line of %d", searched, len(scanner.Bytes()))
	}
}
