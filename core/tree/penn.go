package tree

import (
	"errors"
	"io"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// A Parsed is one sentence of a file of trees.
type Parsed struct {
	Tree *Tree // nil if the parser failed on it
	Line int   // where it starts, from 1
	// Sentence is what a tree from CoNLL-U is made from.
	Sentence *Sentence
}

var bracketNames = [...][2]string{{"-LRB-", "("}, {"-RRB-", ")"}, {"-LSB-", "["}, {"-RSB-", "]"}, {"-LCB-", "{"}, {"-RCB-", "}"}}

// Unescape turns the treebank's names of brackets, such as -LRB-, into brackets.
func Unescape(word string) string {
	if strings.Contains(word, "B-") {
		for _, pair := range bracketNames {
			word = strings.ReplaceAll(word, pair[0], pair[1])
		}
	}
	return word
}

// ReadPenn reads trees in brackets, (S (NP (DT the) (NN cat)) (VP (VBZ sleeps))), on any number
// of lines each. It takes off a wrapper without a label or called ROOT or TOP, function tags and
// indices, and empty elements. A failed parse, () or (()), keeps its place.
func ReadPenn(r io.Reader) ([]Parsed, error) {
	var p pennReader
	if err := lines.Numbered(r, p.readLine); err != nil {
		return nil, err
	}
	if len(p.open) > 0 {
		return nil, &lines.Error{Line: p.start, Err: errors.New("the tree that starts here lacks a closing bracket")}
	}
	return p.trees, nil
}

type pennReader struct {
	trees       []Parsed
	open        []*Tree
	wantsLabel  bool
	line, start int
}

func (p *pennReader) readLine(number int, line []byte) error {
	p.line = number
	for rest := strings.TrimLeft(string(line), spaces); rest != ""; rest = strings.TrimLeft(rest, spaces) {
		end := strings.IndexAny(rest, spaces+"()")
		if end < 0 {
			end = len(rest)
		}
		token := rest[:max(end, 1)]
		if err := p.readToken(token); err != nil {
			return err
		}
		p.wantsLabel, rest = token == "(", rest[len(token):]
	}
	return nil
}

func (p *pennReader) readToken(token string) error {
	last := len(p.open) - 1
	switch {
	case token == "(" && len(p.open) == MaxDepth:
		return ErrTooDeep
	case token == "(":
		if last < 0 {
			p.start = p.line
		}
		p.open = append(p.open, &Tree{})
	case last < 0 && token == ")":
		return errors.New("a closing bracket has no opening one")
	case last < 0:
		return errors.New(`"` + token + `" is outside any tree: expected brackets, as in (NP (DT the) (NN cat))`)
	case token == ")":
		return p.closeNode()
	case p.wantsLabel:
		p.open[last].Label = token
	default:
		p.open[last].Children = append(p.open[last].Children, New(Unescape(token)))
	}
	return nil
}

func (p *pennReader) closeNode() error {
	last := len(p.open) - 1
	node := p.open[last]
	p.open = p.open[:last]
	isEmpty := node.Label == "-NONE-" || len(node.Children) == 0
	node.Label = category(node.Label)
	switch {
	case last == 0 && isEmpty:
		p.trees = append(p.trees, Parsed{Line: p.start})
	case last == 0:
		p.trees = append(p.trees, Parsed{Tree: unwrap(node), Line: p.start})
	case isEmpty:
	case node.Label == "":
		return errors.New("a bracket inside a tree has no label: does the tree before lack a closing bracket?")
	default:
		p.open[last-1].Children = append(p.open[last-1].Children, node)
	}
	return nil
}

// category cuts NP-SBJ-1 and NP=2 down to NP, and leaves -LRB- alone.
func category(label string) string {
	if end := strings.IndexAny(label, "-="); end > 0 {
		return label[:end]
	}
	return label
}

func unwrap(root *Tree) *Tree {
	if root.Label == "" {
		root.Label = "ROOT"
	}
	for (root.Label == "ROOT" || root.Label == "TOP") && len(root.Children) == 1 && len(root.Children[0].Children) > 0 {
		root = root.Children[0]
	}
	return root
}
