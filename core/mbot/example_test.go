package mbot_test

import (
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
)

// State T builds its input twice, so the grammar relates each tree t to σ(t, t).
func Example_finiteCopying() {
	g, _ := mbot.Read(strings.NewReader(`
		start S
		S -> ?T => σ(?T, ?T)
		T -> f(?T, ?T:2) => f(?T, ?T:2), f(?T, ?T:2)
		T -> a => a, a
		T -> b => b, b`))
	input, _ := tree.Parse("f(a, f(b, a))")
	best, _ := g.Apply(input, 1)
	fmt.Println(g.Class(), best[0].Output[0].Label, best[0].Output[0].Children)
	// Output: MBOT σ [f(a,f(b,a)) f(a,f(b,a))]
}

// Dutch lists the nouns and then, in the same order, their verbs: a clause has a fragment for each list.
func Example_crossSerial() {
	g, _ := mbot.Read(strings.NewReader(`
		start S
		S -> s(that, ?C) => s(dat, ?C, ?C)
		C -> c(?N, ?V, ?C) => ns(?N, ?C), vs(?V, ?C)
		C -> c(?N, swim) => ?N, zwemmen
		N -> Jan => Jan
		N -> Piet => Piet
		N -> Marie => Marie
		V -> saw => zag
		V -> help => helpen`))
	best, _ := g.Parse(mbot.Known{mbot.InputWords: mbot.Words(strings.Fields("that Jan saw Piet help Marie swim"))}, 1)
	fmt.Println(best[0].Output[0].Yield())
	// Output: [dat Jan Piet Marie zag helpen zwemmen]
}
