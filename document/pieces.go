package document

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/treeling-mt/treeling/core"
)

type kind uint8

const (
	words     kind = iota
	code           // moves through its sentence as one word
	point          // stays beside the word that it touches
	lineBreak      // ends a sentence
	opening
	closing
)

// A piece is some words as a reader sees them, or some markup as its file spells it.
type piece struct {
	kind    kind
	text    string
	name    string // that an opening shares with its closing
	content content
	ordered bool // it must not pass another such piece, as %s and %d must not
	spelt   bool // a code that a corpus has in its text, so a translation memory may know it
}

// A content says how the pieces between an opening and its closing are treated.
type content uint8

const (
	inline content = iota // part of the sentence
	kept                  // one word, not translated
	aside                 // one word, translated on its own
)

var tags = [...]struct{ start, end string }{
	inline: {"<span id=%d>", "</span>"},
	kept:   {"<code id=%d>", "</code>"},
	aside:  {"<code id=%d><i translate=yes>", "</i></code>"},
}

// partners gives each opening and closing the index of the other, if they nest well. It makes codes of the rest.
func partners(pieces []piece) []int {
	partner := slices.Repeat([]int{-1}, len(pieces))
	var open []int
	unclosed := map[string]int{}
	for i, p := range pieces {
		if p.kind == opening {
			open = append(open, i)
			unclosed[p.name]++
		}
		for p.kind == closing && unclosed[p.name] > 0 && partner[i] < 0 {
			last := open[len(open)-1]
			open = open[:len(open)-1]
			if unclosed[pieces[last].name]--; pieces[last].name == p.name {
				partner[i], partner[last] = last, i
			}
		}
	}
	for i := range pieces {
		if p := &pieces[i]; p.kind >= opening && partner[i] < 0 {
			p.kind, p.ordered = code, true
		}
	}
	return partner
}

// translate returns the pieces in their new order, with new words between them.
func (t Translator) translate(pieces []piece) ([]piece, error) {
	partner := partners(pieces)
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind == words && strings.ContainsFunc(p.text, unicode.IsLetter) }) {
		return pieces, nil
	}
	t.Options.Format = core.HTML
	for _, a := range []attempt{{spell: true}, {}, {part: true}} {
		a.pieces, a.partner = pieces, partner
		translation, err := t.Engine.Append(nil, a.html(), t.Options)
		if err != nil {
			return nil, err
		}
		if result, ok := a.read(string(translation)); ok {
			return result, nil
		}
	}
	return t.translateInPlace(pieces)
}

// translateInPlace moves no markup: it translates each run of words on its own.
func (t Translator) translateInPlace(pieces []piece) ([]piece, error) {
	t.Options.Format = core.Text
	partner, result := partners(pieces), slices.Clone(pieces)
	for i := 0; i < len(pieces); i++ {
		if p := pieces[i]; p.kind == opening && p.content == kept {
			i = partner[i]
		} else if p.kind == words {
			translation, err := t.Engine.Append(nil, p.text, t.Options)
			if err != nil {
				return nil, err
			}
			result[i].text = string(translation)
		}
	}
	return result, nil
}

// An attempt is one way to show pieces to the engine.
type attempt struct {
	pieces  []piece
	partner []int
	spell   bool // the engine sees the spelling of the codes that allow it
	part    bool // no two ordered pieces are in the same sentence
}

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// spaced keeps white space, and lets a line end finish a sentence.
const spaced = `<pre translate="yes">`

func (a attempt) html() string {
	out := []byte(spaced)
	parting := false
	for i, p := range a.pieces {
		if a.part && p.ordered {
			if parting {
				out = slices.Insert(out, len(out)-len(escapeMarkup(leadIn(a.pieces[i-1]))), []byte("<br>")...)
			}
			parting = true
		}
		switch {
		case p.kind == words:
			out = append(out, escapeMarkup(p.text)...)
		case p.spelt && a.spell:
			out = fmt.Appendf(out, "<span id=%d>%s</span>", i, escapeMarkup(p.text))
		case p.kind == code:
			out = fmt.Appendf(out, "<code id=%d>0</code>", i)
		case p.kind == point:
			out = fmt.Appendf(out, "<wbr id=%d>", i)
		case p.kind == lineBreak:
			out = fmt.Appendf(out, "<br id=%d>", i)
		case p.kind == opening:
			out = fmt.Appendf(out, tags[p.content].start, i)
		default:
			out = append(out, tags[a.pieces[a.partner[i]].content].end...)
		}
	}
	return string(out)
}

// leadIn returns the end of some words that belongs with the next piece, such as an opening quotation mark.
func leadIn(p piece) string {
	if at := strings.LastIndexAny(p.text, " \t\n"); p.kind == words && at >= 0 {
		return p.text[at+1:]
	}
	return ""
}

var ownTag = regexp.MustCompile(`</(?:span|code)>|<\w+ id=(\d+)>|<br>|<i translate=yes>|</i>`)

// read turns the engine's answer back into pieces, if all codes are whole and in an order that they allow.
func (a attempt) read(answer string) (result []piece, ok bool) {
	answer = strings.TrimPrefix(answer, spaced)
	var open []int
	done, lastOrdered := 0, -1
	for _, tag := range ownTag.FindAllStringSubmatchIndex(answer, -1) {
		text := html.UnescapeString(answer[done:tag[0]])
		done = tag[1]
		closes := answer[tag[0]+1] == '/' && answer[tag[0]:tag[1]] != "</i>"
		if len(open) > 0 && a.pieces[open[len(open)-1]].kind == code {
			if p := a.pieces[open[len(open)-1]]; !closes || p.spelt && a.spell && text != p.text {
				return nil, false
			}
			open = open[:len(open)-1]
			continue
		}
		var i int
		if result = addWords(result, text); closes {
			i, open = a.partner[open[len(open)-1]], open[:len(open)-1]
		} else if tag[2] < 0 {
			continue
		} else if i, _ = strconv.Atoi(answer[tag[2]:tag[3]]); a.pieces[i].kind == code || a.pieces[i].kind == opening {
			open = append(open, i)
		}
		if result = append(result, a.pieces[i]); a.pieces[i].ordered {
			if i < lastOrdered {
				return nil, false
			}
			lastOrdered = i
		}
	}
	return addWords(result, html.UnescapeString(answer[done:])), true
}

func addWords(pieces []piece, text string) []piece {
	if last := len(pieces) - 1; last >= 0 && pieces[last].kind == words {
		pieces[last].text += text
	} else if text != "" {
		pieces = append(pieces, piece{text: text})
	}
	return pieces
}

// join writes pieces, with their words as escape has them.
func join(pieces []piece, escape func(string) string) string {
	var out strings.Builder
	for _, p := range pieces {
		if p.kind == words {
			p.text = escape(p.text)
		}
		out.WriteString(p.text)
	}
	return out.String()
}

func unchanged(text string) string { return text }
