package markup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

var soup = strings.Split(`a|bc| |x|v|. |é|`+"\n"+`|<|>|&|"|'|=|/|-|!|&lt;|&amp|lt;|&#60;|<b>|</b>|<I>|</i>|<a href=u>|</a>|<p>|</p>|<li>|<br>|</br>|<code>|</code>|`+
	`<img alt="|<img alt='a b'>|<img title=a|<!--|-->|<?|<script>|</script>|<title>|</title>|<textarea>|</textarea>|<sup>1</sup>|`+
	`<span translate=no>|<span translate=yes>|</span>|<video>|</video>|<td>|<div>|</div>|<x/>`, "|")

// markupOf lists, sorted, what another tokenizer takes for markup, without the values that are translated.
func markupOf(source string) (markup []string) {
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type != html.TextToken {
			for i, a := range token.Attr {
				if a.Key == "alt" || a.Key == "title" {
					token.Attr[i].Val = ""
				}
			}
			if token.Type == html.SelfClosingTagToken {
				token.Type = html.StartTagToken
			}
			markup = append(markup, token.String())
		}
	}
	slices.Sort(markup)
	return markup
}

func TestTagSoupKeepsItsMarkup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	untranslated := NewRewriter(func(string, *Translation) error { return nil })
	for range 30000 {
		source := ""
		for range random.IntN(16) {
			source += soup[random.IntN(len(soup))]
		}
		if got, _ := untranslated.Append(nil, source); string(got) != source {
			t.Fatalf("with nothing translated, %q became %q", source, got)
		}
		if got := rewrite(t, source); !slices.Equal(markupOf(got), markupOf(source)) {
			t.Fatalf("%q became %q", source, got)
		}
	}
}

// The dynamic programme against a search of every pair of ranges.
func TestShareIsOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var l layout
		for range 4 + random.IntN(5) {
			l.cells = append(l.cells, cell{source: random.IntN(3), weight: 3 * (1 + random.IntN(9))})
		}
		all := Span{0, len(l.cells)}
		nodes := []node{{source: Span{0, 1}, need: 1 + random.IntN(2)}, {source: Span{1, 2}, need: 1 + random.IntN(2)}}
		first, second := make([]int, all.End+1), make([]int, all.End+1)
		l.sum(first, &nodes[0], all)
		l.sum(second, &nodes[1], all)
		score := func(a, b, c, d int) int {
			if b-a < nodes[0].need || c < b || d-c < nodes[1].need {
				return -1 << 30
			}
			return first[b] - first[a] + second[d] - second[c]
		}
		best, n := -1<<30, all.End+1
		for i := range n * n * n * n {
			best = max(best, score(i%n, i/n%n, i/n/n%n, i/n/n/n))
		}
		l.share(nodes, all)
		if got := score(nodes[0].cells.Start, nodes[0].cells.End, nodes[1].cells.Start, nodes[1].cells.End); got != best {
			t.Fatalf("%v: scored %d, but %d is possible", l.cells, got, best)
		}
	}
}
