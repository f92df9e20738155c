package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/internal/files"
)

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
		return "", sides, fmt.Errorf("%s: cannot tell its language: the name must end in .%s, .%s, .tsv, .csv, .tmx, .xlf or .po (.gz may follow)", path, languages[0], languages[1])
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

func (c *Corpus) readLines(sourcePath, targetPath string) error {
	source, err := readSide(sourcePath)
	if err != nil {
		return err
	}
	target, err := readSide(targetPath)
	if err != nil {
		return err
	}
	count := min(len(source), len(target))
	// Blank lines at the end of one file shift nothing.
	if strings.TrimSpace(strings.Join(slices.Concat(source[count:], target[count:]), "")) != "" {
		return fmt.Errorf("%s has %d lines but %s has %d: they must match line by line", sourcePath, len(source), targetPath, len(target))
	}
	for i := range count {
		c.add(i+1, source[i], target[i])
	}
	return nil
}

func readSide(path string) ([]string, error) {
	lines, err := files.Lines(path)
	if len(lines) == 1 && strings.Contains(lines[0], "\r") {
		return nil, fmt.Errorf("%s: its lines end in CR alone: save it with LF or CRLF", path)
	}
	return lines, err
}
