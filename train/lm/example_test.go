package lm_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/train/lm"
)

func ExampleCount() {
	var text lm.Corpus
	if err := text.Read(strings.NewReader("the dog barks\nthe cat sleeps\n")); err != nil {
		log.Fatal(err)
	}
	scorer, err := lm.NewScorer(lm.Count(text, 3).Table())
	if err != nil {
		log.Fatal(err)
	}
	fluent, _ := scorer.Score(bytes.Fields([]byte("the dog sleeps")))
	jumbled, _ := scorer.Score(bytes.Fields([]byte("sleeps dog the")))
	fmt.Println(fluent > jumbled)
	// Output: true
}
