package unfold_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/unfold"
)

// The two halves of the French negation come together as one tuple.
func ExamplePair() {
	source, target := []string{"ne", "sais", "pas"}, []string{"not", "know"}
	u := unfold.Pair(len(source), len(target), []align.Link{{Source: 0, Target: 0}, {Source: 1, Target: 1}, {Source: 2, Target: 0}})
	for _, tuple := range u.Tuples {
		for _, word := range u.Order[tuple.Source.Start:tuple.Source.End] {
			fmt.Print(source[word], " ")
		}
		fmt.Println(target[tuple.Target.Start:tuple.Target.End])
	}
	// Output:
	// ne pas [not]
	// sais [know]
}
