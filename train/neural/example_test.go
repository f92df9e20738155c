package neural_test

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/train/neural"
)

// The networks learn that "banco" is a bench after "el", and a bank after "del".
func Example() {
	const el, del, banco = 0, 1, 2
	const the, bench, bank = 3, 4, 5
	pair := func(article, noun int32) neural.Pair {
		return neural.NewPair([]int32{article, banco}, []joint.Word{{ID: the, At: 0}, {ID: noun, At: 1}}, 1)
	}
	corpus := neural.Corpus{
		SourceWords: strings.Fields("el del banco"), TargetWords: strings.Fields("<unk> <s> </s> the bench bank"),
		Pairs: slices.Repeat([]neural.Pair{pair(el, bench), pair(del, bank)}, 500),
	}
	model, err := joint.Open(neural.Train(&corpus, 100_000, nil).Round(0.3).Pack(), 0)
	if err != nil {
		log.Fatal(err)
	}
	scorer := joint.NewScorer(model)
	choice := func(p neural.Pair) float64 {
		var values joint.Features
		scorer.Read(p.Source)
		for _, word := range p.Target {
			scorer.AddWord(word, &values)
		}
		scorer.Finish(&joint.Piece{}, 0, &values)
		return values[slices.Index(joint.FeatureNames(), "BestChoice")]
	}
	for _, article := range []int32{el, del} {
		fmt.Println(choice(pair(article, bank)) > choice(pair(article, bench)))
	}
	// Output:
	// false
	// true
}
