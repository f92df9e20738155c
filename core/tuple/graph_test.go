package tuple_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/unfold"
)

// paths lists the steps of every path from a node to the end.
func paths(g *tuple.Graph, from int32) (all [][]tuple.Step) {
	if from == g.Steps[len(g.Steps)-1].To {
		return [][]tuple.Step{nil}
	}
	for _, step := range g.Steps {
		if step.From == from {
			for _, rest := range paths(g, step.To) {
				all = append(all, append([]tuple.Step{step}, rest...))
			}
		}
	}
	return all
}

func ExampleGraph() {
	const nc, aq, cc = 0, 1, 2
	rules, _ := tuple.OpenRules(unfold.Pack(nil, []unfold.Rule{
		{Symbols: []int32{nc, aq}, Order: []int{1, 0}, Chance: 0.7},
		{Symbols: []int32{nc, aq, cc, aq}, Order: []int{1, 2, 3, 0}, Chance: 0.6},
	}))
	words := strings.Fields("programa ambicioso y realista")
	var g tuple.Graph
	g.Build(rules, []tuple.Word{{Symbol: nc}, {Symbol: aq}, {Symbol: cc}, {Symbol: aq}})
	for _, path := range paths(&g, 0) {
		var read []string
		for _, step := range path {
			read = append(read, words[step.Word])
		}
		fmt.Println(strings.Join(read, " "))
	}
	// Output:
	// programa ambicioso y realista
	// ambicioso programa y realista
	// ambicioso y realista programa
}

// randomRules returns distinct rules that OpenRules accepts, likeliest first.
func randomRules(random *rand.Rand, count, symbols, longest int) (rules []unfold.Rule) {
	seen := map[string]bool{}
	for range count {
		r := unfold.Rule{Order: random.Perm(2 + random.IntN(longest-1))}
		for range r.Order {
			r.Symbols = append(r.Symbols, random.Int32N(int32(symbols)))
		}
		key := fmt.Sprint(r)
		r.Chance = 1 / (1 + float64(int64(1)<<min(len(rules), 60)))
		if _, err := tuple.OpenRules(unfold.Pack(nil, []unfold.Rule{r})); err == nil && !seen[key] {
			rules, seen[key] = append(rules, r), true
		}
	}
	return rules
}

// orders applies rules in every way, after the words that are read already.
func orders(rules []unfold.Rule, words []tuple.Word, read []int) (all []string) {
	start := len(read)
	if start == len(words) {
		return []string{fmt.Sprint(read)}
	}
	all = orders(rules, words, append(slices.Clone(read), start))
	matched := 0
	for _, r := range rules {
		end, longer := start+len(r.Order), slices.Clone(read)
		ok := end <= len(words) && matched < tuple.MaxMatches && !words[start].Clings && (end == len(words) || !words[end].Clings)
		for i := 0; ok && i < len(r.Order); i++ {
			word := start + r.Order[i]
			ok = words[start+i].Symbol == r.Symbols[i] && !words[word].Fixed && (!words[word].Clings || i > 0 && longer[len(longer)-1] == word-1)
			longer = append(longer, word)
		}
		if ok {
			all, matched = append(all, orders(rules, words, longer)...), matched+1
		}
	}
	return all
}

func TestGraphHasEachLicensedOrderOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var g tuple.Graph
	for range 400 {
		list := randomRules(random, 40, 1+random.IntN(2), 5)
		rules, err := tuple.OpenRules(unfold.Pack(nil, list))
		if err != nil {
			t.Fatal(err)
		}
		words := make([]tuple.Word, 1+random.IntN(9))
		for i := range words {
			words[i] = tuple.Word{Symbol: random.Int32N(5) / 4, Clings: i > 0 && random.IntN(8) == 0, Fixed: random.IntN(12) == 0}
		}
		g.Build(rules, words)
		var got []string
		for _, path := range paths(&g, 0) {
			read, last := []int{}, int32(-1)
			for _, step := range path {
				if step.Jump != step.Word-last-1 || step.To <= step.From {
					t.Fatalf("after word %d: %+v", last, step)
				}
				read, last = append(read, int(step.Word)), step.Word
			}
			got = append(got, fmt.Sprint(read))
		}
		want := orders(list, words, nil)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%+v: got %v, want %v", words, got, want)
		}
	}
}

func TestGraphIsLinear(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	words := make([]tuple.Word, 300)
	var g tuple.Graph
	for range 20 {
		rules, _ := tuple.OpenRules(unfold.Pack(nil, randomRules(random, 50, 1, tuple.MaxRule)))
		g.Build(rules, words)
		if steps, nodes := len(g.Steps), int(g.Steps[len(g.Steps)-1].To); steps < 4*len(words) || steps > tuple.StepsPerWord*len(words) || nodes > tuple.NodesPerWord*len(words) {
			t.Fatalf("%d steps and %d nodes", steps, nodes)
		}
	}
}

func TestOpenRulesRefusesWhatIsNoReordering(t *testing.T) {
	for _, order := range [][]int{{0}, {0, 1}, {1, 1}, {2, 0}, {1, 0, 2}, {1, 2, 3, 4, 5, 6, 7, 0, 0}} {
		rule := unfold.Rule{Symbols: make([]int32, len(order)), Order: order, Chance: 0.5}
		if _, err := tuple.OpenRules(unfold.Pack(nil, []unfold.Rule{rule})); err == nil {
			t.Errorf("%v was accepted", order)
		}
	}
	if _, err := tuple.OpenRules(unfold.Pack(nil, nil)); err != nil {
		t.Errorf("no rules: %v", err)
	}
}
