package decoder_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/models/folder"
)

// Lines decodes tokens as they stand. For raw text there is core.Translator.
func ExampleLines() {
	files, err := folder.Open("../../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	model, err := decoder.Open(files.Read)
	if err != nil {
		log.Fatal(err)
	}
	entry, err := decoder.NewLines(decoder.New(model, decoder.DefaultOptions())).AppendLine(nil, 0, "el perro", 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(string(entry), " ||| ")[1])
	// Output: the dog
}
