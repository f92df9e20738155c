package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
)

// IsCoNLLU reports whether a file is named as a treebank is.
func IsCoNLLU(path string) bool { return parseName(filepath.Base(path)).trees == ".conllu" }

// ReadTreebanks returns the tagged sentences of CoNLL-U files. It refuses a file that has none, or is plainly in another language.
func ReadTreebanks(paths []string, language string) (all []tree.Sentence, err error) {
	for _, path := range paths {
		sentences, err := readTagged(path, language)
		if err != nil {
			return nil, err
		}
		if len(sentences) == 0 {
			return nil, fmt.Errorf("%s: no sentence has parts of speech in the UPOS column", files.Name(path))
		}
		all = append(all, sentences...)
	}
	return all, nil
}

func readTagged(path, language string) ([]tree.Sentence, error) {
	sentences, err := parseTrees(path, tree.ReadCoNLLU)
	if err != nil {
		return nil, err
	}
	sentences = slices.DeleteFunc(sentences, func(s tree.Sentence) bool { return !s.IsTagged() })
	p := poll{votes: map[string]int{}}
	for i := 0; i < len(sentences); i += len(sentences)/pollSize + 1 {
		p.add(sentences[i].Text)
	}
	if other := p.insteadOf(language); other != "" {
		return nil, fmt.Errorf("%s: the treebank should be in %s, but reads as %s", files.Name(path), language, other)
	}
	return sentences, nil
}

// SplitTreebanks returns the tagged source sentences of training files, and those of the files that are parallel text.
// The sentences are those of the named treebanks, of any among the files that has no translation, and of the source sides' CoNLL-U files.
func SplitTreebanks(paths, named []string, from, to string) (treebank []tree.Sentence, parallel []string, err error) {
	lone, sourceTrees := slices.Clone(named), []string(nil)
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, nil, err
		}
		_, sides, err := locate(path, paths, [2]string{from, to})
		if err != nil && IsCoNLLU(path) && !strings.EqualFold(parseName(filepath.Base(path)).language, to) {
			lone = append(lone, path)
			continue
		}
		if parallel = append(parallel, path); err == nil && IsCoNLLU(sides[0].trees) {
			sourceTrees = append(sourceTrees, sides[0].trees)
		}
	}
	seen := map[string]bool{}
	again := func(path string) (again bool) {
		again, seen[absolute(path)] = seen[absolute(path)], true
		return again
	}
	if treebank, err = ReadTreebanks(slices.DeleteFunc(lone, again), from); err != nil {
		return nil, nil, err
	}
	for _, path := range slices.DeleteFunc(sourceTrees, again) {
		sentences, err := readTagged(path, from)
		if err != nil {
			return nil, nil, err
		}
		treebank = append(treebank, sentences...)
	}
	return treebank, parallel, nil
}
