package table_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/table"
)

// The header says which column is which, whatever the separator and the order.
func ExampleRead() {
	rows, _, err := table.Read("English;Spanish\r\ncloud;nube\r\n\r\nrain;lluvia\r\n", "es", "en")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows)
	// Output: [{2 nube cloud} {4 lluvia rain}]
}
