package markup

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// MaxDepth is how deeply elements may nest. Browsers stop at the same depth.
const MaxDepth = 512

var errTooDeep = errors.New("elements nest deeper than the limit of " + strconv.Itoa(MaxDepth))

// An element is one that is open.
type element struct {
	name  string
	class class // with sealed and spaced inherited
	rank  rank
	token int // its start tag, or none if that has been written

	translated bool // its content
	xml        bool // its content is svg or math
	enclosed   bool // it is, or is within, an element that moves through a sentence in one piece
}

// A tree reads tokens and keeps the stack of open elements: as much
// of the standard's tree construction as decides what is translated.
type tree struct {
	source   string
	position int
	tokens   []token
	open     []element // the first stands for the document
	lower    []byte

	xhtml  bool // <x/> is an empty element
	legacy bool // the page declares an encoding other than UTF-8

	namedSelect bool // the last list of options is sent with its form
}

func (t *tree) reset(source string) {
	clear(t.open[:cap(t.open)])
	*t = tree{source: source, tokens: t.tokens[:0], lower: t.lower, open: append(t.open[:0], element{token: none, translated: true})}
	t.xhtml = strings.HasPrefix(strings.TrimPrefix(source, "\uFEFF"), "<?xml")
}

func (t *tree) top() *element { return &t.open[len(t.open)-1] }

// readBlock replaces the tokens with those up to the next tag that no sentence can cross.
func (t *tree) readBlock() error {
	t.tokens = t.tokens[:0]
	for i := len(t.open) - 1; i > 0 && t.open[i].token != none; i-- {
		t.open[i].token = none
	}
	for t.position < len(t.source) {
		switch start := t.position; kindAt(t.source, start) {
		case textToken:
			t.add(textToken, textEnd(t.source, start), t.top().class&spaced)
		case inert:
			t.add(inert, inertEnd(t.source, start, t.xhtml || t.top().xml), aside)
		case endTag:
			t.readEndTag()
		case startTag:
			if t.readStartTag(); len(t.open) > MaxDepth+1 {
				return &lines.Error{Line: strings.Count(t.source[:start], "\n") + 1, Err: errTooDeep}
			}
		}
		if t.tokens[len(t.tokens)-1].class&block != 0 && !t.top().enclosed {
			break
		}
	}
	return nil
}

func (t *tree) add(kind tokenKind, end int, c class) *token {
	t.tokens = append(t.tokens, token{Span: Span{t.position, end}, kind: kind, class: c, match: none, live: t.top().translated})
	t.position = end
	return &t.tokens[len(t.tokens)-1]
}

// lowered is name in lower case, until the next call.
func (t *tree) lowered(name string) string {
	t.lower = append(t.lower[:0], name...)
	for i, b := range t.lower {
		if isLetter(b) {
			t.lower[i] |= 0x20
		}
	}
	return view(t.lower)
}

// wishes are what a start tag's attributes say about translating it.
type wishes struct {
	yes, no, editable bool
	labels            labels
}

func (t *tree) readAttributes(tag string, r *tagReader) (w wishes) {
	for r.next() {
		w.labels |= r.label()
		switch value := r.value.of(t.source); {
		case sameName(r.name, "translate"):
			w.yes, w.no = value == "" || sameName(value, "yes"), w.no || sameName(value, "no")
		case sameName(r.name, "class"):
			for name := range strings.FieldsSeq(value) {
				w.no = w.no || name == "notranslate"
			}
		case sameName(r.name, "contenteditable"):
			w.editable = value == "" || sameName(value, "true") || sameName(value, "plaintext-only")
		case tag == "html" && r.name == "xmlns":
			t.xhtml = true
		case tag == "meta" && sameName(r.name, "charset"):
			t.declare(value)
		case tag == "meta" && sameName(r.name, "content") && strings.HasPrefix(value, "text/html"):
			t.declare(value[after(value, 0, "="):])
		}
	}
	return w
}

func (t *tree) declare(encoding string) {
	encoding = strings.Trim(encoding, ` "';`)
	t.legacy = encoding != "" && !sameName(encoding[:min(3, len(encoding))], "utf")
}

