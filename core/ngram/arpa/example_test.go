package arpa_test

import (
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/ngram/arpa"
)

func ExampleRead() {
	table, _ := arpa.Read(strings.NewReader(`
		\data\
		ngram 1=3
		\1-grams:
		-99  <s>
		-0.5 </s>
		-0.2 cat
		\end\`))
	fmt.Println(table.Words, table.Orders[0].Probs)
	// Output: [<unk> <s> </s> cat] [-100 -99 -0.5 -0.2]
}
