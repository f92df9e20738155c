package markup

import "strings"

// sendsText reports whether a start tag is that of an option whose text a form would send.
func (t *tree) sendsText(tag string, r tagReader) bool {
	if tag == "select" || tag == "datalist" {
		t.namedSelect = tag == "select" && r.has("name")
	}
	return tag == "option" && t.namedSelect && t.top().enclosed && !r.has("value")
}

// writeValue writes the attribute that stands for the original text of the option that token i starts.
func (w *Rewriter) writeValue(i int) {
	var text []byte
	for i++; i < len(w.tokens) && w.tokens[i].class&block == 0; i++ {
		t := &w.tokens[i]
		if t.kind == textToken && (w.tokens[i-1].kind != startTag || w.tokens[i-1].class&raw == 0) {
			text = append(text, t.of(w.source)...)
		} else if t.kind == endTag && t.class&visible != 0 { // of the select
			break
		}
	}
	words := strings.FieldsFunc(view(text), func(r rune) bool { return r <= ' ' && isSpace(byte(r)) })
	w.out = append(w.out, ` value="`+strings.ReplaceAll(strings.Join(words, " "), `"`, "&quot;")+`"`...)
}
