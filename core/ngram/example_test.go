package ngram_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
)

// Two words are scored apart, each by a guess. Their join corrects the second to its bigram: -1 and -0.25 in all.
func ExampleModel_Join() {
	table, err := arpa.Read(strings.NewReader(`
		\data\
		ngram 1=4
		ngram 2=1
		\1-grams:
		-99 <s>
		-1  </s>
		-1  black
		-1  cat
		\2-grams:
		-0.25 black cat
		\end\`))
	if err != nil {
		log.Fatal(err)
	}
	packed, err := ngram.Pack(table, nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	model, err := ngram.Open(packed)
	if err != nil {
		log.Fatal(err)
	}
	black, first := model.Word(ngram.End + 1)
	cat, second := model.Word(ngram.End + 2)
	_, gain := model.Join(black, cat)
	fmt.Println(first + second + gain)
	// Output: -1.25
}
