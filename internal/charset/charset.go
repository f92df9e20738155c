// Package charset turns the bytes of a file that declares its encoding into text, and back.
package charset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/treeling-mt/treeling/core/lines"
)

var marked = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Decode returns the text of a file, and the encoding that gives its bytes back. That is
// the one of its byte order mark, else the one that declaration captures, else UTF-8.
func Decode(data string, declaration *regexp.Regexp) (string, encoding.Encoding, error) {
	code := cmp.Or(marked[data[:min(len(data), 3)]], marked[data[:min(len(data), 2)]])
	if code == nil && declaration != nil {
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if name := declaration.FindStringSubmatch(data); name != nil && !strings.HasPrefix(strings.ToLower(name[1]), "utf") && name[1] != "CHARSET" {
			if code, _ = ianaindex.IANA.Encoding(name[1]); code == nil {
				if code, _ = htmlindex.Get(name[1]); code == nil {
					return "", nil, fmt.Errorf("the encoding %s is unknown: save the file as UTF-8", name[1])
				}
			}
		}
	}
	if code = cmp.Or(code, unicode.UTF8); code == unicode.UTF8 || code == unicode.UTF8BOM {
		return strings.TrimPrefix(data, "\ufeff"), code, check(data, "\x00", "a NUL byte, which UTF-8 text does not have")
	}
	text, err := code.NewDecoder().String(data)
	if err == nil && marked[data[:2]] == nil {
		err = check(text, "\ufffd", "not in the encoding that the file declares")
	}
	return text, code, err
}

// check names the first line that is not UTF-8, or has a character that shows a wrong encoding.
func check(text, telltale, cause string) error {
	if utf8.ValidString(text) && !strings.Contains(text, telltale) {
		return nil
	}
	return lines.Each(strings.NewReader(text), func(line []byte) error {
		if bytes.Contains(line, []byte(telltale)) {
			return errors.New(cause)
		}
		return nil
	})
}
