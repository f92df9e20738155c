package text

import (
	"slices"
	"strings"
)

// A model cannot see the sound of a copied word or number, and its rules meet
// blindly. These repairs make neighbours agree where spelling alone decides.

// auxiliaries are the words that n't can lean on.
const auxiliaries list = " do does did is are was were have has had ca could wo would should must need might sha ai ought dare "

// agreeInEnglish chooses between a and an, and between n't and not.
func agreeInEnglish(pieces []piece) []piece {
	for i := range pieces {
		p, next := &pieces[i], piece{kind: Stop}
		if i+1 < len(pieces) {
			next = pieces[i+1]
		}
		if p.exact || p.term {
			continue
		}
		switch p.text {
		case "a", "an":
			if article := indefiniteArticle(next); article != "" {
				p.text = article
			}
		case "n't":
			if i == 0 || !auxiliaries.has(pieces[i-1].text) {
				p.text, p.kind = "not", Word
			}
		case "ca":
			if next.text != "n't" && next.kind != Number {
				p.text = "can"
			}
		case "wo":
			if next.text != "n't" {
				p.text = "will"
			}
		}
	}
	return pieces
}

// indefiniteArticle is the article before a piece, or empty if its spelling leaves that open.
func indefiniteArticle(p piece) string {
	if p.kind == Number {
		if lead := p.text[:skipDigits(p.text, 0)]; p.text[0] == '8' || lead == "11" || lead == "18" {
			return "an"
		} else if len(lead) != 4 {
			return "a"
		}
	}
	if p.kind != Word || !isLetter(p.text[0]) || !isLower(byteAt(p.text, 1)) || list(" and or is in of ").has(p.text) {
		return ""
	}
	switch first := p.text[0] | 0x20; {
	case first == 'h' || first == 'u' || first == 'x' || first == 'e' && (p.text[1] == 'u' || p.text[1] == 'w'):
		return ""
	case first == 'o' && (strings.HasPrefix(p.text[1:], "ne") || strings.HasPrefix(p.text[1:], "nce")):
		return ""
	case strings.IndexByte("aeio", first) >= 0:
		return "an"
	}
	return "a"
}

// agreeInSpanish contracts "de el" and "a el", turns y and o into e and u before
// their own sound, and puts a full stop or comma after the closing quotation mark.
func agreeInSpanish(pieces []piece) []piece {
	for i := 0; i+1 < len(pieces); i++ {
		p, next := &pieces[i], pieces[i+1]
		if (p.text == "." || p.text == ",") && p.kind != Verbatim && next.kind == CloseQuote {
			pieces[i], pieces[i+1] = next, *p
			continue
		}
		if p.exact || p.term || next.kind != Word {
			continue
		}
		sound := strings.TrimLeft(next.text, "hH")
		switch first := byteAt(sound, 0) | 0x20; {
		case p.text == "y" && first == 'i' && strings.IndexByte("aeo", byteAt(sound, 1)) < 0 && i > 0:
			p.text = "e"
		case p.text == "o" && first == 'o':
			p.text = "u"
		case next.text == "el" && !next.exact && !next.term && p.text == "de":
			p.text, pieces = "del", slices.Delete(pieces, i+1, i+2)
		case next.text == "el" && !next.exact && !next.term && p.text == "a":
			p.text, pieces = "al", slices.Delete(pieces, i+1, i+2)
		}
	}
	return pieces
}

// commasAfterQuotes moves the comma that English puts inside a quotation.
func commasAfterQuotes(pieces []piece) {
	for i := 0; i+1 < len(pieces); i++ {
		if pieces[i].text == "," && pieces[i].kind != Verbatim && pieces[i+1].kind == CloseQuote {
			pieces[i], pieces[i+1] = pieces[i+1], pieces[i]
		}
	}
}
