package lattice_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/models/folder"
)

// A recogniser could not tell two words apart. Both go in, and the model chooses.
func Example() {
	files, err := folder.Open("../../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	model, err := decoder.Open(files.Read)
	if err != nil {
		log.Fatal(err)
	}
	var l lattice.Lattice
	for node, readings := range [][]string{{"el"}, {"pero", "perro"}, {"come"}} {
		for _, reading := range readings {
			word, _ := model.Words([]byte(reading))
			l.Add(lattice.Arc{From: int32(node), To: int32(node + 1), Word: word, Copy: lattice.None})
		}
	}
	d := decoder.New(model, decoder.DefaultOptions())
	d.Decode(&l, 1)
	best, _ := d.Next()
	for _, word := range best.Words {
		fmt.Print(model.Grammar.Target.Word(word.ID), " ")
	}
	// Output: the dog eats
}
