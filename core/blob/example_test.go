package blob_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/blob"
)

func Example() {
	var w blob.Writer
	w.Column("primes", []int32{2, 3, 257})
	r := blob.Open(w.Finish("demo"), "demo")
	primes := r.Column("primes", 1000)
	fmt.Println(primes.At(2), r.Err())
	// Output: 257 <nil>
}
