package train_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func ExampleTrain() {
	pets := corpus.Corpus{Pairs: []corpus.Pair{
		{Source: "el perro duerme", Target: "the dog sleeps"},
		{Source: "el gato duerme", Target: "the cat sleeps"},
		{Source: "un perro come", Target: "a dog eats"},
	}}
	model, err := train.Train([]corpus.Corpus{pets}, train.Options{From: "es", To: "en"})
	if err != nil {
		log.Fatal(err)
	}
	translator, err := core.Open(folder.InMemory(model.Blobs))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(translator.Translate("un gato come", core.Options{}))
	// Output: a cat eats <nil>
}
