package metrics_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/train/metrics"
)

func ExampleCorpusStats() {
	translations, references := []string{"The cat sat on the mat."}, []string{"The cat sat on a mat."}
	fmt.Printf("%.1f\n", metrics.CorpusStats(translations, references, metrics.Tokenise13a).BLEU())
	// Output: 48.9
}
