package tree_test

import (
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
)

func ExampleRead() {
	parsed, _ := tree.Read(strings.NewReader("(ROOT (S (NP-SBJ (DT the) (NN cat)) (VP sleeps)))"))
	fmt.Println(parsed[0].Tree, parsed[0].Tree.Yield())
	// Output: S(NP(DT(the),NN(cat)),VP(sleeps)) [the cat sleeps]
}

func ExampleTree_Substitute() {
	term, _ := tree.Parse("NP(?2, ?1)")
	arguments := []*tree.Tree{tree.New("house"), tree.New("green")}
	fmt.Println(term.Substitute(func(variable *tree.Tree) *tree.Tree { return arguments[variable.Variable-1] }))
	// Output: NP(green,house)
}
