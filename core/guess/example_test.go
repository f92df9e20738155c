package guess_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/models/folder"
)

// A word that the shipped model lacks is guessed from its spelling.
func Example() {
	files, err := folder.Open("../../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	model, err := decoder.Open(files.Read)
	if err != nil {
		log.Fatal(err)
	}
	tables, err := guess.Open(model.Extras[guess.BlobName])
	if err != nil {
		log.Fatal(err)
	}
	guesser := guess.New(tables, model.Grammar)
	guesser.Guess([]byte("magnetización"), false)
	fmt.Printf("%s\n", guesser.Guesses[0].Text)
	// Output: magnetization
}