func (t *tree) readStartTag() {
	name, r := readTag(t.source, t.position)
	lower := t.lowered(name)
	shown, sendsText := shownOn(lower, r), t.sendsText(lower, r)
	w := t.readAttributes(lower, &r)
	if !r.closed {
		t.add(inert, r.position, block)
		return
	}
	e := t.makeRoom(lower)
	parent := t.top()
	if r.selfClosed && (t.xhtml || parent.xml || e.xml) && e.class&void == 0 {
		e.class = e.class&(block|visible|unlabeled) | void | aside
	}
	wanted := (parent.translated || w.yes) && !w.no && parent.class&sealed == 0
	if e.class |= parent.class & (sealed | spaced); w.editable {
		e.class |= sealed
	}
	e.translated = wanted && e.class&sealed == 0 && (e.class&code == 0 || w.yes)
	if parent.translated && !e.translated && e.class&(block|aside|void) == 0 {
		e.class |= verbatim
	}
	e.name, e.token, e.enclosed = name, len(t.tokens), parent.enclosed || e.class&(aside|verbatim) != 0
	if tag := t.add(startTag, r.position, e.class); wanted && e.class&unlabeled == 0 {
		tag.labels, tag.sendsText = w.labels&shown, sendsText
	}
	if e.class&void != 0 {
		return
	}
	t.open = append(t.open, e)
	if e.class&raw != 0 {
		t.add(textToken, rawEnd(t.source, t.position, name), 0)
	}
}

// makeRoom closes the elements that a start tag ends, and returns its own.
func (t *tree) makeRoom(name string) element {
	c := classOf(name)
	for c&leavesXML != 0 && t.top().xml {
		t.open = t.open[:len(t.open)-1]
	}
	if t.top().xml {
		return element{class: xmlClassOf(name), xml: !holdsHTML(name)}
	}
	if c == 0 && strings.Contains(name, "-") { // a custom element
		c = apart
	}
	r := rankOf(name)
	for i := len(t.open) - 1; i > 0 && (r.family != 0 || c&closesP != 0); i-- {
		e := &t.open[i]
		if e.rank.family == r.family && r.family != 0 && e.rank.level <= r.level || c&closesP != 0 && sameName(e.name, "p") {
			t.open = t.open[:i]
		} else if e.shields(r.family) {
			break
		}
	}
	return element{class: c, rank: r, xml: c&entersXML != 0}
}

// shields reports whether a start tag of this family, inside e, leaves the elements outside e open.
func (e *element) shields(family uint8) bool {
	switch family {
	case tableParts:
		return e.class&scope != 0 && e.rank.family != tableParts
	case listItems, definitions:
		return e.class&(block|scope) != 0 && !sameName(e.name, "div") && !sameName(e.name, "address")
	}
	return e.class&(block|scope) != 0 || sameName(e.name, "button")
}

func (t *tree) readEndTag() {
	name, r := readTag(t.source, t.position)
	for r.next() {
	}
	c := classOf(t.lowered(name))
	if !r.closed {
		t.add(inert, r.position, block)
		return
	}
	i, across := t.find(name, c)
	if i == none {
		t.add(endTag, r.position, c&(block|lineBreak))
		return
	}
	e := t.open[i]
	if across { // the blocks stay open
		t.open = slices.Delete(t.open, i, i+1)
	} else {
		t.open = t.open[:i]
	}
	t.add(endTag, r.position, e.class)
	if e.token != none && !across {
		last := len(t.tokens) - 1
		t.tokens[e.token].match, t.tokens[last].match = last, e.token
	}
}

// find returns the open element that an end tag closes, or none, and whether it is an inline one with blocks open inside it.
func (t *tree) find(name string, c class) (index int, across bool) {
	for i := len(t.open) - 1; i > 0; i-- {
		switch e := &t.open[i]; {
		case sameName(e.name, name) || isHeading(name) && isHeading(e.name):
			return i, across
		case e.class&scope != 0 && (c&tablePart == 0 || e.rank.family != tableParts) && !sameName(name, "template"):
			return none, false
		case e.class&closesP != 0 && c&(block|aside|apart) == 0 && c&formatting == 0 && !strings.Contains(name, "-"):
			return none, false
		case e.class&closesP != 0:
			across = c&formatting != 0
		}
	}
	return none, false
}

func isHeading(name string) bool { return len(name) == 2 && name[0]|0x20 == 'h' && isDigit(name[1]) }
