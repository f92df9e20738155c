package abi_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/wasm/abi"
)

func ExampleAppend() {
	list := abi.Append(abi.Append(nil, "format=html"), "Hola")
	fmt.Printf("%q\n", list)
	fmt.Println(abi.Split(list))
	// Output:
	// "\v\x00\x00\x00format=html\x04\x00\x00\x00Hola"
	// [format=html Hola] <nil>
}
