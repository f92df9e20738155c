package hiero_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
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

// In each pair one word has no link, and lies inside a phrase whose translation is divided by "it".
func TestRulesOfFragmentsKeepNegations(t *testing.T) {
	const (
		lost     = "0-1 1-0 3-2"
		invented = "0-3 1-0 1-4 2-2"
	)
	for _, test := range []struct {
		word, source, target, links string
		dispensable                 bool
	}{
		{"se", "lo guarda se abajo", "puts it down", lost, true},
		{"no", "lo guarda no abajo", "puts it down", lost, false},
		{"just", "lo guarda abajo", "puts just down it away", invented, true},
		{"not", "lo guarda abajo", "puts not down it away", invented, false},
	} {
		const pairs = 60
		var sources, targets []string
		for i := range pairs { // a phrase that always has the same neighbour is dropped anyway
			objects := strings.NewReplacer("lo", "lo"+strconv.Itoa(i), "it", "it"+strconv.Itoa(i))
			sources, targets = append(sources, objects.Replace(test.source)), append(targets, objects.Replace(test.target))
		}
		c := hiero.Corpus{Corpus: align.NewCorpus(sources, targets)}
		links, err := c.ReadLinks(strings.NewReader(strings.Repeat(test.links+"\n", pairs)))
		if err != nil {
			t.Fatal(err)
		}
		c.Links, c.Syntax = links, anywhere(len(c.Source[0]))
		o := hiero.DefaultOptions(0)
		o.Strict, o.MinWorth = true, -1000
		table, err := hiero.Extract(c, o, nil)
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(table.Rules, func(r grammar.Rule) bool {
			return slices.Contains(r.Target, forest.Break) &&
				(slices.ContainsFunc(r.Source, func(s int32) bool { return s >= 0 && table.SourceWords[s] == test.word }) ||
					slices.ContainsFunc(r.Target, func(s forest.Symbol) bool { return s.IsWord() && table.TargetWords[s] == test.word }))
		}) != test.dispensable {
			t.Errorf("a rule of two fragments may have %q on one side alone: want %v", test.word, test.dispensable)
		}
	}
}
