// Package corpus reads users' parallel text.
package corpus

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/internal/files"
)

// A Pair is a piece of raw text and its translation.
type Pair struct{ Source, Target string }

// Compare orders pairs by source, then by target.
func (p Pair) Compare(other Pair) int {
	return cmp.Or(strings.Compare(p.Source, other.Source), strings.Compare(p.Target, other.Target))
}

// A Corpus is the pairs of one origin.
type Corpus struct {
	Name  string // such as "news" for news.es.gz and news.en.gz
	Pairs []Pair
}

// Read returns the corpora that the files belong to. A corpus is two files such
// as x.es and x.en, of which either or both may be named.
func Read(paths []string, from, to string) ([]Corpus, error) {
	var corpora []Corpus
	seen := map[[2]string]bool{}
	for _, path := range paths {
		name, sides, err := locate(path, [2]string{from, to})
		if err != nil {
			return nil, err
		}
		identity := [2]string{absolute(sides[0]), absolute(sides[1])}
		if seen[identity] {
			continue
		}
		seen[identity] = true
		pairs, err := readLines(sides[0], sides[1])
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, Corpus{name, pairs})
	}
	return corpora, nil
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // empty if the working directory is gone
	return cmp.Or(full, path)
}

// A fileName is taken apart as stem.language, and then perhaps .txt and .gz.
type fileName struct{ stem, language, ending string }

func parseName(name string) (f fileName) {
	for _, ending := range []string{".gz", ".txt"} {
		if extension := filepath.Ext(name); strings.EqualFold(extension, ending) {
			name, f.ending = strings.TrimSuffix(name, extension), extension+f.ending
		}
	}
	extension := filepath.Ext(name)
	f.stem, f.language = strings.TrimSuffix(name, extension), strings.TrimPrefix(extension, ".")
	return f
}

// locate returns the name of a file's corpus, and its files in the order of the languages.
func locate(path string, languages [2]string) (name string, sides [2]string, err error) {
	if _, err := os.Stat(path); err != nil {
		return "", sides, err
	}
	dir, named := filepath.Dir(path), parseName(filepath.Base(path))
	side := slices.IndexFunc(languages[:], func(tag string) bool { return strings.EqualFold(tag, named.language) })
	if side < 0 {
		return "", sides, fmt.Errorf("%s: cannot tell its language: the name must end in .%s or .%s (.gz may follow)", path, languages[0], languages[1])
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", sides, err
	}
	sides[side] = filepath.Clean(path)
	other := 1 - side
	for _, entry := range entries {
		f := parseName(entry.Name())
		if f.stem == named.stem && strings.EqualFold(f.language, languages[other]) && (sides[other] == "" || f.ending == named.ending) {
			sides[other] = filepath.Join(dir, entry.Name())
		}
	}
	if sides[other] == "" {
		return "", sides, fmt.Errorf("%s: its translation %s.%s%s is not in the same folder", path, named.stem, languages[other], named.ending)
	}
	return named.stem, sides, nil
}

func readLines(sourcePath, targetPath string) ([]Pair, error) {
	source, err := readSide(sourcePath)
	if err != nil {
		return nil, err
	}
	target, err := readSide(targetPath)
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, min(len(source), len(target)))
	// Blank lines at the end of one file shift nothing.
	if strings.TrimSpace(strings.Join(slices.Concat(source[len(pairs):], target[len(pairs):]), "")) != "" {
		return nil, fmt.Errorf("%s has %d lines but %s has %d: they must match line by line", sourcePath, len(source), targetPath, len(target))
	}
	for i := range pairs {
		pairs[i] = Pair{source[i], target[i]}
	}
	return pairs, nil
}

func readSide(path string) ([]string, error) {
	lines, err := files.Lines(path)
	if len(lines) == 1 && strings.Contains(lines[0], "\r") {
		return nil, fmt.Errorf("%s: its lines end in CR alone: save it with LF or CRLF", path)
	}
	return lines, err
}
