package tagger_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/tagger"
)

func ExampleScore() {
	read := func(first, second string) []tree.Sentence {
		sentence := "1\t" + first + "\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t" + second + "\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
		treebank, err := tree.ReadCoNLLU(strings.NewReader(strings.Repeat(sentence, 10)))
		if err != nil {
			log.Fatal(err)
		}
		return treebank
	}
	packed, err := tagger.FromTreebank(read("dogs", "bark"), "en", tagger.DefaultSize)
	if err != nil {
		log.Fatal(err)
	}
	model, err := tag.Open(packed)
	if err != nil {
		log.Fatal(err)
	}
	_, words := tagger.Score(model, read("seals", "bark"), "en")
	fmt.Println(words.Right, "of", words.All)
	// Output: 20 of 20
}
