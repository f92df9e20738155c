package models_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
)

func Example() {
	files, err := models.Open("es-MX", "en")
	if err != nil {
		log.Fatal(err)
	}
	model, err := folder.OpenFS(files, "es-en")
	if err != nil {
		log.Fatal(err)
	}
	translator, err := core.Open(model.Read)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(translator.Translate("El perro.", core.Options{}))
	// Output: The dog. <nil>
}
