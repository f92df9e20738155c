package markup

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// reverse translates each sentence into its words in capitals, last first. It drops "x" and puts "TO" before "v".
func reverse(text string, t *Translation) error {
	var words []Span
	finish := func() {
		if len(words) == 0 {
			return
		}
		start := len(t.Text)
		add := func(word string, source Span) {
			if len(t.Text) > start {
				t.Text = append(t.Text, ' ')
			}
			t.Words = append(t.Words, Link{source, Span{len(t.Text), len(t.Text) + len(word)}})
			t.Text = append(t.Text, word...)
		}
		for _, word := range slices.Backward(words) {
			if word.of(text) == "v" {
				add("TO", Span{})
			}
			if word.of(text) != "x" || len(t.Text) == start {
				add(strings.ToUpper(word.of(text)), word)
			}
		}
		t.Sentences = append(t.Sentences, Link{Span{words[0].Start, words[len(words)-1].End}, Span{start, len(t.Text)}})
		words = nil
	}
	start := 0
	for i, r := range text + "\n" {
		if unicode.IsSpace(r) || r == '.' {
			if i > start {
				words = append(words, Span{start, i})
			}
			if start = i + len(string(r)); r == '.' || r == '\n' {
				finish()
			}
		}
	}
	return nil
}

func rewrite(t *testing.T, source string) string {
	t.Helper()
	out, err := NewRewriter(reverse).Append(nil, source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return string(out)
}

func TestRewrite(t *testing.T) {
	for _, c := range [][2]string{
		// Tags follow their words.
		{"<p>a <A HREF='u'>b <b>c</b></A > d</p>", "<p>D <A HREF='u'><b>C</b> B</A > A</p>"},
		{"\n<p>\n a\n\t<i>\n b </i> c. \n d\n</p>", "\n<p>\n C <i>B</i> A. \n D\n</p>"},
		{"<b> a</b> b <i>c </i>", " <i>C</i> B <b>A</b> "},
		{"<b>a</b>bc d<i>e</i>", "D<i>E</i> <b>A</b>BC"},
		{"a <b>b c. d e</b> f", "<b>C B A. F E D</b>"},
		{"<b>a b. c d</b>. e", "<b>B A. D C</b>. E"},
		{"a <b>x</b> v c", "C <b>TO</b> V A"},
		{"a b<sup>1</sup> <img src=u>c<!-- d --> e", "E <img src=u>C<!-- d --> B<sup>1</sup> A"},
		{"a<span> </span>b", "B<span> </span>A"},
		// Words are parted as a reader sees them.
		{"<div>a</div>b<br>c d<img>e", "<div>A</div>B<br>D C<img>E"},
		{"<a>Aa b</a> <a>Cc</a><a>d</a>", "<a>B AA</a> <a>CC</a><a>D</a>"},
		{"<span>ab</span><span>Cd</span>", "<span>AB</span><span>CD</span>"},
		// What is protected stays, and moves in one piece.
		{"a <code>b <i>c</i></code> d", "D <code>b <i>c</i></code> A"},
		{"a <q translate=NO>b <i translate=yes>c d</i></q> e", "E <q translate=NO>b <i translate=yes>D C</i></q> A"},
		{"<p class='k notranslate'>a<p>b<ul><li translate=no>c<ul><li>d</ul><li>e", "<p class='k notranslate'>a<p>B<ul><li translate=no>c<ul><li>d</ul><li>E"},
		{"<table><tr translate=no><td>a<td>b<tr><td>c</table>d", "<table><tr translate=no><td>a<td>b<tr><td>C</table>D"},
		{"<pre>a\n b</pre><pre translate=yes>a b\n  c</pre>", "<pre>a\n b</pre><pre translate=yes>B A\n  C</pre>"},
		{"<div contenteditable title=a>b<p translate=yes>c</div>", `<div contenteditable title="A">b<p translate=yes>c</div>`},
		{`<meta content="a" NAME=Description><meta property="og:title" content="b"><meta name=robots content=c>`,
			`<meta content="A" NAME=Description><meta property="og:title" content="B"><meta name=robots content=c>`},
		{`<input value="a" type=submit><input type=submit value=b name=n><input value=c><li value=d label=e>`,
			`<input value="A" type=submit><input type=submit value=b name=n><input value=c><li value=d label=e>`},
		{`<select><optgroup label="a"><option value=b label="c"></select>`, `<select><optgroup label="A"><option value=b label="C"></select>`},
		{"<select name=n><OPTION selected> a\n\"<!---->&amp; </option><option value=b>c<option>d</select>f<select><option>e",
			"<select name=n><OPTION value=\"a &quot;&amp;\" selected> \"<!---->&amp; A </option><option value=b>C<option value=\"d\">D</select>F<select><option>E"},
		{"<textarea placeholder='a'><b>c</textarea>", "<textarea placeholder='A'><b>c</textarea>"},
		{"<script><!--<script></script>a--></SCRIPT>b<style>c</style>", "<script><!--<script></script>a--></SCRIPT>B<style>c</style>"},
		{"a <math><mi>b</mi></math> <svg><path/><title>c</title></svg>d", "<svg><path/><title>C</title></svg>D <math><mi>b</mi></math> A"},
		{"<?xml?><script/><a translate='no'/>a<![CDATA[>b]]>", "<?xml?><script/><a translate='no'/>A<![CDATA[>b]]>"},
		{"<!doctype html><!-->a<!--b--!>. c<p d='", "<!doctype html><!-->A<!--b--!>. C<p d='"},
		// Text stays text.
		{"&lt;b&gt; &amp; &copy; 1 < &eacute;", "É < 1 &copy; &amp; &lt;B&gt;"},
		{"<title>a <b></title>", "<title>&lt;B&gt; A</title>"},
		{`<img alt='a&#39; "' id=a title=a&copy=b>`, `<img alt='" A&#39;' id=a title="A&amp;COPY=B">`},
		{"<meta charset=latin1>&eacute;", "<meta charset=latin1>&#201;"},
		{"<link title=a><img translate=no alt=a>", "<link title=a><img translate=no alt=a>"},
	} {
		if got := rewrite(t, c[0]); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestDepthLimit(t *testing.T) {
	rewrite(t, strings.Repeat("<b>a ", MaxDepth))
	for _, unclosed := range []string{"<p>a", "<li><p>a", "<tr><td><b>a", "<dt>a<dd>b", "<option>a", "<a>b"} {
		rewrite(t, strings.Repeat(unclosed, 2*MaxDepth))
	}
	_, err := NewRewriter(reverse).Append(nil, "\n"+strings.Repeat("<div>", MaxDepth+1))
	if !errors.Is(err, errTooDeep) || !strings.HasPrefix(err.Error(), "line 2: ") {
		t.Errorf("got %v", err)
	}
}
