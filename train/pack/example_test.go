package pack_test

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/pack"
)

func ExampleBlobs() {
	rules, err := scfg.Read(strings.NewReader("[X] ||| gato ||| cat ||| Phrase=-0.5\n"))
	if err != nil {
		log.Fatal(err)
	}
	blobs, err := pack.Blobs(pack.Model{Grammar: rules, Weights: map[string]float64{"Phrase": 1}}, pack.Options{Features: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Sorted(maps.Keys(blobs)))
	// Output: [features.bin grammar.bin]
}
