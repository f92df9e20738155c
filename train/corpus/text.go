package corpus

import (
	"path/filepath"
	"strings"

	"github.com/treeling-mt/treeling/internal/files"
)

// ReadText reads files of one language as corpora whose pairs have no source.
func ReadText(paths []string, language string) (corpora []Corpus, err error) {
	for _, path := range paths {
		lines, err := files.Lines(path)
		if err != nil {
			return nil, err
		}
		c := Corpus{Name: strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), ".gz"), "."+language)}
		for _, line := range lines {
			for sentence := range strings.SplitSeq(line, "\r") {
				if sentence = oneLine(sentence); sentence != "" {
					c.Pairs = append(c.Pairs, Pair{Target: sentence})
				}
			}
		}
		corpora = append(corpora, c)
	}
	return corpora, nil
}
