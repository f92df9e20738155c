package document

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/treeling-mt/treeling/internal/xliff"
	"github.com/treeling-mt/treeling/internal/xmltree"
)

// An exchange is an XLIFF file that is being filled.
type exchange struct {
	Translator
	text, lineEnd string
	edits         []edit
	stated        *xmltree.Node // the last element that was given the target language
}

// XLIFF fills the empty targets of a file of version 1.2 or 2, and marks them for review.
func (t Translator) XLIFF(data string) (string, error) {
	text, code, err := xmltree.Decode(data)
	if err != nil {
		return "", err
	}
	x := exchange{Translator: t, text: text, lineEnd: lineEndOf(text)}
	if err := xliff.Each(text, x.fill); err != nil {
		return "", err
	}
	return encoding.HTMLEscapeUnsupported(code.NewEncoder()).String(apply(text, x.edits))
}

func (x *exchange) fill(u xliff.Unit) error {
	if err := x.checkLanguages(u.From, u.To); err != nil {
		return err
	}
	if state, _ := u.State(); u.Locked() || state == "final" || state == "signed-off" || u.Attribute("approved") == "yes" {
		return nil
	}
	var targetAttributes []string
	if !u.Version2() {
		targetAttributes = []string{"state", "needs-review-translation", "state-qualifier", xliff.MachineQualifier}
	}
	before, marked := len(x.edits), false
	for _, s := range u.Segments() {
		if !x.isEmpty(s.Target) || x.isEmpty(s.Source) || s.Target == nil && u.Target != nil {
			continue
		}
		content, err := x.translateContent(s.Source)
		if err != nil {
			return err
		}
		switch s.Target {
		case nil:
			x.addTarget(u, content, targetAttributes)
		case u.Target:
			x.setContent(s.Target, content, targetAttributes)
		default:
			x.setContent(s.Target, content, nil)
		}
		marked = s.Target == u.Target
	}
	if len(x.edits) == before {
		return nil
	} else if u.Version2() {
		x.setAttributes(u.Node, "state", "translated", "subState", xliff.MachineSubState)
	} else if !marked {
		x.setAttributes(u.Target, targetAttributes...)
	}
	x.stateLanguage(u)
	return nil
}

func (x *exchange) isEmpty(n *xmltree.Node) bool {
	if n != nil {
		for _, child := range n.Children {
			if child.Name != "" || strings.TrimSpace(child.Text) != "" {
				return false
			}
		}
	}
	return true
}

// stateLanguage names the target language, which version 2 demands of a file with targets.
func (x *exchange) stateLanguage(u xliff.Unit) {
	owner, attribute := "file", "target-language"
	if u.Version2() {
		owner, attribute = "xliff", "trgLang"
	}
	for n := u.Node; n != nil; n = n.Parent {
		if n.Name == owner && n != x.stated && n.Attribute(attribute) == "" {
			x.stated = n
			x.setAttributes(n, attribute, cmp.Or(u.To, x.To))
		}
	}
}

var (
	elementName = regexp.MustCompile(`^<([^\s/>:]+:)?[^\s/>]+`)
	attribute   = regexp.MustCompile(`([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)
)

// withAttributes sets names and values in a start tag, which does not end in "/>".
func withAttributes(tag string, settings []string) string {
	for ; len(settings) > 0; settings = settings[2:] {
		value := `"` + strings.ReplaceAll(escapeMarkup(settings[1]), `"`, "&quot;") + `"`
		end := len(strings.TrimRight(tag[:len(tag)-1], " \t\r\n"))
		change := edit{end, end, " " + settings[0] + "=" + value}
		for _, at := range attribute.FindAllStringSubmatchIndex(tag, -1) {
			if tag[at[2]:at[3]] == settings[0] {
				change = edit{at[4], at[5], value}
			}
		}
		tag = apply(tag, []edit{change})
	}
	return tag
}

func (x *exchange) setAttributes(n *xmltree.Node, settings ...string) {
	x.edits = append(x.edits, edit{n.Start, n.Inner, withAttributes(x.text[n.Start:n.Inner], settings)})
}

