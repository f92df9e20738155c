package hiero_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/hiero"
)

// anywhere cuts at every span of sentences of its length.
type anywhere int

func (n anywhere) Cuts(int, []align.Link) (cuts []tree.Span) {
	for end := range int(n) {
		for start := range end + 1 {
			cuts = append(cuts, tree.Span{Start: start, End: end + 1})
		}
	}
	return cuts
}

func (anywhere) Trees(int, []tree.Span, [][]tree.Span) *grammar.Trees { return nil }

func TestRulesWriteEachFragmentOnceAndInOrder(t *testing.T) {
	const length = 7
	random, words := rand.New(rand.NewPCG(1, 2)), strings.Fields("a b c d e f g h <num>")
	c := hiero.Corpus{Syntax: anywhere(length), Conserved: func(word string) bool { return word == "<num>" }}
	c.SourceWords, c.TargetWords = words, words
	for range 300 {
		var source, target []int32
		var links []align.Link
		for i := range uint16(length) {
			source, target = append(source, random.Int32N(9)), append(target, random.Int32N(9))
			for _, j := range slices.Sorted(slices.Values(random.Perm(length)[:random.IntN(5)/2])) {
				links = append(links, align.Link{Source: i, Target: uint16(j)})
			}
		}
		c.Source, c.Target, c.Links = append(c.Source, source), append(c.Target, target), append(c.Links, links)
	}
	table, err := hiero.Extract(c, hiero.DefaultOptions(300*length), nil)
	if err != nil {
		t.Fatal(err)
	}
	split := 0
	for _, rule := range table.Rules {
		var want []int32 // by gap: its fragments
		breaks, numbers := int32(0), 0
		for _, symbol := range rule.Source {
			if symbol < 0 {
				want = append(want, int32(len(table.Labels[grammar.Gap(symbol)])))
			} else if words[symbol] == "<num>" {
				numbers++
			}
		}
		got := make([]int32, len(want))
		for _, symbol := range rule.Target {
			switch child, fragment := symbol.Child(); {
			case symbol == forest.Break:
				breaks++
			case !symbol.IsWord() && got[child] == int32(fragment):
				got[child]++
			case !symbol.IsWord():
				t.Fatalf("a fragment is out of order: %+v", rule)
			case words[symbol] == "<num>":
				numbers--
			}
		}
		if !slices.Equal(got, want) || int(breaks)+1 != len(table.Labels[rule.Label]) || numbers != 0 {
			t.Fatalf("a fragment or a number is lost: %+v", rule)
		}
		split += int(breaks)
	}
	if split < 100 {
		t.Errorf("only %d rules are discontiguous", split)
	}
}
