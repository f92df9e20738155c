// Package corpus reads users' parallel text: pairs of files of text or trees, tables, TMX, XLIFF and PO.
// The same pairs come out the same from any of them. docs/formats.md has the rules.
package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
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
	Name    string // such as "news" for news.es.gz and news.en.gz, or for news.tmx
	Pairs   []Pair
	Trees   []Trees // by pair; nil if it has none
	Skipped []Skip  // by its reader

	file  string // if it is a single one
	lines []int  // by pair
}

// A Skip is the pairs of one corpus that were left out for one reason.
type Skip struct {
	Corpus, Reason string
	Pairs          int
	First          int // its line, counted from 1
}

func (s Skip) String() string {
	return fmt.Sprintf("%s: skipped %d with %s, first at line %d", s.Corpus, s.Pairs, s.Reason, s.First)
}

// Skip counts pair i among those that are left out.
func (c *Corpus) Skip(skipped []Skip, i int, reason string) []Skip {
	if i < len(c.lines) {
		return c.count(skipped, c.lines[i], reason)
	}
	return c.count(skipped, i+1, reason)
}

func (c *Corpus) count(skipped []Skip, line int, reason string) []Skip {
	name := cmp.Or(c.file, c.Name)
	if i := slices.IndexFunc(skipped, func(s Skip) bool { return s.Corpus == name && s.Reason == reason }); i >= 0 {
		skipped[i].Pairs++
		return skipped
	}
	return append(skipped, Skip{name, reason, 1, line})
}

func (c *Corpus) skip(line int, reason string) { c.Skipped = c.count(c.Skipped, line, reason) }

func (c *Corpus) add(line int, source, target string) {
	if source, target = oneLine(source), oneLine(target); source == "" || target == "" {
		c.skip(line, "an empty side")
		return
	}
	c.Pairs, c.lines = append(c.Pairs, Pair{source, target}), append(c.lines, line)
}

// oneLine takes out the layout, which differs between formats.
func oneLine(text string) string {
	if text = strings.TrimSpace(text); !strings.ContainsAny(text, "\t\r\n") && !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }), " ")
}

// MaxBytes limits a file that holds both languages, which is read whole.
const MaxBytes = 1 << 30

// A reader adds the pairs in the bytes of a file.
type reader func(c *Corpus, data, from, to string) error

var readers = map[string]reader{
	".tsv": readTable, ".csv": readTable, ".tab": readTable, ".tmx": readTMX, ".po": readPO, ".pot": readPO,
	".xlf": readXLIFF, ".xliff": readXLIFF, ".sdlxliff": readXLIFF, ".mqxliff": readXLIFF, ".mxliff": readXLIFF,
}

// Parse reads a file that holds both languages. Its name tells its format, and whether it is gzipped.
func Parse(r io.Reader, name, from, to string) (c Corpus, err error) {
	err = files.Unzip(r, name, func(r io.Reader) error { return c.parse(r, name, from, to) })
	return c, err
}

func (c *Corpus) parse(r io.Reader, name, from, to string) error {
	read := readers[files.Extension(name)]
	if read == nil {
		return errors.New("cannot tell its format: the name must end in .tsv, .csv, .tmx, .xlf or .po (.gz may follow)")
	}
	data, err := files.All(r, MaxBytes)
	if err != nil {
		return err
	}
	c.Name, c.file = parseName(filepath.Base(name)).stem, name
	return read(c, data, from, to)
}

// Read returns the corpora that the files belong to. A corpus is a file that Parse
// reads, or two such as x.es and x.en, of which either or both may be named.
// A side that has no text file takes its text from its trees, such as x.en.conllu or x.en.penn.
func Read(paths []string, from, to string) ([]Corpus, error) { return readAll(paths, from, to, false) }

// ReadWithTrees is Read, but also reads the trees that lie beside a side's text file.
func ReadWithTrees(paths []string, from, to string) ([]Corpus, error) {
	return readAll(paths, from, to, true)
}

func readAll(paths []string, from, to string, allTrees bool) ([]Corpus, error) {
	var corpora []Corpus
	seen := map[[2]string]bool{}
	for _, path := range paths {
		var c Corpus
		var err error
		sides, single := [2]side{{text: path}, {text: path}}, readers[files.Extension(path)] != nil
		if !single {
			if c.Name, sides, err = locate(path, paths, [2]string{from, to}); err != nil {
				return nil, err
			}
		}
		identity := [2]string{absolute(sides[0].main()), absolute(sides[1].main())}
		if seen[identity] {
			continue
		}
		if seen[identity] = true; single {
			err = files.ReadBytes(path, func(r io.Reader) error { return c.parse(r, path, from, to) })
		} else {
			err = c.readSides(sides, allTrees)
		}
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, c)
	}
	return corpora, nil
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // empty if the working directory is gone
	return cmp.Or(full, path)
}
