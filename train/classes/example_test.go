package classes_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/classes"
)

func ExampleInduce() {
	const the, a, cat, dog = 0, 1, 2, 3
	class := classes.Induce([]string{"the", "a", "cat", "dog"}, [][]int32{{the, cat}, {a, dog}, {the, dog}, {a, cat}}, 2)
	fmt.Println(class[the] == class[a], class[cat] == class[dog], class[the] == class[cat])
	// Output: true true false
}
