package tag_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/tagger"
)

func Example() {
	const sentence = "1\tdogs\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
	treebank, err := tree.ReadCoNLLU(strings.NewReader(strings.Repeat(sentence, 10)))
	if err != nil {
		log.Fatal(err)
	}
	packed, err := tagger.FromTreebank(treebank, "en", tagger.DefaultSize)
	if err != nil {
		log.Fatal(err)
	}
	model, err := tag.Open(packed)
	if err != nil {
		log.Fatal(err)
	}
	var reading tag.Reading
	tokenizer := text.NewTokenizer("en")
	for tokenizer.Reset("cats bark"); tokenizer.Next(); {
		for _, found := range reading.Tag(model, &tokenizer.Sentence, len(tokenizer.Tokens)) {
			fmt.Print(model.Name(found), " ")
		}
	}
	// Output: NOUN VERB
}
