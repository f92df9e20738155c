package forest_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/forest"
)

// A word with two readings, used twice, makes four derivations.
func Example() {
	var f forest.Forest
	f.AddEdge(0, -1)
	f.AddEdge(1, -3)
	word := f.AddNode()
	f.AddEdge(2, 0, word, word)
	f.AddNode()

	var best forest.KBest
	best.Reset(&f)
	for d, weight, ok := best.Next(nil); ok; d, weight, ok = best.Next(d) {
		fmt.Print(weight, " ")
	}
	fmt.Println("of", f.Count())
	// Output: -2 -4 -4 -6 of 4
}
