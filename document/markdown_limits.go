package document

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/treeling-mt/treeling/core/lines"
)

// The parser's time grows with the square of these.
const (
	maxMarks   = 10_000
	maxNesting = 100
)

var tooDeep = regexp.MustCompile(fmt.Sprintf(`^(?:\s*(?:>|[-+*]\s|\d+[.)]\s)){%d}`, maxNesting+1))

var thematicBreak = regexp.MustCompile(`^(?:[-\s]*|[*\s]*)$`)

func checkMarkdownLimits(source string) error {
	err := lines.Each(strings.NewReader(source), func(line []byte) error {
		if len(line) > maxNesting && tooDeep.Match(line) && !thematicBreak.Match(line) {
			return fmt.Errorf("quotations and lists nest more than %d deep", maxNesting)
		}
		return nil
	})
	if err != nil || countMarks(source) <= maxMarks {
		return err
	}
	// Finding only the blocks takes linear time.
	blocks := parser.NewParser(blockParsers(), parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)))
	return ast.Walk(blocks.Parse(text.NewReader([]byte(source))), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Type() != ast.TypeBlock || n.IsRaw() {
			return ast.WalkContinue, nil
		}
		for i, marks := 0, 0; i < n.Lines().Len(); i++ {
			line := n.Lines().At(i)
			if marks += countMarks(source[line.Start:line.Stop]); marks > maxMarks {
				err := fmt.Errorf("more than %d marks of emphasis, links and tags in one block", maxMarks)
				return ast.WalkStop, &lines.Error{Line: strings.Count(source[:line.Start], "\n") + 1, Err: err}
			}
		}
		return ast.WalkContinue, nil
	})
}

func countMarks(source string) (marks int) {
	for _, mark := range "[*_<~" {
		marks += strings.Count(source, string(mark))
	}
	return marks
}
