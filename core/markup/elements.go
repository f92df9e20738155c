package markup

// A class is the set of facts about an element that matter to translation. An element with none is inline.
type class uint32

const (
	block     class = 1 << iota // no sentence crosses its tags
	void                        // has no content and no end tag
	lineBreak                   // br
	aside                       // stands in a sentence without being part of it: img, svg, script
	visible                     // an aside that parts the words around it
	apart                       // side by side, these are more often a menu than a sentence
	note                        // sup
	code                        // not translated, unless it asks to be
	sealed                      // never translated
	unlabeled                   // its title is a name for programs
	raw                         // holds no markup
	spaced                      // its white space shows
	verbatim                    // set by the tree: inline, and not translated though its surroundings are

	// The rest steer the tree's repairs, as in the standard's tree construction.
	closesP
	scope      // end tags inside it close nothing outside it
	tablePart  // its end tag reaches across cells
	formatting // its end tag reaches across blocks
	leavesXML  // ends an unclosed svg or math
	entersXML
)

// classOf takes a name in lower case.
func classOf(name string) class {
	switch name {
	case "a":
		return formatting | apart
	case "b", "big", "em", "i", "nobr", "s", "small", "strike", "strong", "u":
		return formatting | leavesXML
	case "font":
		return formatting
	case "span", "sub", "ruby":
		return leavesXML
	case "sup":
		return note | leavesXML
	case "label", "button":
		return apart
	case "code", "tt":
		return code | formatting | leavesXML
	case "var":
		return code | leavesXML
	case "kbd", "samp":
		return code
	case "br":
		return void | lineBreak | leavesXML
	case "img", "embed":
		return void | aside | visible | leavesXML
	case "input", "keygen":
		return void | aside | visible
	case "wbr", "area", "base", "meta", "param", "source", "track":
		return void | aside
	case "link":
		return void | aside | unlabeled
	case "script", "style":
		return aside | raw | sealed | unlabeled
	case "iframe", "textarea", "noembed", "noframes":
		return aside | visible | raw | sealed
	case "audio", "video", "canvas", "select", "meter", "progress":
		return aside | visible
	case "noscript", "datalist", "rt", "rp":
		return aside
	case "template":
		return aside | scope
	case "object":
		return aside | visible | scope
	case "svg":
		return aside | visible | entersXML
	case "math":
		return code | entersXML
	}
	return blockClassOf(name)
}

func blockClassOf(name string) class {
	switch name {
	case "p", "div", "li", "dd", "dt", "ul", "ol", "dl", "menu", "blockquote", "center", "h1", "h2", "h3", "h4", "h5", "h6":
		return block | closesP | leavesXML
	case "address", "article", "aside", "details", "dialog", "dir", "fieldset", "figcaption", "figure", "footer",
		"form", "header", "hgroup", "main", "nav", "search", "section", "summary":
		return block | closesP
	case "pre", "listing":
		return block | closesP | leavesXML | code | spaced
	case "xmp", "plaintext":
		return block | closesP | raw | sealed
	case "hr":
		return block | closesP | leavesXML | void
	case "table":
		return block | closesP | leavesXML | scope | tablePart
	case "td", "th", "caption":
		return block | scope | tablePart
	case "tr", "tbody", "thead", "tfoot", "colgroup":
		return block | tablePart
	case "col", "frame":
		return block | void
	case "title":
		return block | raw
	case "html", "head", "body", "frameset", "legend", "option", "optgroup":
		return block
	}
	return 0
}

// xmlClassOf is classOf inside svg and math.
func xmlClassOf(name string) class {
	switch name {
	case "a", "tspan", "textpath":
		return 0
	case "script", "style", "metadata":
		return block | sealed | unlabeled
	}
	return block
}

// holdsHTML reports the elements of svg and math whose content is HTML again.
func holdsHTML(name string) bool {
	switch name {
	case "foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext":
		return true
	}
	return false
}

// A rank orders the elements whose end tags may be left out: a start
// tag closes the open elements of its own family that are not above it.
type rank struct{ family, level uint8 }

const (
	listItems = iota + 1
	definitions
	tableParts
	options
	rubyNotes
	documentParts
	links
)

func rankOf(name string) rank {
	switch name {
	case "li":
		return rank{listItems, 0}
	case "dd", "dt":
		return rank{definitions, 0}
	case "td", "th":
		return rank{tableParts, 0}
	case "tr":
		return rank{tableParts, 1}
	case "tbody", "thead", "tfoot":
		return rank{tableParts, 2}
	case "caption", "colgroup": // closed by any other part
		return rank{tableParts, 0}
	case "option":
		return rank{options, 0}
	case "optgroup":
		return rank{options, 1}
	case "rt", "rp":
		return rank{rubyNotes, 0}
	case "head", "body":
		return rank{documentParts, 0}
	case "a":
		return rank{links, 0}
	}
	return rank{}
}
