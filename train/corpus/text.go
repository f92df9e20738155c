package corpus

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/treeling-mt/treeling/internal/files"
)

// ReadText reads files of one language as corpora whose pairs have no source.
func ReadText(paths []string, language string) (corpora []Corpus, err error) {
	for _, path := range paths {
		text, err := files.Parse(path, io.ReadAll)
		if err != nil {
			return nil, err
		}
		c := Corpus{Name: strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), ".gz"), "."+language)}
		for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
			if line = oneLine(line); line != "" {
				c.Pairs = append(c.Pairs, Pair{Target: line})
			}
		}
		corpora = append(corpora, c)
	}
	return corpora, nil
}
