// Importer translates its second argument natively, and then in the module that its first names.
package main

import (
	"fmt"
	"os"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/wasm"
)

func main() {
	model := must(folder.OpenFS(must(models.Open("es", "en")), "es-en"))
	fmt.Println(must(must(core.Open(model.Read)).Translate(os.Args[2], core.Options{})))

	module := must(wasm.Compile(must(os.ReadFile(os.Args[1])), wasm.Options{}))
	defer module.Close()
	fmt.Println(must(must(module.Open(model.Read)).Translate(os.Args[2], core.Options{})))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
