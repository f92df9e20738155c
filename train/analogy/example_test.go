package analogy_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/analogy"
)

// The rule that loses the name goes.
func ExampleKeepNames() {
	rules, err := scfg.Read(strings.NewReader(`
		[X] ||| tom ||| Tom
		[X] ||| a tom ||| to Tom
		[X] ||| de tom ||| of Tom
		[X] ||| con tom ||| with him`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analogy.KeepNames(rules), len(rules.Rules))
	// Output: [tom] 3
}
