package dot_test

import (
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/tree"
)

// The text is for Graphviz, as in "dot -Tsvg".
func ExampleTree() {
	t, _ := tree.Parse("NP(the, cat)")
	graph := dot.Tree(t)
	fmt.Println(strings.Fields(graph)[0], "with", strings.Count(graph, "->"), "edges")
	// Output: digraph with 2 edges
}
