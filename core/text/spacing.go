package text

import "strings"

// space is what stands between two pieces: the source's own spacing around what
// was copied, and the target language's rules elsewhere.
func (r *Restorer) space(a, b *piece) string {
	switch {
	case b.kind == Pause || b.kind == Stop:
		if strings.IndexByte("?!;:", b.text[0]) >= 0 && a.kind != Open && a.kind != Pause {
			return r.language.beforeHigh
		}
		return ""
	case a.kind == OpenQuote || b.kind == CloseQuote || a.kind == Elision || b.kind == Clitic || b.kind == Suffix:
		return ""
	case a.kind == Number && b.text == "%" && r.language.percent != "":
		return strings.TrimSuffix(r.language.percent, "%")
	case a.kind == Open:
		return r.sentence.gap(a.source, a.source+1)
	case b.kind == Close:
		return r.sentence.gap(b.source-1, b.source)
	case r.language.unspaced && (a.kind != Word && a.kind != Number || b.kind != Word && b.kind != Number):
		return ""
	}
	if a.exact || b.exact {
		if gap, ok := r.sentence.sourceSpace(a, b); ok {
			return gap
		}
	}
	if b.source > 0 && b.source != a.source && b.source < r.sentence.whole {
		if gap := r.sentence.gap(b.source-1, b.source); len(gap) > 1 && strings.Trim(gap, " ") == "" {
			return gap
		}
	}
	return " "
}

// sourceSpace is the spacing that the source asks for between two pieces, if it does.
func (s *Sentence) sourceSpace(a, b *piece) (gap string, ok bool) {
	if a.source != NoSource && b.source == a.after() {
		left, right := s.Tokens[b.source-1].Kind, s.Tokens[b.source].Kind
		switch gap = s.gap(b.source-1, b.source); {
		case b.source >= s.whole:
			return "-", gap == "-" && a.exact && b.exact
		case gap != "":
			return gap, strings.ContainsFunc(gap, isGroupSpace)
		case a.exact && b.exact:
			return "", !s.language.unspaced || left.Lexical() == right.Lexical()
		default:
			return "", a.sticks() && (right == Word || right == Inverted) || b.sticks() && left == Word
		}
	}
	if a.exact && isCurrency(firstRune(a.text)) { // 5 € may become €5
		return "", b.kind == Number && b.source == a.source-1
	}
	return "", a.sticks() && b.kind == Word && s.touchesWord(a.source, a.source+1) ||
		b.sticks() && (a.kind == Word || a.kind == Number) && s.touchesWord(b.source, b.source-1)
}

// sticks reports whether a piece that touched a word in the source should touch one still: and/or, *this*, file(s).
func (p *piece) sticks() bool {
	return p.exact && (p.kind == Entity || p.kind >= Verbatim && p.kind <= Close)
}

// touchesWord reports whether token i's neighbour is a word or the like, with no space between them.
func (s *Sentence) touchesWord(i, neighbour int) bool {
	if neighbour < 0 || neighbour >= s.whole || s.gap(min(i, neighbour), max(i, neighbour)) != "" {
		return false
	}
	kind := s.Tokens[neighbour].Kind
	return kind == Word || kind == Inverted || isCurrency(firstRune(s.Spelling(neighbour)))
}

// gap is the text between two neighbouring tokens.
func (s *Sentence) gap(left, right int) string {
	if left < 0 || right >= len(s.Tokens) || s.Tokens[left].End > s.Tokens[right].Start {
		return ""
	}
	return s.Text[s.Tokens[left].End:s.Tokens[right].Start]
}
