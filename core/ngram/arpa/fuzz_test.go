package arpa

import (
	"math"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
)

// FuzzRead checks that a model that is read can be written, read again, packed and asked for scores.
func FuzzRead(f *testing.F) {
	f.Add("\\data\\\nngram 1=3\n\\1-grams:\n-99 <s>\n-1 </s>\n-inf a\n")
	f.Add("\\data\\\nngram 1=5\nngram 2=3\nngram 3=1\n\n\\1-grams:\n-2\t<unk>\n0 <s> -.5\n-1 </s>\n-1 a 0.25\n-1e1 b -1\n" +
		"\\2-grams:\n-1 <s> a -1\n-2 a b\n-3 b </s>\n\\3-grams:\n-.1 <s> a a\n\\end\\\n")
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Read(strings.NewReader(text))
		if err != nil {
			return
		}
		var written strings.Builder
		if err := Write(&written, table); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(strings.NewReader(written.String())); err != nil || len(again.Words) != len(table.Words) {
			t.Fatalf("%q is read again with the error %v, or with other words", written.String(), err)
		}
		for _, step := range []float64{0, 0.01} {
			packed, err := ngram.Pack(table, nil, step)
			if err != nil {
				continue
			}
			model, err := ngram.Open(packed)
			if err != nil {
				t.Fatal(err)
			}
			for _, listing := range table.Orders {
				for i := range listing.Len() {
					if score := model.Sentence(listing.Gram(i)); math.IsNaN(score) {
						t.Fatalf("the words %v score %g", listing.Gram(i), score)
					}
				}
			}
		}
	})
}
