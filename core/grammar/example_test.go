package grammar_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/scfg"
)

// The rules of a source side are found by walking the trie, a symbol at a time.
func Example() {
	table, err := scfg.Read(strings.NewReader(`
		[X] ||| banco ||| bench
		[X] ||| banco ||| bank`))
	if err != nil {
		log.Fatal(err)
	}
	var w blob.Writer
	words := grammar.Arrange(map[string]int{"bench": 1, "bank": 1})
	packing := grammar.Packing{Scores: []float32{-2, -1}, Target: words, Renumber: grammar.Renumbering(table.TargetWords, words)}
	if _, err := grammar.Pack(&w, table, packing); err != nil {
		log.Fatal(err)
	}
	g := grammar.Open(blob.Open(w.Finish("grammar"), "grammar"))

	word, _ := g.Source.Lookup([]byte("banco"))
	found := g.Extend(g.Root(), word)
	for rule := found.FirstRule; rule < found.EndRule; rule++ {
		fmt.Println(g.Target.Word(int32(g.Output(nil, rule, 0)[0])), g.Score(rule))
	}
	// Output:
	// bank -1
	// bench -2
}
