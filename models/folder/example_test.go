package folder_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
)

func ExampleOpen() {
	model, err := folder.Open("../es-en")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Kind, model.From, model.To, core.Verify(model.Read))
	// Output: hiero es en <nil>
}
