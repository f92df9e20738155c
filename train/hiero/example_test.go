package hiero_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/hiero"
)

func ExampleNewTextbook() {
	c := hiero.Corpus{Corpus: align.NewCorpus([]string{"casa roja"}, []string{"red house"})}
	c.Links = [][]align.Link{{{Source: 0, Target: 1}, {Source: 1, Target: 0}}}
	book, err := hiero.NewTextbook(c, hiero.TextbookOptions{Restrictions: hiero.Chiang()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(book.Len(), "rules") // for casa, roja, casa roja, casa [X] and [X] roja
	// Output: 5 rules
}
