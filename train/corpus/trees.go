package corpus

import (
	"fmt"
	"io"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
)

// Trees are the parses of a pair. Either may be nil. Their leaves are the parser's tokens: see Spans.
type Trees struct{ Source, Target *tree.Tree }

// A sentence is one line of a text file, or one parse.
type sentence struct {
	text string
	tree *tree.Tree
	line int
}

// treeReaders are by the endings of their files.
var treeReaders = map[string]func(path string) ([]sentence, error){".conllu": readCoNLLU, ".penn": readPenn}

// parseTrees is files.Parse within the limit of a corpus's side.
func parseTrees[T any](path string, parse func(io.Reader) ([]T, error)) (trees []T, err error) {
	err = files.ReadBytes(path, func(r io.Reader) error {
		trees, err = parse(files.Decode(files.Limit(r, files.MaxText)))
		return err
	})
	return trees, err
}

func readCoNLLU(path string) (sentences []sentence, err error) {
	parsed, err := parseTrees(path, tree.ReadCoNLLU)
	for i := range parsed {
		sentences = append(sentences, sentence{parsed[i].Text, parsed[i].Tree(), parsed[i].Line})
	}
	return sentences, err
}

func readPenn(path string) (sentences []sentence, err error) {
	parsed, err := parseTrees(path, tree.ReadPenn)
	for _, p := range parsed {
		s := sentence{tree: p.Tree, line: p.Line}
		if p.Tree != nil {
			s.text = surface(p.Tree)
		}
		sentences = append(sentences, s)
	}
	return sentences, err
}

// attach gives the lines of a side's text the trees of its other file. A blank line need not have one.
func (s side) attach(lines, parses []sentence) error {
	var filled []int
	for i := range lines {
		if len(lines) == len(parses) || strings.TrimSpace(lines[i].text) != "" {
			filled = append(filled, i)
		}
	}
	if len(filled) != len(parses) {
		return fmt.Errorf("%s has %d sentences but %s has %d trees: they must match one by one", s.text, len(filled), s.trees, len(parses))
	}
	for i, parse := range parses {
		line := &lines[filled[i]]
		if line.tree = parse.tree; line.tree == nil {
			continue
		}
		if _, fits := findLeaves(line.tree, line.text); !fits {
			return fmt.Errorf("%s: line %d: the words of this tree are not those of line %d of %s", s.trees, parse.line, line.line, s.text)
		}
	}
	return nil
}
