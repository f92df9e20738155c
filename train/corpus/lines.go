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

// A fileName is taken apart as stem.language, and then perhaps .txt or a format of trees, and .gz.
type fileName struct {
	stem, language, ending string
	trees                  string // a key of treeReaders, or empty for text
}

func parseName(name string) (f fileName) {
	for _, ending := range []string{".gz", ".txt", ".conllu", ".penn"} {
		if extension := filepath.Ext(name); strings.EqualFold(extension, ending) {
			name, f.ending = strings.TrimSuffix(name, extension), extension+f.ending
			if treeReaders[ending] != nil {
				f.trees = ending
			}
		}
	}
	extension := filepath.Ext(name)
	f.stem, f.language = strings.TrimSuffix(name, extension), strings.TrimPrefix(extension, ".")
	return f
}

// A side is the files of one language of a corpus. One of them may be missing.
type side struct{ text, trees string }

// main is the file that the text comes from.
func (s side) main() string { return cmp.Or(s.text, s.trees) }

// locate returns the name of a file's corpus, and its files in the order of the languages.
// Of several that could serve, it takes one that is among all the paths, or else one that ends as this does.
func locate(path string, all []string, languages [2]string) (name string, sides [2]side, err error) {
	if _, err := os.Stat(path); err != nil {
		return "", sides, err
	}
	dir, named := filepath.Dir(path), parseName(filepath.Base(path))
	sideOf := func(f fileName) int {
		return slices.IndexFunc(languages[:], func(tag string) bool { return strings.EqualFold(tag, f.language) })
	}
	if sideOf(named) < 0 {
		return "", sides, fmt.Errorf("%s: cannot tell its language: the name must end in .%s, .%s, .tsv, .csv, .tmx, .xlf or .po (.gz may follow; for trees, name it like x.%[3]s.conllu or x.%[3]s.penn)", path, languages[0], languages[1])
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", sides, err
	}
	merits := map[*string]int{}
	for _, entry := range entries {
		f, candidate := parseName(entry.Name()), filepath.Join(dir, entry.Name())
		if f.stem != named.stem || sideOf(f) < 0 {
			continue
		}
		slot, merit := &sides[sideOf(f)].text, 1
		if f.trees != "" {
			slot = &sides[sideOf(f)].trees
		}
		switch {
		case f == named:
			merit = 4
		case f.trees != "" && slices.ContainsFunc(all, func(other string) bool { return absolute(other) == absolute(candidate) }):
			merit = 3
		case f.ending == named.ending:
			merit = 2
		}
		if merit > merits[slot] {
			*slot, merits[slot] = candidate, merit
		}
	}
	if other := 1 - sideOf(named); sides[other].main() == "" {
		return "", sides, fmt.Errorf("%s: its translation %s.%s%s is not in the same folder", path, named.stem, languages[other], named.ending)
	}
	return named.stem, sides, nil
}

func (c *Corpus) readSides(sides [2]side, allTrees bool) error {
	source, err := sides[0].read(allTrees)
	if err != nil {
		return err
	}
	target, err := sides[1].read(allTrees)
	if err != nil {
		return err
	}
	return c.addSides(sides, source, target)
}

func (c *Corpus) addSides(sides [2]side, source, target []sentence) error {
	count := min(len(source), len(target))
	filled := func(s sentence) bool { return strings.TrimSpace(s.text) != "" }
	// Blank lines at the end of one file shift nothing.
	if slices.ContainsFunc(source[count:], filled) || slices.ContainsFunc(target[count:], filled) {
		unit := "line"
		if sides[0].text == "" || sides[1].text == "" {
			unit = "sentence"
		}
		return fmt.Errorf("%s has %d %ss but %s has %d: they must match %[3]s by %[3]s", sides[0].main(), len(source), unit, sides[1].main(), len(target))
	}
	for i := range count {
		pairs := len(c.Pairs)
		c.add(source[i].line, source[i].text, target[i].text)
		if trees := (Trees{source[i].tree, target[i].tree}); len(c.Pairs) > pairs && trees != (Trees{}) {
			c.Trees = append(append(c.Trees, make([]Trees, pairs-len(c.Trees))...), trees)
		}
	}
	if c.Trees != nil {
		c.Trees = append(c.Trees, make([]Trees, len(c.Pairs)-len(c.Trees))...)
	}
	return nil
}

func (s side) read(allTrees bool) (sentences []sentence, err error) {
	readTrees := treeReaders[parseName(s.trees).trees]
	if s.text == "" {
		return readTrees(s.trees)
	}
	lines, err := files.Lines(s.text)
	if err == nil {
		sentences, err = numbered(s.text, lines)
	}
	if err != nil || s.trees == "" || !allTrees {
		return sentences, err
	}
	parses, err := readTrees(s.trees)
	if err != nil {
		return nil, err
	}
	return sentences, s.attach(sentences, parses)
}

func numbered(file string, lines []string) ([]sentence, error) {
	if len(lines) == 1 && strings.Contains(lines[0], "\r") {
		return nil, fmt.Errorf("%s: some lines end in CR alone, and others do not: save the file with LF or CRLF", file)
	}
	sentences := make([]sentence, len(lines))
	for i, line := range lines {
		sentences[i] = sentence{text: line, line: i + 1}
	}
	return sentences, nil
}
