package wasm_test

import (
	"fmt"
	"log"
	"os"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/wasm"
)

func Example() {
	code, err := os.ReadFile("bundle/treeling.wasm") // `make build` leaves it there
	if err != nil {
		log.Fatal(err)
	}
	module, err := wasm.Compile(code, wasm.Options{MaxMemory: 256 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	model, err := folder.Open("../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	translator, err := module.Open(model.Read)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(translator.Translate("El perro.", core.Options{}))
	// Output: The dog. <nil>
}
