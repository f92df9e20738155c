package lab_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/lab"
	"github.com/treeling-mt/treeling/lab/workbench"
)

func ExampleServe() {
	reply, err := lab.Serve("workbench.work", []byte(`{"example": "product"}`), &lab.Call{})
	if err != nil {
		log.Fatal(err)
	}
	var sheet workbench.Sheet
	if err := json.Unmarshal(reply, &sheet); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Answer)
	// Output: “Garcia y tres asociados .” weighs 1/30.
}
