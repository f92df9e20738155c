package align_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/align"
)

func ExampleAlign() {
	c := align.NewCorpus(
		[]string{"la casa", "la flor", "una casa", "una flor"},
		[]string{"the house", "the flower", "a house", "a flower"})
	links := align.Align(c, align.Options{}, nil)
	fmt.Printf("%s", align.AppendLinks(nil, links[0]))
	// Output: 0-0 1-1
}
