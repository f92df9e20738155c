package workbench_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/lab/workbench"
)

func ExampleWork() {
	sheet, err := workbench.Work("tuples", workbench.Values{"grammar": "NC AQ -> 1 0\nNC AQ CC AQ -> 1 2 3 0"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Answer)
	// Output: 4 tuples, and a lattice of 3 paths.
}
