package glossary_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/glossary"
)

// The result goes in core.Options.
func ExampleRead() {
	g, err := glossary.Read("es", "en", "English;Spanish\ninvoice;factura\n;Treeling\n")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", g.Terms())
	// Output: [{"factura" "invoice"} {"Treeling" ""}]
}
