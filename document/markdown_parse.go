package document

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newMarkdownParser returns one for CommonMark with GitHub's extensions, whose inline nodes know their bytes.
func newMarkdownParser() parser.Parser {
	inlines := append(parser.DefaultInlineParsers(),
		util.Prioritized(extension.NewTaskCheckBoxParser(), 0), util.Prioritized(extension.NewFootnoteParser(), 101),
		util.Prioritized(extension.NewStrikethroughParser(), 500), util.Prioritized(extension.NewLinkifyParser(), 999))
	for i := range inlines {
		inlines[i].Value = locator{inlines[i].Value.(parser.InlineParser)}
	}
	return parser.NewParser(
		blockParsers(),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(extension.NewTableParagraphTransformer(), 200))...))
}

func blockParsers() parser.Option {
	return parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(extension.NewFootnoteBlockParser(), 999))...)
}

// A locator notes on each node the bytes that its parser took. For a link, those are from its "]" on.
type locator struct{ parser.InlineParser }

const taken = "taken"

func (l locator) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, before := block.PeekLine()
	if l.InlineParser == extension.NewTaskCheckBoxParser() && !checkBox.Match(line) { // it would take the [x] of a link
		return nil
	}
	n := l.InlineParser.Parse(parent, block, pc)
	if n != nil {
		_, after := block.Position()
		n.SetAttributeString(taken, text.NewSegment(before.Start, after.Start))
	}
	return n
}

func (l locator) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := l.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// An inlineReader cuts the content of a paragraph, heading or cell into pieces.
type inlineReader struct {
	source    string
	lines     []text.Segment // from the current one on
	start, at int
	pieces    []piece
	pending   []byte            // text that is not yet in pieces, as the source spells it
	spellings map[string]string // of the signs that the source escapes
}

func readInlines(source string, block ast.Node) *inlineReader {
	r := &inlineReader{source: source, lines: block.Lines().Sliced(0, block.Lines().Len()), spellings: map[string]string{}}
	r.start, r.at = r.lines[0].Start, r.lines[0].Start
	r.children(block)
	r.flush()
	return r
}

// add takes the source up to end as markup.
func (r *inlineReader) add(p piece, start, end int) {
	r.flush()
	p.text, r.at = r.source[start:end], end
	r.pieces = append(r.pieces, p)
}

func (r *inlineReader) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		var own text.Segment
		if value, ok := n.AttributeString(taken); ok {
			own = value.(text.Segment)
		}
		switch n := n.(type) {
		case *ast.Text:
			r.text(n)
		case *ast.Emphasis, *east.Strikethrough:
			r.emphasis(n)
		case *ast.Link, *ast.Image:
			r.link(n, own)
		case *ast.RawHTML:
			r.add(tagPiece(r.source[own.Start:own.Stop]), own.Start, own.Stop)
		case *east.TaskCheckBox:
			r.start, r.at = own.Stop, own.Stop
		case *east.FootnoteLink:
			r.add(piece{kind: point}, max(r.at, own.Start), own.Stop)
		default: // the parser of bare addresses also takes the character before one
			r.add(piece{kind: code}, max(r.at, own.Start), own.Stop)
		}
	}
}

func (r *inlineReader) emphasis(n ast.Node) {
	start := r.at + strings.IndexAny(r.source[r.at:], "*_~")
	width := 1
	if e, ok := n.(*ast.Emphasis); ok {
		width = e.Level
	} else if strings.HasPrefix(r.source[start:], "~~") {
		width = 2
	}
	r.add(piece{kind: opening, name: "*"}, start, start+width)
	r.children(n)
	start = r.at + strings.IndexAny(r.source[r.at:], "*_~")
	r.add(piece{kind: closing, name: "*"}, start, min(start+width, len(r.source)))
}

func (r *inlineReader) link(n ast.Node, tail text.Segment) {
	label := r.at + strings.IndexByte(r.source[r.at:], '[') + 1
	if n.Kind() == ast.KindImage {
		r.add(piece{kind: opening, name: "[", content: aside}, label-2, label)
	} else {
		r.add(piece{kind: opening, name: "["}, label-1, label)
	}
	r.children(n)
	r.add(piece{kind: closing, name: "["}, tail.Start, tail.Stop)
	// Where the text is also the name of the reference, the name must stay.
	if p := &r.pieces[len(r.pieces)-1]; p.text == "]" || p.text == "][]" {
		p.text = "][" + continuation.ReplaceAllString(r.source[label:tail.Start], " ") + "]"
	}
}

var (
	// continuation is a line end, with the marks of the quotations and lists around the next line.
	continuation = regexp.MustCompile(`\r?\n[ \t>]*`)
	// directiveLine is a line that GitHub or a site generator reads, and that must stay one.
	directiveLine = regexp.MustCompile(`^(?:\[![A-Za-z]+\]|:::|!!! |\$\$|\{[%:].*\}\s*$|\{\{[<%].*\}\}\s*$)`)
	// notWords is what they read inside a line; escapes come first.
	notWords = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;|(^\[![A-Za-z]+\]|^:::.*|^!!! \w+|\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{[#:.][^{}]*\}|\[\[[^\[\]]*\]\]|\[\^[^\s\[\]]+\]|\$\$[^$]*\$\$|\$[^\s\d$](?:[^$]*[^\s$])?\$)`)
)

func (r *inlineReader) text(n *ast.Text) {
	if n.Segment.Start < n.Segment.Stop {
		r.pending, r.at = append(r.pending, r.source[n.Segment.Start:n.Segment.Stop]...), n.Segment.Stop
	}
	for len(r.lines) > 1 && r.lines[1].Start <= n.Segment.Start {
		r.lines = r.lines[1:]
	}
	if len(r.lines) == 1 || !n.SoftLineBreak() && !n.HardLineBreak() {
		return
	}
	line, next := r.lines[0], r.lines[1]
	if n.HardLineBreak() || directiveLine.MatchString(r.source[line.Start:line.Stop]) || directiveLine.MatchString(r.source[next.Start:next.Stop]) {
		r.add(piece{kind: lineBreak}, r.at, next.Start)
	} else {
		r.pending, r.at = append(util.TrimRightSpace(r.pending), ' '), next.Start
	}
}

func (r *inlineReader) flush() {
	source := string(r.pending)
	var plain []byte
	done := 0
	for _, at := range notWords.FindAllStringSubmatchIndex(source, -1) {
		found := source[at[0]:at[1]]
		if plain, done = append(plain, source[done:at[0]]...), at[1]; at[2] >= 0 {
			r.pieces, plain = append(addWords(r.pieces, string(plain)), piece{kind: code, text: found}), nil
			continue
		}
		sign := found[1:]
		if found[0] == '&' {
			sign = string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(found))))
		}
		if plain = append(plain, sign...); sign != found && sign != " " && !strings.ContainsFunc(sign, isWordRune) {
			r.spellings[sign] = found
		}
	}
	r.pieces, r.pending = addWords(r.pieces, string(plain)+source[done:]), r.pending[:0]
}
