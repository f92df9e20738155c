package lines_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/treeling-mt/treeling/core/lines"
)

func ExampleEach() {
	err := lines.Each(strings.NewReader("la casa\r\nverde\r\n"), func(line []byte) error {
		if len(lines.Fields(nil, line)) != 2 {
			return errors.New("expected two words")
		}
		return nil
	})
	fmt.Println(err)
	// Output: line 2: expected two words
}

func TestLineEnds(t *testing.T) {
	for _, c := range []struct{ text, each, numbered string }{
		{"", "", ""},
		{"a", "a|", "a|"},
		{"a\n\nb\n", "a||b|", "a||b|"},
		{"a\r\n\r\nb", "a||b|", "a||b|"},
		{"a\r\rb\r", "a||b|", "a||b|"},
		{"a\r\r\rb\r\r", "a|||b||", "a|||b||"},
		{"a\rb\nc\rd", "a\rb|c\rd|", "a|b|c|d|"},
		{"a\r\r\nb", "a\r|b|", "a|b|"},
	} {
		for _, deliver := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			var each, numbered string
			err := errors.Join(
				lines.Each(deliver(strings.NewReader(c.text)), func(line []byte) error { each += string(line) + "|"; return nil }),
				lines.Numbered(deliver(strings.NewReader(c.text)), func(_ int, line []byte) error { numbered += string(line) + "|"; return nil }))
			if err != nil || each != c.each || numbered != c.numbered {
				t.Errorf("%q: got %q and %q, %v", c.text, each, numbered, err)
			}
		}
	}
}

func TestLongTextWithCR(t *testing.T) {
	const want = 300_000
	got := 0
	if err := lines.Each(strings.NewReader(strings.Repeat("a b c d\r", want)), func([]byte) error { got++; return nil }); err != nil || got != want {
		t.Errorf("%d lines, %v", got, err)
	}
}
