package bundle_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/wasm/bundle"
)

func ExampleModule() {
	module, err := bundle.Module()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", module[:4])
	// Output: "\x00asm"
}
