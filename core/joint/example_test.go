package joint_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/joint"
)

// In "it does not rain", only "not" and "rain" translate a word of "no llueve".
func ExampleAffiliate() {
	words := []joint.Word{{At: joint.Unlinked}, {At: joint.Unlinked}, {At: 0}, {At: 1}}
	joint.Affiliate(words, 2)
	for _, word := range words {
		fmt.Print(word.At, " ")
	}
	// Output: 0 0 0 1
}
