package corpus_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/train/corpus"
)

func ExampleParse() {
	c, err := corpus.Parse(strings.NewReader("en,es\nGood morning,Buenos días\nGoodbye,\n"), "greetings.csv", "es", "en")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n%v\n", c.Pairs, c.Skipped)
	// Output:
	// [{"Buenos días" "Good morning"}]
	// [greetings.csv: skipped 1 with an empty side, first at line 3]
}
