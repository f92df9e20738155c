package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/internal/charset"
	"github.com/treeling-mt/treeling/internal/files"
)

// A File is one that is in memory, and not gzipped.
type File struct{ Name, Content string }

// holdsBoth reports whether a file's name is that of a format with both languages.
func holdsBoth(name string) bool { return readers[files.Extension(name)] != nil }

// ReadLoaded is Read for files in memory: any that hold both languages, and two or no files of text.
// Of those two the first is the source, unless their names or their words say otherwise.
func ReadLoaded(all []File, from, to string) (corpora []Corpus, err error) {
	var texts []File
	for _, f := range all {
		if !holdsBoth(f.Name) {
			texts = append(texts, f)
			continue
		}
		c, err := Parse(strings.NewReader(f.Content), f.Name, from, to)
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, c)
	}
	if len(texts) == 0 {
		return corpora, nil
	}
	if len(texts) != 2 {
		return nil, fmt.Errorf("%s: text files come in twos, one for each language; a file with both must end in .tsv, .csv, .tmx, .xlf or .po", texts[0].Name)
	}
	c, err := readTexts([2]File(texts), from, to)
	return append(corpora, c), err
}

func readTexts(texts [2]File, from, to string) (c Corpus, err error) {
	first, second := namedLanguage(texts[0].Name), namedLanguage(texts[1].Name)
	named, reversed := direction(first, second, from, to)
	if reversed {
		slices.Reverse(texts[:])
	}
	var sentences [2][]sentence
	for i, f := range texts {
		lines, err := files.LinesOf(strings.NewReader(f.Content))
		if err != nil {
			return c, fmt.Errorf("%s: %w", f.Name, err)
		}
		if sentences[i], err = numbered(f.Name, lines); err != nil {
			return c, err
		}
	}
	c.Name = parseName(texts[0].Name).stem
	if err := c.addSides([2]side{{text: texts[0].Name}, {text: texts[1].Name}}, sentences[0], sentences[1]); err != nil {
		return c, err
	}
	if named && first+second != "" {
		return c, nil
	}
	c.orient(from, to)
	return c, c.checkLanguages(from, to)
}

// namedLanguage returns the language in a name such as news.es or pt-BR.txt, or "".
func namedLanguage(name string) string {
	f := parseName(name)
	tag := cmp.Or(f.language, f.stem)
	// Nearly any three letters are some language, "src" and "out" among them.
	if _, err := language.Parse(tag); err != nil || len(tag) < 2 || len(tag) > 2 && !strings.ContainsAny(tag[2:3], "-_") {
		return ""
	}
	return strings.ReplaceAll(tag, "_", "-")
}

// Tags for private use, which no file states.
const someSource, someTarget = "qaa", "qab"

// GuessLanguages returns those that files state in their names or headers, or else read as. Either may be empty.
func GuessLanguages(all []File) (from, to string) {
	if i := slices.IndexFunc(all, func(f File) bool { return holdsBoth(f.Name) }); i >= 0 {
		all = all[i : i+1]
		from, to = statedLanguages(all[0])
	} else if len(all) == 2 {
		from, to = namedLanguage(all[0].Name), namedLanguage(all[1].Name)
	}
	if from != "" && to != "" {
		return from, to
	}
	corpora, err := ReadLoaded(all, cmp.Or(from, someSource), cmp.Or(to, someTarget))
	if err != nil || len(corpora) == 0 {
		return from, to
	}
	source, target := corpora[0].poll()
	return cmp.Or(from, source.winner()), cmp.Or(to, target.winner())
}

// CheckLoaded returns a fault of files whose languages are not known, other than that.
func CheckLoaded(all []File) error {
	corpora, err := ReadLoaded(all, "source", "target")
	if wrong := (*languageError)(nil); errors.As(err, &wrong) {
		return nil
	}
	if err == nil && !slices.ContainsFunc(corpora, func(c Corpus) bool { return len(c.Pairs) > 0 }) {
		return errors.New("there is no pair with text on both sides")
	}
	return err
}

func statedLanguages(f File) (from, to string) {
	var stated []string
	var wrong *languageError
	if slices.Contains([]string{".csv", ".tsv", ".tab"}, files.Extension(f.Name)) {
		text, _, _ := charset.Decode(f.Content, nil) // reading it reports the error
		stated = table.Languages(text)
	} else if _, err := Parse(strings.NewReader(f.Content), f.Name, someSource, someTarget); errors.As(err, &wrong) {
		stated = wrong.stated
	}
	stated = append(stated, "", "")
	return strings.ReplaceAll(stated[0], "_", "-"), strings.ReplaceAll(stated[1], "_", "-")
}

// winner returns the language of two thirds of the sample, or "".
func (p poll) winner() string {
	for _, tag := range detect.Languages {
		if 3*p.votes[tag] > 2*p.total {
			return tag
		}
	}
	return ""
}
