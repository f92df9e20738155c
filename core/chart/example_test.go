package chart_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/pack"
)

// Without glue, "casa roja" has two derivations: by its own rule, and by one with a gap.
func Example() {
	rules, err := scfg.Read(strings.NewReader(`
		[X] ||| casa ||| house
		[X] ||| casa roja ||| red house
		[X] ||| [X,1] roja ||| red [X,1]`))
	if err != nil {
		log.Fatal(err)
	}
	blobs, err := pack.Blobs(pack.Model{Grammar: rules}, pack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := decoder.Open(folder.InMemory(blobs))
	if err != nil {
		log.Fatal(err)
	}
	var input lattice.Lattice
	for word := range strings.FieldsSeq("casa roja") {
		id, _ := model.Grammar.Source.Lookup([]byte(word))
		input.Add(lattice.Arc{From: input.Last(), To: input.Last() + 1, Word: id})
	}
	parser := chart.New(model.Grammar, &model.Scorer, chart.Options{Goal: "X", MaxSpan: 10})
	parser.Parse(&input)
	fmt.Println(parser.Forest.Count(), "derivations")
	// Output: 2 derivations
}
