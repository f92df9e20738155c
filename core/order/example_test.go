package order_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/models/folder"
)

// The shipped model expects a Spanish noun to change places with its adjective, but not with its article.
func ExampleReading_Swap() {
	files, err := folder.Open("../../models/es-en")
	if err != nil {
		log.Fatal(err)
	}
	packed, err := files.Read(order.BlobName)
	if err != nil {
		log.Fatal(err)
	}
	network, err := order.Open(packed)
	if err != nil {
		log.Fatal(err)
	}
	var reading order.Reading
	var hidden order.Layer
	reading.Read(network, []order.Word{order.WordOf("una"), order.WordOf("decisión"), order.WordOf("importante"), order.WordOf(".")})
	fmt.Println(reading.Swap(&hidden, 0, 1, 2) > 0, reading.Swap(&hidden, 1, 2, 3) > 0)
	// Output: false true
}
