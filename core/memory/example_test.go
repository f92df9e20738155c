package memory_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/memory"
)

func Example() {
	m, err := memory.Open(memory.Pack(map[memory.Key]memory.Entry{
		memory.KeyOf("Guardar cambios"): {Target: "Save changes", Links: []int32{0, 1}},
	}))
	if err != nil {
		log.Fatal(err)
	}
	entry, found := m.Find(nil, "Guardar  cambios")
	fmt.Println(entry.Target, found)
	// Output: Save changes true
}
