package markup

import "strings"

// SetLanguage marks a translated page as being in a language: its root, and each translated
// element whose own language was the source's. A fragment gains no root.
func SetLanguage(page, language string, isSource func(tag string) bool) (string, error) {
	var t tree
	var out strings.Builder
	done := 0
	replace := func(s Span, text string) {
		out.WriteString(page[done:s.Start] + text)
		done = s.End
	}
	quoted := `"` + strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(language) + `"`
	doctype, first := none, true
	for t.reset(page); t.position < len(page); {
		if err := t.readBlock(); err != nil {
			return "", err
		}
		for _, tag := range t.tokens {
			if text := tag.of(page); first && tag.kind == inert && sameName(text[:min(len(text), 9)], "<!doctype") {
				doctype = tag.End
			}
			if tag.kind != startTag {
				continue
			}
			name, r := readTag(page, tag.Start)
			root, afterName := sameName(name, "html"), r.position
			if first && !root && doctype != none {
				replace(Span{doctype, doctype}, "<html lang="+quoted+">")
			}
			if root && !r.has("lang") {
				replace(Span{afterName, afterName}, " lang="+quoted)
			}
			first = false
			translated := t.translates(tag, r)
			declares := sameName(name, "meta") && r.has("http-equiv", "content-language")
			for start := afterName; (root || translated) && r.next(); start = r.position {
				names := sameName(r.name, "lang") || sameName(r.name, "xml:lang") || declares && sameName(r.name, "content")
				if names && (root || isSource(r.value.of(page))) {
					replace(Span{start, r.position}, " "+r.name+"="+quoted)
				}
			}
		}
	}
	return out.String() + page[done:], nil
}

// translates reports whether the content of the element that tag starts is translated.
func (t *tree) translates(tag token, r tagReader) bool {
	w := t.readAttributes("", &r)
	return !w.no && tag.class&sealed == 0 && (w.yes || tag.live && tag.class&code == 0)
}
