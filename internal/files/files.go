// Package files opens users' text files the way every command does: gzipped or
// not, with or without a byte order mark, with either kind of line end.
package files

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
	return ReadBytes(path, func(r io.Reader) error { return use(Decode(r)) })
}

// Decode turns a stream with any byte order mark into UTF-8 without one.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// ReadBytes is Read for formats that see to their own encoding.
func ReadBytes(path string, use func(io.Reader) error) error {
	var source io.Reader = os.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	return Unzip(source, Name(path), use)
}

// Unzip is ReadBytes for a file that is already open.
func Unzip(source io.Reader, name string, use func(io.Reader) error) (err error) {
	if strings.HasSuffix(strings.ToLower(name), ".gz") {
		source, err = gunzip(source)
	}
	if err == nil {
		err = use(source)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Extension returns that of a file's name in lower case, not counting .gz.
func Extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// All returns what is left of r, unless that is more than limit bytes.
func All(r io.Reader, limit int) (string, error) {
	var all strings.Builder
	if _, err := io.Copy(&all, Limit(r, int64(limit))); err != nil {
		return "", err
	}
	return all.String(), nil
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
	err = ReadBytes(path, func(r io.Reader) error {
		all, err = LinesOf(r)
		return err
	})
	return all, err
}

// LinesOf is Lines for a file that is already open.
func LinesOf(r io.Reader) (all []string, err error) {
	err = lines.Each(Decode(Limit(r, MaxText)), func(line []byte) error {
		if len(all) == MaxLines {
			return fmt.Errorf("more than the limit of %d million lines", MaxLines/1_000_000)
		}
		all = append(all, string(line))
		return nil
	})
	return all, err
}
