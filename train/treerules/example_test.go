package treerules_test

import (
	"log"
	"os"
	"strings"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/treerules"
)

// One English verb becomes the two ends of a German verb bracket: a rule with two fragments.
func ExampleExtract() {
	trees, err := tree.Read(strings.NewReader("(S (V saw) (N it))\n(S (A hat) (N es) (V gesehen))"))
	if err != nil {
		log.Fatal(err)
	}
	pairs, err := treerules.NewPairs(trees[:1], trees[1:])
	if err != nil {
		log.Fatal(err)
	}
	pairs[0].Links = []align.Link{{Source: 0, Target: 0}, {Source: 0, Target: 2}, {Source: 1, Target: 1}}
	rules, err := treerules.Extract(pairs, treerules.Options{Class: mbot.MBOT})
	if err != nil {
		log.Fatal(err)
	}
	if err := rules.Grammar().Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// start START
	// START -> S(?V~A+V, ?N~N) => S(?V~A+V, ?N~N, ?V~A+V)
	// N~N -> N(it) => N(es)
	// V~A+V -> V(saw) => A(hat), V(gesehen)
}
