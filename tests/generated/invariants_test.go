package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/wasm"
	"github.com/treeling-mt/treeling/wasm/bundle"
)

var (
	inputs   = flag.Int("inputs", 6000, "how many inputs to generate, over all models")
	subjects = sync.OnceValue(openSubjects)
)

func TestInvariants(t *testing.T) {
	all := subjects()
	if len(all) < 2 {
		t.Fatal("the small models are missing")
	}
	for i, s := range all {
		share := *inputs / 20 // the shipped model is the slow one
		if s.folder != shippedFolder {
			share = (*inputs-share)/(len(all)-1) + 1
		}
		t.Run(filepath.Base(s.folder), func(t *testing.T) {
			t.Parallel()
			failures, changed := 0, 0
			for seed := i << 24; seed < i<<24+share && failures < 5; seed++ {
				in := generate(s.words, uint64(seed))
				got, err := s.Translate(in.source, s.options(in.format))
				if err = errors.Join(err, in.check(got)); err != nil {
					t.Errorf("seed %d: %v\nfrom %q\n got %q", seed, err, in.source, got)
					failures++
				}
				if got != in.source {
					changed++
				}
			}
			if failures == 0 && changed < share/2 { // copying keeps every invariant
				t.Errorf("only %d of %d inputs were translated", changed, share)
			}
		})
	}
}

func TestTheCheckFindsEachFault(t *testing.T) {
	in := input{`<b id=1>a <i id=2>{x}</i></b> 4,101`, core.HTML, []string{"{x}"}, []string{"4101"}}
	if err := in.check(`4.101 <b id=1><i id=2>{x}</i> a</b>`); err != nil {
		t.Error(err)
	}
	for _, fault := range [][2]string{
		{"{x}", "x"}, {"a", "{x}"}, {"101", "11"}, {"</i></b>", "</b></i>"}, {"a", "<br>"}, {"id=2", "id=2 onclick=f"}, {"a", "\xff"},
		{"<i id=2>{x}</i>", "{x}"}, {"<i id=2>{x}</i></b>", "</b><i id=2>{x}</i>"},
	} {
		if spoilt := strings.Replace(in.source, fault[0], fault[1], 1); in.check(spoilt) == nil {
			t.Errorf("%q passes", spoilt)
		}
	}
}

func TestWazeroGivesTheSameBytes(t *testing.T) {
	binary, err := bundle.Module()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	module := must(wasm.Compile(binary, wasm.Options{}))
	defer module.Close()
	for _, s := range subjects() {
		hosted := must(module.Open(s.read))
		for seed := range uint64(sampleSize) {
			in := generate(s.words, seed)
			o := s.options(in.format)
			if got, want := must(hosted.Translate(in.source, o)), must(s.Translate(in.source, o)); got != want {
				t.Fatalf("%s, %q: got %q, want %q", s.folder, in.source, got, want)
			}
		}
		hosted.Close()
	}
}

var withoutSeparators = strings.NewReplacer(".", "", ",", "", "\u00a0", "", "\u202f", "")

// check returns the first invariant that a translation breaks.
func (in input) check(translation string) error {
	text := translation
	if !utf8.ValidString(text) {
		return errors.New("it is not UTF-8")
	} else if in.format == core.HTML {
		before, after := readPage(in.source), readPage(translation)
		if !after.nested {
			return errors.New("it is not well nested")
		} else if !slices.Equal(before.markup, after.markup) {
			return fmt.Errorf("the markup %q became %q", before.markup, after.markup)
		} else if !slices.Equal(before.families, after.families) {
			return errors.New("an element has another parent")
		}
		text = after.text
	} else if strings.Count(text, "\n") != strings.Count(in.source, "\n") {
		return errors.New("the number of lines changed")
	}
	for _, span := range in.protected {
		count := strings.Count(text, span)
		if !strings.ContainsAny(span, "0123456789") { // a term takes the case of its sentence
			count = strings.Count(strings.ToLower(text), strings.ToLower(span))
		}
		if count != 1 {
			return fmt.Errorf("%q appears %d times", span, count)
		}
	}
	for _, digits := range in.amounts {
		if count := strings.Count(withoutSeparators.Replace(text), digits); count != 1 {
			return fmt.Errorf("the digits %s appear %d times", digits, count)
		}
	}
	return nil
}

// A page is what another tokenizer than ours finds in HTML.
type page struct {
	text     string   // with that of labels
	markup   []string // sorted, without the values of labels
	families []string // sorted: each element that goes around translated words, with its parent
	nested   bool
}

func readPage(source string) page {
	p, open, labels := page{nested: true}, []html.Token{{}}, ""
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		token, parent := z.Token(), open[len(open)-1]
		for i, a := range token.Attr {
			if slices.Contains([]string{"alt", "title", "placeholder", "aria-label"}, a.Key) {
				labels, token.Attr[i].Val = labels+"\n"+a.Val, ""
			}
		}
		switch token.Type {
		case html.TextToken:
			p.text += token.Data
			continue
		case html.EndTagToken:
			if p.nested = p.nested && len(open) > 1 && token.Data == parent.Data; p.nested {
				open = open[:len(open)-1]
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			if token.Type = html.StartTagToken; !slices.Contains([]string{"br", "img", "input"}, token.Data) {
				open = append(open, token)
			}
			if len(token.Attr) == 1 && slices.Contains(inlineTags, token.Data) {
				p.families = append(p.families, token.String()+parent.String())
			}
		}
		p.markup = append(p.markup, token.String())
	}
	slices.Sort(p.markup)
	slices.Sort(p.families)
	p.text, p.nested = p.text+labels, p.nested && len(open) == 1
	return p
}
