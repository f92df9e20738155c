package crf_test

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/crf"
)

// The family ctx tells two uses of a word apart by their neighbours, and seg does not.
func ExampleObserve() {
	observe := func(family crf.Family, text string) []crf.Observation {
		var sentence []crf.Token
		for word := range bytes.FieldsSeq([]byte(text)) {
			sentence = append(sentence, crf.NewToken(word))
		}
		return crf.Observe(nil, 1<<family, sentence, 0, []int32{1})
	}
	for _, family := range []crf.Family{crf.Context, crf.Segmentation} {
		fmt.Println(crf.Features[family], slices.Equal(observe(family, "le livre"), observe(family, "une livre")))
	}
	// Output:
	// CRFContext false
	// CRFSegmentation true
}
