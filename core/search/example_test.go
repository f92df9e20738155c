package search_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/search"
)

// outputs are rules that have only the score of a model.
type outputs struct {
	model search.Model
	rules [][]forest.Symbol
}

func (o outputs) Alternatives(edge int32) int32 { return edge + 1 }
func (o outputs) Score(rule int32) float64      { return o.model.Estimate(o.rules[rule]) }
func (o outputs) Output(dst []forest.Symbol, rule int32, _ int) []forest.Symbol {
	return append(dst, o.rules[rule]...)
}

// The forest weighs "black cat" and "cat black" alike. In the product, the bigram decides.
func Example() {
	table, err := arpa.Read(strings.NewReader(`
		\data\
		ngram 1=4
		ngram 2=1
		\1-grams:
		-99 <s>
		-1  </s>
		-1  black
		-1  cat
		\2-grams:
		-0.25 black cat
		\end\`))
	if err != nil {
		log.Fatal(err)
	}
	packed, err := ngram.Pack(table, nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	bigrams, err := ngram.Open(packed)
	if err != nil {
		log.Fatal(err)
	}
	black, cat, gap := forest.Symbol(ngram.End+1), forest.Symbol(ngram.End+2), forest.Child(0, 0)
	rules := outputs{search.Model{NGrams: bigrams, Weight: 1}, [][]forest.Symbol{{cat}, {gap, black}, {black, gap}}}
	var f forest.Forest
	f.AddEdge(0, rules.Score(0))
	noun := f.AddNode()
	f.AddEdge(1, rules.Score(1), noun)
	f.AddEdge(2, rules.Score(2), noun)
	f.AddNode()

	product := search.New([]search.Model{rules.model})
	product.Run(&f, rules, search.Exact)
	var best forest.KBest
	best.Reset(product.Product(false))
	for d, weight, ok := best.Next(nil); ok; d, weight, ok = best.Next(d) {
		fmt.Println(weight)
	}
	// Output:
	// -1.25
	// -2
}
