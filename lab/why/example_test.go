package why_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/lab/why"
	"github.com/treeling-mt/treeling/models/folder"
)

func ExampleExplain() {
	files, err := folder.Open("../../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	blobs, err := files.ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	answer, err := why.Explain(blobs, why.Request{Text: "un perro negro", Alternatives: 1})
	if err != nil {
		log.Fatal(err)
	}
	sentence := answer.Sentences[0]
	for _, link := range sentence.Alignment {
		fmt.Println(sentence.Source[link[0]], sentence.Target[link[1]])
	}
	// Unordered output:
	// un a
	// perro dog
	// negro black
}
