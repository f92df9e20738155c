package text_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/text"
)

func Example() {
	t := text.NewTokenizer("es")
	for t.Reset("¿Pagó 1.500?"); t.Next(); {
		for i := range t.Tokens {
			fmt.Printf("%s ", t.Key(i))
		}
		words := []text.Output{{Word: "paid", Source: 1}, {Word: "<num>", Source: 2}, {Word: "?", Source: 3}}
		fmt.Printf("→ %s\n", text.NewRestorer("en").Append(nil, &t.Sentence, words))
	}
	// Output: ¿ pagó <num> ? → Paid 1,500?
}