func (x *exchange) setContent(n *xmltree.Node, content string, settings []string) {
	start, end := x.text[n.Start:n.Inner], x.text[n.Close:n.End]
	if end == "" {
		start, end = strings.TrimRight(strings.TrimSuffix(start, "/>"), " ")+">", "</"+elementName.FindString(start)[1:]+">"
	}
	x.edits = append(x.edits, edit{n.Start, n.End, withAttributes(start, settings) + content + end})
}

// addTarget puts one after the source, indented like it.
func (x *exchange) addTarget(u xliff.Unit, content string, settings []string) {
	name := elementName.FindStringSubmatch(x.text[u.Source.Start:u.Source.Inner])[1] + "target"
	indent := x.text[len(strings.TrimRight(x.text[:u.Source.Start], " \t\r\n")):u.Source.Start]
	if space := u.Source.Attribute("space"); space != "" {
		settings = append([]string{"xml:space", space}, settings...)
	}
	x.edits = append(x.edits, edit{u.Source.End, u.Source.End, indent + withAttributes("<"+name+">", settings) + content + "</" + name + ">"})
}

// escapeXML also drops the characters that XML cannot hold.
func escapeXML(text string) string {
	return strings.ReplaceAll(escapeMarkup(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, text)), "\r", "&#13;")
}

func (x *exchange) translateContent(source *xmltree.Node) (string, error) {
	pieces, err := x.translate(x.addContent(nil, source))
	return join(pieces, func(text string) string { return strings.ReplaceAll(escapeXML(text), "\n", x.lineEnd) }), err
}

// indentation is a line break that only lays out the XML.
var indentation = regexp.MustCompile(`[ \t]*\n[ \t]+`)

func (x *exchange) addContent(pieces []piece, parent *xmltree.Node) []piece {
	var text strings.Builder // of nodes in a row, which only comments and CDATA part
	for _, n := range parent.Children {
		if n.Name == "" {
			text.WriteString(n.Text)
			continue
		}
		pieces = addText(pieces, text.String(), parent)
		text.Reset()
		whole := piece{kind: code, text: x.text[n.Start:n.End]}
		switch n.Name {
		case "g", "pc", "mrk":
			if n.Attribute("translate") == "no" || n.Attribute("mtype") == "protected" || n.Close == n.End {
				break
			}
			start, end := piece{kind: opening, text: x.text[n.Start:n.Inner]}, piece{kind: closing, text: x.text[n.Close:n.End]}
			if xliff.IsSegment(n) {
				start.kind, end.kind = lineBreak, lineBreak
			}
			start.ordered = strings.HasSuffix(n.Attribute("canReorder"), "o") // no or firstNo
			pieces = append(x.addContent(append(pieces, start), n), end)
			continue
		case "bpt", "bx", "sc", "sm":
			if whole.kind, whole.name = opening, "#"+cmp.Or(n.Attribute("rid"), n.Attribute("id")); n.Attribute("translate") == "no" {
				whole.content = kept
			}
		case "ept", "ex", "ec", "em":
			whole.kind, whole.name = closing, "#"+cmp.Or(n.Attribute("rid"), n.Attribute("startRef"), n.Attribute("id"))
		case "it":
			whole.kind, whole.ordered = point, true
		}
		if n.Attribute("ctype") == "lb" || n.Attribute("subType") == "xlf:lb" {
			whole.kind = lineBreak
		}
		whole.ordered = whole.ordered || strings.HasSuffix(n.Attribute("canReorder"), "o")
		pieces = append(pieces, whole)
	}
	return addText(pieces, text.String(), parent)
}

// addText adds text, which may hold placeholders and escaped HTML of its own.
func addText(pieces []piece, text string, parent *xmltree.Node) []piece {
	if parent.Inherited("space") != "preserve" {
		text = indentation.ReplaceAllString(text, " ")
	}
	for _, p := range addMessage(nil, text, placeholder) {
		if p.kind == words {
			pieces = addWords(pieces, p.text)
			continue
		}
		escaped := escapeXML(p.text)
		p.text, p.spelt = escaped, p.spelt && escaped == p.text
		pieces = append(pieces, p)
	}
	return pieces
}
