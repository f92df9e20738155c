package tuples_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/tuples"
	"github.com/treeling-mt/treeling/train/unfold"
)

// The source is put in the order of the target, so its links no longer cross.
func ExampleReorder() {
	corpus := align.NewCorpus([]string{"casa roja"}, []string{"red house"})
	links := [][]align.Link{{{Source: 0, Target: 1}, {Source: 1, Target: 0}}}
	sources, links := tuples.Reorder(corpus.Source, links, unfold.Corpus(corpus, links))
	for _, word := range sources[0] {
		fmt.Print(corpus.SourceWords[word], " ")
	}
	fmt.Println(links[0])
	// Output: roja casa [{0 0} {1 1}]
}
