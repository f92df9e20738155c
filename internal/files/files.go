// Package files opens users' text files the way every command does: gzipped or
// not, with or without a byte order mark, with either kind of line end.
package files

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/treeling-mt/treeling/core/lines"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name is what messages call the file at path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Read hands the text of the file at path to use, and names the file in any error.
func Read(path string, use func(io.Reader) error) error {
	var source io.Reader = os.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		unzipped, err := gzip.NewReader(source)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		source = unzipped
	}
	if err := use(transform.NewReader(source, unicode.BOMOverride(transform.Nop))); err != nil {
		return fmt.Errorf("%s: %w", Name(path), err)
	}
	return nil
}

// Parse returns what parse makes of the file at path.
func Parse[T any](path string, parse func(io.Reader) (T, error)) (result T, err error) {
	err = Read(path, func(r io.Reader) error {
		result, err = parse(r)
		return err
	})
	return result, err
}

// Lines returns the lines of the file at path, without their ends.
func Lines(path string) (all []string, err error) {
	err = Read(path, func(r io.Reader) error {
		return lines.Each(r, func(line []byte) error {
			all = append(all, string(line))
			return nil
		})
	})
	return all, err
}
