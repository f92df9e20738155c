package document

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/charset"
)

// A page is a Markdown file that is being translated.
type page struct {
	Translator
	parser  parser.Parser
	source  string
	defined parser.Context
}

var frontMatter = regexp.MustCompile(`\A(?:---[ \t]*\r?\n(?:\s*(?:#.*\n\s*)*[^\s:][^:\n]*:(?s:.*?)\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?s:.*?\n)??\+\+\+)[ \t]*(?:\r?\n|\z)`)

// Markdown translates the paragraphs, headings and table cells of CommonMark with GitHub's extensions.
func (t Translator) Markdown(data string) (string, error) {
	all, code, err := charset.Decode(data, nil)
	if err != nil {
		return "", err
	}
	lineEnd := "\n"
	if !strings.Contains(all, lineEnd) { // CommonMark allows CR alone, but the parser does not
		all, lineEnd = strings.ReplaceAll(all, "\r", "\n"), "\r"
	}
	if err := checkMarkdownLimits(all); err != nil {
		return "", err
	}
	front := frontMatter.FindString(all)
	p := page{Translator: t, parser: newMarkdownParser(), source: all[len(front):], defined: parser.NewContext()}
	var edits []edit
	err = ast.Walk(p.parse(p.source, p.defined), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || !holdsText(n) {
			return ast.WalkContinue, nil
		}
		r := readInlines(p.source, n)
		translation, err := p.translateBlock(r, n)
		if err != nil {
			return ast.WalkStop, &lines.Error{Line: strings.Count(all[:len(front)+r.start], "\n") + 1, Err: err}
		} else if translation != "" {
			edits = append(edits, edit{r.start, r.at, translation})
		}
		return ast.WalkSkipChildren, nil
	})
	if err != nil {
		return "", err
	}
	return code.NewEncoder().String(strings.ReplaceAll(front+apply(p.source, edits), "\n", lineEnd))
}

func (p *page) parse(source string, context parser.Context) ast.Node {
	return p.parser.Parse(text.NewReader([]byte(source)), parser.WithContext(context))
}

func holdsText(n ast.Node) bool {
	kind := n.Kind()
	return (kind == ast.KindParagraph || kind == ast.KindTextBlock || kind == ast.KindHeading || kind == east.KindTableCell) && n.HasChildren() && n.Lines().Len() > 0
}

// translateBlock returns the first way to write the translation that reads back as it was meant, or "" to leave the block.
func (p *page) translateBlock(r *inlineReader, block ast.Node) (string, error) {
	if strings.HasPrefix(p.source[r.start:], "$$") { // a formula on lines of its own
		return "", nil
	}
	for _, translate := range []func([]piece) ([]piece, error){p.translate, p.translateInPlace} {
		pieces, err := translate(r.pieces)
		if err != nil || slices.Equal(pieces, r.pieces) {
			return "", err
		}
		for _, style := range []struct{ escape, stars, apart bool }{{}, {escape: true}, {true, true, false}, {true, true, true}} {
			written := slices.Clone(pieces)
			if style.stars {
				useStars(written, style.apart)
			}
			candidate := join(written, r.escaper(style.escape, block.Kind() == east.KindTableCell))
			if p.readsBack(candidate, written, block) {
				if strings.HasSuffix(candidate, `\`) && strings.HasPrefix(p.source[r.at:], "|") {
					candidate += " "
				}
				return candidate, nil
			}
		}
	}
	return "", nil
}

// useStars writes emphasis with *, which unlike _ may touch a word. If apart, it also puts
// an empty comment between a mark and a word outside it, for which a sign inside would spoil it.
func useStars(pieces []piece, apart bool) {
	for i, p := range pieces {
		if p.name == "*" {
			pieces[i].text = strings.ReplaceAll(p.text, "_", "*")
		}
	}
	for i, p := range pieces {
		if !apart || p.name != "*" {
			continue
		} else if p.kind == opening && i > 0 && !strings.HasSuffix(pieces[i-1].text, " ") && pieces[i-1].kind != lineBreak && pieces[i-1].kind != opening {
			pieces[i].text = separator + p.text
		} else if p.kind == closing && i+1 < len(pieces) && pieces[i+1].kind == words && !strings.HasPrefix(pieces[i+1].text, " ") {
			pieces[i].text += separator
		}
	}
}

const separator = "<!---->"

var blockMark = regexp.MustCompile(`^\s*(?:\d+[.)]|[-+>=:])`)

// escaper spells signs as the source did, and escapes all that could be markup if it is thorough.
func (r *inlineReader) escaper(thorough, inCell bool) func(string) string {
	spellings := maps.Clone(r.spellings)
	if inCell {
		spellings["|"] = cmp.Or(spellings["|"], `\|`)
	}
	return func(text string) string {
		var out strings.Builder
		start := 0
		if thorough {
			start = len(blockMark.FindString(text))
		}
		for i, sign := range text {
			if spelling, ok := spellings[string(sign)]; ok && (sign != '.' || i+1 == start) {
				out.WriteString(spelling)
				continue
			} else if thorough && (i+1 == start || strings.ContainsRune("\\`*_[]<&~|#", sign) || text[i:] == "!") {
				out.WriteByte('\\')
			}
			out.WriteRune(sign)
		}
		return out.String()
	}
}

// These are harmless in a paragraph that stands alone, but not in a list or below a table's row.
var (
	checkBox    = regexp.MustCompile(`^\[[ xX]\](?:\s|$)`)
	startsBlock = regexp.MustCompile(`\n(?:\d+[.)]|[-+*])(?:\s|$)|^[=-]+$`)
)

// readsBack parses a candidate, and reports whether it has the words and the markup of its pieces and nothing else.
func (p *page) readsBack(candidate string, pieces []piece, block ast.Node) bool {
	// What starts a list in a paragraph is harmless after the | of a cell or the # of a heading.
	kind, start := ast.KindParagraph, block.Lines().At(0).Start
	source := continuation.ReplaceAllString(candidate, "\n")
	if before := strings.TrimRight(p.source[:start], " \t"); strings.HasSuffix(before, "|") || strings.HasSuffix(before, "#") {
		kind, source = ast.KindHeading, "# "+source
	}
	if block.Parent().Kind() == ast.KindListItem && block.FirstChild().Kind() != east.KindTaskCheckBox && checkBox.MatchString(candidate) {
		return false
	} else if startsBlock.MatchString(source) {
		return false
	}
	context := borrowed{parser.NewContext(), p.defined}
	root := p.parse(source, context)
	first := root.FirstChild()
	return root.ChildCount() == 1 && first.Kind() == kind && holdsText(first) && outline(readInlines(source, first).pieces) == outline(pieces)
}

// borrowed lets a fragment use the reference definitions of its page.
type borrowed struct {
	parser.Context
	page parser.Context
}

func (b borrowed) Reference(label string) (parser.Reference, bool) { return b.page.Reference(label) }

// outline is what a reader sees of pieces, with the place and kind of each pair of marks.
func outline(pieces []piece) string {
	var out strings.Builder
	for _, p := range pieces {
		switch p.name {
		case "*":
			out.WriteString(strings.Repeat("\x00", len(strings.ReplaceAll(p.text, separator, ""))))
		case "[":
			out.WriteString("\x01")
		default:
			if p.kind != words && p.text != separator && !bareAddress.MatchString(p.text) {
				out.WriteString("\x02")
			}
			if p.kind != lineBreak && p.text != separator {
				out.WriteString(continuation.ReplaceAllString(p.text, " "))
			}
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// bareAddress is a link for GitHub, but words for CommonMark.
var bareAddress = regexp.MustCompile(`^\w`)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
