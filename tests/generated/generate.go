package main

import (
	"cmp"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
)

// An input is a text or a fragment, with the spans that its translation must have exactly once.
type input struct {
	source    string
	format    core.Format
	protected []string
	amounts   []string // digits, between which the separators may change
}

// In these patterns § becomes three digits that no other span of the input has.
var (
	spans = []string{
		"https://example.org/§/la-casa?q=a&b=%20#x", "www.example§.com/a_(b)", "ana.§+x@example.org", "/usr/§/bin", `C:\§\notes.txt`,
		"{name§}", "{{ user§ }}", "${v§}", "%(n§)s", "%§$d", "{n§, plural, one {# a} other {# b}}", "`f(§)`", "@ana§", "#tag§",
		"snake_§", "COVID-§", "--flag§", "v1.§.3", "10.0.§.1", "<b§>", "7§",
	}
	amounts = []string{"4.§", "4,§", "4§,5", "4§.5", "-4§", "4§ km", "$4§", "4§ €", "4§%", "4§º", "4§th", "4§-year", "4§/5", "4§°C"}
	terms   = [][2]string{{"zorblat", "quaxel"}, {"mirp vondu", "Big Yelkin"}, {"Kwizzo", ""}, {"drax-olv", "<i>R&D</i> ulp"}, {"jubwa 9", "nixt"}}

	oddWords = strings.Fields(`Xqzzy Juan Sra. U.S. etc. McKay don't l'eau a-t-il cafe` + "\u0301 ca\u00adsa " + `ß İ 東京 שלום 🌱 👩‍👩‍👧 € & < > / * - — " ' &amp; a) :)`)
	marks    = strings.Fields(", , , . . ; : ? ! … ?!")
	pairs    = [][2]string{{"(", ")"}, {"[", "]"}, {`"`, `"`}, {"«", "»"}, {"„", "“"}, {"‘", "’"}, {"¿", "?"}, {"¡", "!"}}
	blanks   = []string{"  ", "\n", "\r\n", "\t", "\u00a0", " \n "}

	inlineTags = strings.Fields("b i em strong span sup mark button x-y")
	blockTags  = strings.Fields("div section blockquote")
)

func glossaryTable() (table string) {
	for _, term := range terms {
		table += term[0] + "," + term[1] + "\n"
	}
	return table
}

// wordsOf lists the words that a model reads, the short ones several times: they are in most of its rules.
func wordsOf(m *decoder.Model) (words []string) {
	for id := range int32(m.Grammar.Source.Len()) {
		word := m.Grammar.Source.Word(id)
		if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
			words = append(words, word)
		}
	}
	common := strings.Fields("el la los de del en un una que y no es se por con a the of is to in and der die das ist ich le les je est pas")
	common = slices.DeleteFunc(common, func(word string) bool { return !slices.Contains(words, word) })
	return append(words, slices.Repeat(common, len(words)/(2*len(common)+1))...)
}

type generator struct {
	*rand.Rand
	input
	words []string
	terms []int // those not yet used
	count int   // of spans and elements
	shout bool
}

// generate makes the input of a seed: a text if that is even, and else a fragment.
func generate(words []string, seed uint64) input {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), words: words}
	g.terms, g.shout = g.Perm(len(terms)), g.IntN(20) == 0
	if seed%2 == 0 {
		g.format, g.source = core.Text, g.phrase(1+g.IntN(12))
	} else {
		g.format, g.source = core.HTML, g.content(3, true)
	}
	return g.input
}

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

func (g *generator) fill(pattern string) string {
	g.count++
	return strings.ReplaceAll(pattern, "§", fmt.Sprint(100+g.count))
}

func (g *generator) blank() string {
	if g.IntN(12) == 0 {
		return pick(g, blanks)
	}
	return " "
}

func (g *generator) phrase(length int) string {
	var text string
	for i := range length {
		if i > 0 {
			text += g.blank()
		}
		if text += g.item(); g.IntN(7) == 0 {
			text += pick(g, marks)
		}
	}
	return text
}

func (g *generator) item() string {
	switch n := g.IntN(24); {
	case n < 2:
		return g.protect(pick(g, spans))
	case n < 4:
		amount := g.fill(pick(g, amounts))
		g.amounts = append(g.amounts, fmt.Sprint("4", 100+g.count))
		return amount
	case n == 4 && len(g.terms) > 0:
		term := terms[g.terms[0]]
		g.terms, g.protected = g.terms[1:], append(g.protected, cmp.Or(term[1], term[0]))
		return term[0]
	case n == 5:
		pair := pick(g, pairs)
		return pair[0] + g.phrase(1+g.IntN(3)) + pair[1]
	case n == 6:
		return pick(g, oddWords)
	case n == 7:
		return pick(g, g.words) + "-" + pick(g, g.words)
	}
	word := []rune(pick(g, g.words))
	if g.IntN(6) == 0 {
		word[0] = unicode.ToUpper(word[0])
	}
	if g.shout {
		return strings.ToUpper(string(word))
	}
	return string(word)
}

func (g *generator) protect(pattern string) string {
	span := g.fill(pattern)
	g.protected = append(g.protected, span)
	return span
}

// content is well nested, and each of its elements has an id of its own.
func (g *generator) content(depth int, blocks bool) (markup string) {
	for i := range 1 + g.IntN(depth+1) {
		if i > 0 {
			markup += g.blank()
		}
		markup += g.node(depth, blocks)
	}
	return markup
}

func (g *generator) node(depth int, blocks bool) string {
	text := func() string { return html.EscapeString(g.phrase(1 + g.IntN(3))) }
	element := func(name, attributes, content string) string {
		return g.fill("<"+name+" id=e§") + attributes + ">" + content + "</" + name + ">"
	}
	switch n := g.IntN(20); {
	case n < 6 && depth > 0:
		return element(pick(g, inlineTags), "", g.content(depth-1, false))
	case n == 6 && depth > 0 && blocks:
		return element(pick(g, blockTags), "", g.content(depth-1, true))
	case n == 7:
		return element("a", ` href="/x?a=1&amp;b" title='`+text()+`'`, text())
	case n == 8:
		return element(pick(g, []string{"code", "kbd"}), "", html.EscapeString(g.protect("if (la < §) casa")))
	case n == 9:
		return element("span", " translate=no", g.protect("la casa §x"))
	case n == 10:
		return g.fill(pick(g, []string{"<br id=e§>", "<!-- la § -->", "<input id=e§>", "<b id=e§></b>", "<i id=e§> </i>", "<script id=e§>a<b</script>"}))
	case n == 11:
		return g.fill(`<img id=e§ alt="`) + text() + `">`
	}
	return text()
}
