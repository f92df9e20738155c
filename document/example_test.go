package document_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/models/folder"
)

func ExampleTranslator_Markdown() {
	model, err := folder.Open("../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := core.Open(model.Read)
	if err != nil {
		log.Fatal(err)
	}
	page, err := document.Translator{Engine: engine, From: "es", To: "en"}.Markdown("# El [perro](dog.md) *negro*\n")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(page)
	// Output: # The *black* [dog](dog.md)
}
