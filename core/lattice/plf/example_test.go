package plf_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/lattice/plf"
)

// The lattice reads "al", or else "a el".
func ExampleInput_Read() {
	var in plf.Input
	fmt.Println(in.Read(`((('al',-0.1,2),('a',-2.3,1),),(('el',0,1),),)`))
	for _, arc := range in.Arcs {
		fmt.Println(arc.From, arc.To, arc.Word)
	}
	// Output:
	// <nil>
	// 0 2 al
	// 0 1 a
	// 1 2 el
}
