package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/internal/po"
	"github.com/treeling-mt/treeling/internal/xliff"
	"github.com/treeling-mt/treeling/internal/xmltree"
)

const longestFuzzed = 2 << 10

// fuzzed returns one of the small models, and options with a glossary if the table is one.
func fuzzed(t *testing.T, model uint8, source, table string) (subject, core.Options) {
	if len(source)+len(table) > longestFuzzed {
		t.Skip()
	}
	small := subjects()[:len(subjects())-1]
	s := small[int(model)%len(small)]
	from, to := s.Languages()
	g, _ := glossary.Read(from, to, table)
	return s, core.Options{Glossary: g}
}

func FuzzTranslate(f *testing.F) {
	for i, s := range subjects() {
		for seed := range uint64(8) {
			f.Add(uint8(i), generate(s.words, uint64(i)<<8+seed).source, glossaryTable())
		}
	}
	f.Add(uint8(0), "<svg><title>a</title></svg><table><tr><td>la<li>b &copy2 <img alt=a><pre>\n\xff<?x ?><b><i>a</b>b</i>", "a,\"b. c\"\n.,!")
	f.Fuzz(func(t *testing.T, model uint8, source, table string) {
		s, o := fuzzed(t, model, source, table)
		text, err := s.Translate(source, o)
		if err != nil || utf8.ValidString(source) && !utf8.ValidString(text) || strings.Count(text, "\n") != strings.Count(source, "\n") {
			t.Fatalf("as text: %q, %v", text, err)
		}
		var explained struct{ Translation string }
		data, err := s.AppendExplanation(nil, source, 2, o)
		if err != nil || json.Unmarshal(data, &explained) != nil || utf8.ValidString(text) && explained.Translation != text {
			t.Fatalf("%q is explained as %s, %v", text, data, err)
		}
		o.Format = core.HTML
		// Inside svg and math the two tokenizers differ by design: only ours keeps a tree.
		lower := strings.ToLower(source)
		foreign := slices.ContainsFunc([]string{"<svg", "<math", "xml", "<noscript"}, func(tag string) bool { return strings.Contains(lower, tag) })
		if page, err := s.Translate(source, o); err == nil && !foreign && !slices.Equal(readPage(page).markup, readPage(source).markup) {
			t.Fatalf("as HTML: %q", page)
		}
	})
}

func FuzzDocument(f *testing.F) {
	for i, s := range subjects() {
		words := strings.NewReplacer("A", s.words[len(s.words)-1], "B", s.words[len(s.words)/3])
		for format, source := range []string{
			"---\na: b\n---\n# A *B*\n\n> - [x] A __B `c`__ [A][r] ![B](u 't')  \n>   ~~A~~ <b>B</b> www.a.es \\* &amp; {{ x }}[^1]\n\n|A|B|\n|-|-|\n|A\\||$x$|\n\n[r]: u\n[^1]: A\n",
			"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n\n#, c-format\nmsgctxt \"c\"\nmsgid \"_A %s <b>B</b>  --x=y\\n\"\nmsgid_plural \"%d A {b}\"\nmsgstr[0] \"\"\n",
			"<xliff version='1.2'><file><trans-unit><source>A <g id='1'>B</g><bpt id='2'/>A<ept id='2'/> &lt;b>%s<x/></source><target/></trans-unit></file></xliff>",
			"<!doctype html><html lang=es><meta charset=latin1><title>A</title><p>A <b>B</b>\xe9",
			"<xliff version='2.0'><file><unit><segment><source><pc id='1'>A</pc> <sc id='2'/>B<ec startRef='2'/><![CDATA[A]]></source></segment></unit></file></xliff>",
		} {
			f.Add(uint8(i), uint8([]int{0, 1, 2, 3, 2}[format]), words.Replace(source), glossaryTable())
		}
	}
	f.Fuzz(func(t *testing.T, model, format uint8, source, table string) {
		s, o := fuzzed(t, model, source, table)
		d := document.Translator{Engine: s, Options: o, Remembered: s.Remembered}
		d.From, d.To = s.Languages()
		got, err := []func(string) (string, error){d.Markdown, d.PO, d.XLIFF, d.Page}[format%4](source)
		if err != nil {
			return
		}
		switch format % 4 {
		case 1:
			_, err = po.Parse(got)
		case 2:
			if got, _, err = xmltree.Decode(got); err == nil {
				err = xliff.Each(got, func(xliff.Unit) error { return nil })
			}
		}
		if err != nil {
			t.Fatalf("%q cannot be read again: %v", got, err)
		}
	})
}
