package glossary_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/core/text"
)

func FuzzRead(f *testing.F) {
	f.Add("\ufeffTerms\r\nSource (es);English (US);note\r\n\"a;\"\"b\"\"\";c\r\n;;\r\nEE.UU.;\r\n")
	f.Add("sep=|\nla casa|the house\nLa Casa|\n3,5 kg|{x}")
	f.Add("\tes\ten_GB\n\t\"a, b\"\t\"c\nd\"\n\t\"smart\" phone\tetc.")
	f.Fuzz(func(t *testing.T, data string) {
		table.Languages(data)
		g, err := glossary.Read("es", "en", data)
		if err != nil {
			return
		}
		written, tokenizer := "es,en\n", text.NewTokenizer("es")
		quoted := func(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }
		for _, term := range g.Terms() {
			written += quoted(term.Source) + "," + quoted(term.Target) + "\n"
			tokenizer.Whole(term.Source, glossary.MaxTokens)
			if entry, _ := g.Match(&tokenizer.Sentence, 0, len(tokenizer.Tokens)); entry == nil {
				t.Fatalf("%q does not match itself", term.Source)
			}
		}
		trimmed := func(a, b glossary.Term) bool {
			return a.Source == strings.TrimSpace(b.Source) && a.Target == strings.TrimSpace(b.Target)
		}
		if again, err := glossary.Read("es", "en", written); err != nil || !slices.EqualFunc(again.Terms(), g.Terms(), trimmed) {
			t.Fatalf("%q is read again as %q, %v", g.Terms(), again.Terms(), err)
		}
	})
}
