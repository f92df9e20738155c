package progress_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/progress"
)

func ExampleReporter() {
	var report progress.Reporter = func(step string, total int) func(int) {
		return func(units int) { fmt.Printf("%s: %d more of %d\n", step, units, total) }
	}
	advance := report.Begin("aligning", 100)
	advance(40)
	// Output: aligning: 40 more of 100
}
