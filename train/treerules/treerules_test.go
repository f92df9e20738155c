package treerules

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/train/align"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pairOf(source, target, links string) Pair {
	pairs := []Pair{{Source: must(tree.Parse(source)), Target: must(tree.Parse(target))}}
	if err := ReadLinks(pairs, strings.NewReader(links+"\n")); err != nil {
		panic(err)
	}
	return pairs[0]
}

// show writes the rules with the labels of their variables, and their links and counts.
func show(table *Table) (rules []string) {
	states := table.Grammar().States
	for i := range table.Len() {
		rule := table.Rule(i)
		var sides [2][]*tree.Tree
		for s, side := range [][]*tree.Tree{rule.Input, rule.Output} {
			for _, fragment := range side {
				sides[s] = append(sides[s], fragment.Substitute(func(v *tree.Tree) *tree.Tree { return tree.New(v.Label) }))
			}
		}
		rules = append(rules, fmt.Sprint(states[rule.State], " ", sides, rule.Links, " ", rule.Count))
	}
	slices.Sort(rules)
	return rules
}

func TestMinimalRulesOfAVerbBracket(t *testing.T) {
	english, german := "S(NP(N(cats)), VP(V(saw), NP(N(mice))))", "S(NP(D(die), N(Katzen)), VP(A(haben), NP(N(Mause)), V(gesehen)))"
	forward, backward := pairOf(english, german, "0-1 1-2 1-4 2-3"), pairOf(german, english, "1-0 2-1 4-1 3-2")
	for _, c := range []struct {
		pair  Pair
		class mbot.Class
		want  string
	}{
		{forward, mbot.MBOT, `NP~NP [[NP(N)] [NP(D(die),N)]] [] 1
NP~NP [[NP(N)] [NP(N)]] [] 1
N~N [[N(cats)] [N(Katzen)]] [{0 0}] 1
N~N [[N(mice)] [N(Mause)]] [{0 0}] 1
START [[S(NP,VP)] [S(NP,VP)]] [] 1
VP~VP [[VP(V,NP)] [VP(A,NP,V)]] [] 1
V~A+V [[V(saw)] [A(haben) V(gesehen)]] [{0 0} {0 1}] 1`},
		{forward, mbot.STSG, "VP~VP [[VP(V(saw),NP)] [VP(A(haben),NP,V(gesehen))]] [{0 0} {0 1}] 1"},
		{backward, mbot.MBOT, "VP~VP [[VP(A(haben),NP,V(gesehen))] [VP(V(saw),NP)]] [{0 0} {1 0}] 1"},
		{backward, mbot.STSSG, "A+V~V [[A(haben) V(gesehen)] [V(saw)]] [{0 0} {1 0}] 1"},
	} {
		if got := strings.Join(show(must(Extract([]Pair{c.pair}, Options{Class: c.class}))), "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%v:\n%s\nlacks\n%s", c.class, got, c.want)
		}
	}
	cuts := must(Cuts(forward, Options{Class: mbot.MBOT}))
	verb := Cut{[]tree.Span{{Start: 1, End: 2, Label: "V"}}, []tree.Span{{Start: 2, End: 3, Label: "A"}, {Start: 4, End: 5, Label: "V"}}}
	if len(cuts) != 7 || !slices.ContainsFunc(cuts, func(c Cut) bool { return reflect.DeepEqual(c, verb) }) {
		t.Errorf("cuts: %v", cuts)
	}
}

func TestComposedRulesKeepTheirBounds(t *testing.T) {
	const text = "S(A(a), B(C(c), D(d)))"
	pairs := []Pair{pairOf(text, text, "0-0 1-1 2-2")}
	// Five minimal rules make 17 connected sets: 4 of two, and 4 of three.
	for o, want := range map[Options]int{{}: 5, {Compose: 2}: 9, {Compose: 3}: 13, {Compose: 9}: 17,
		{Compose: 9, MaxSymbols: 2}: 9, {Compose: 9, MaxRank: 1}: 13} {
		if got := must(Extract(pairs, o)).Len(); got != want {
			t.Errorf("%+v gives %d rules, want %d", o, got, want)
		}
	}
}

func TestRuleKeepsTheLinksOfItsMajority(t *testing.T) {
	rare, usual := pairOf("S(a,b)", "S(c,d)", "0-1"), pairOf("S(a,b)", "S(c,d)", "0-0 1-1")
	got := show(must(Extract([]Pair{rare, usual, usual, usual, rare}, Options{})))
	if want := []string{"START [[S(a,b)] [S(c,d)]] [{0 0} {1 1}] 5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultsNameTheirPair(t *testing.T) {
	good := pairOf("S(a)", "S(b)", "0-0")
	flat := "S(" + strings.Repeat("A(a),", 39) + "A(a))"
	wide := pairOf(flat, flat, "")
	for i := range uint16(40) {
		wide.Links = append(wide.Links, align.Link{Source: i, Target: i})
	}
	for cause, bad := range map[string]Pair{
		"0-1 lies outside": {good.Source, good.Target, []align.Link{{Target: 1}}},
		"401 words":        {Source: tree.New("S", slices.Repeat([]*tree.Tree{good.Source}, MaxWords+1)...), Target: good.Target},
		"too many rules":   wide,
	} {
		_, err := Extract([]Pair{good, {}, bad}, Options{Compose: 40, MaxRank: 1})
		if fault, ok := errors.AsType[*PairError](err); !ok || fault.Index != 2 || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func randomTree(r *rand.Rand, words int) *tree.Tree {
	t := tree.New(string(rune('A' + r.IntN(2))))
	if words == 1 && r.IntN(4) > 0 {
		word := tree.New(string(rune('a' + r.IntN(2))))
		if r.IntN(8) == 0 {
			return word
		}
		return tree.New(t.Label, word)
	}
	for words > 0 {
		size := 1 + r.IntN(words)
		t.Children, words = append(t.Children, randomTree(r, size)), words-size
	}
	return t
}

func randomPairs(r *rand.Rand, n int) (pairs []Pair) {
	for range n {
		from, to := 1+r.IntN(7), 1+r.IntN(7)
		pair := Pair{Source: randomTree(r, from), Target: randomTree(r, to)}
		for range r.IntN(max(from, to) + 2) {
			pair.Links = append(pair.Links, align.Link{Source: uint16(r.IntN(from)), Target: uint16(r.IntN(to))})
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

func sharedPairs(t testing.TB, source, target string) []Pair {
	read := func(name string) []tree.Parsed {
		return must(files.Parse(shared.Path(t, "data/trees/"+name), tree.Read))
	}
	return must(NewPairs(read(source), read(target)))
}

// weigh sums the derivations of a pair by trying every rule at every step.
func weigh(g *mbot.Grammar, state mbot.State, sides [2][]*tree.Tree, known map[string]float64) (total float64) {
	item := fmt.Sprint(state, sides)
	if weight, found := known[item]; found {
		return weight
	}
	for _, rule := range g.Rules {
		if rule.State != state {
			continue
		}
		children := make([][2][]*tree.Tree, len(rule.Children))
		fits := true
		for s, side := range [][]*tree.Tree{rule.Input, rule.Output} {
			var match func(pattern, t *tree.Tree) bool
			match = func(pattern, t *tree.Tree) bool {
				if pattern.Variable == 0 {
					return pattern.Label == t.Label && slices.EqualFunc(pattern.Children, t.Children, match)
				}
				child, fragment := mbot.Ref(pattern)
				children[child][s] = append(children[child][s], t)
				return fragment == len(children[child][s])-1
			}
			fits = fits && slices.EqualFunc(side, sides[s], match)
		}
		if fits {
			weight := rule.Weight
			for i, child := range rule.Children {
				weight *= weigh(g, child, children[i], known)
			}
			total += weight
		}
	}
	known[item] = total
	return total
}

func everyOption() (all []Options) {
	for _, bounds := range []Options{{}, {MaxFragments: 2, Compose: 3, MaxRank: 3, MaxSymbols: 5}} {
		for _, o := range []Options{{Class: mbot.STSG}, {Class: mbot.MBOT}, {Class: mbot.STSSG}, {Class: mbot.MBOT, Restriction: CopyFree},
			{Class: mbot.MBOT, Restriction: FiniteSynchronization}, {Class: mbot.MBOT, Restriction: FinitelyCollapsing}} {
			bounds.Class, bounds.Restriction = o.Class, o.Restriction
			all = append(all, bounds)
		}
	}
	return all
}

// checkCorpus makes sure that every pair is derivable, and that EM starts from the true likelihood and never lowers it.
func checkCorpus(t *testing.T, pairs []Pair, o Options) {
	t.Helper()
	table := must(Extract(pairs, o))
	g := table.Grammar()
	if err := g.Check(); err != nil || g.Class() > o.Class {
		t.Fatalf("%+v gives a %v: %v", o, g.Class(), err)
	}
	if inputs, outputs := g.Widths(); o.MaxFragments > 0 && max(slices.Max(inputs), slices.Max(outputs)) > o.MaxFragments {
		t.Fatalf("%+v: too many fragments", o)
	}
	want, known := 0.0, map[string]float64{}
	for _, pair := range pairs {
		weight := weigh(g, g.Final[0], [2][]*tree.Tree{{pair.Source}, {pair.Target}}, known)
		if weight == 0 {
			t.Fatalf("%+v cannot derive %v", o, pair)
		}
		want += math.Log(weight)
	}
	likelihoods := table.Train(4)
	if !(math.Abs(likelihoods[0]-want) < 1e-6) {
		t.Fatalf("%+v: the likelihood is %v, want %v", o, likelihoods[0], want)
	}
	for i, after := range likelihoods[1:] {
		if !(after >= likelihoods[i]-1e-9) {
			t.Fatalf("%+v: the likelihood falls: %v", o, likelihoods)
		}
	}
}

func TestRandomPairsAreDerivable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, o := range everyOption() {
		for range 20 {
			checkCorpus(t, randomPairs(r, 25), o)
		}
	}
}

func TestRealPairsAreDerivable(t *testing.T) {
	penn := sharedPairs(t, "smultron-de-en/gold.de.penn.gz", "smultron-de-en/gold.en.penn.gz")
	if err := files.Read(shared.Path(t, "data/trees/smultron-de-en/gold.align.gz"), func(r io.Reader) error { return ReadLinks(penn, r) }); err != nil {
		t.Fatal(err)
	}
	dependencies := sharedPairs(t, "tatoeba-de-en/dev.en.conllu.gz", "tatoeba-de-en/dev.de.conllu.gz")
	Align(dependencies, nil)
	for _, o := range everyOption() {
		checkCorpus(t, penn, o)
		checkCorpus(t, dependencies[:100], o)
	}
}

func TestTrainingIsTheSameOnAnyThreads(t *testing.T) {
	pairs := randomPairs(rand.New(rand.NewPCG(3, 4)), 2500)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results [2][]entry
	for i, threads := range []int{1, 4} {
		runtime.GOMAXPROCS(threads)
		table := must(Extract(pairs, Options{Class: mbot.MBOT, Compose: 2}))
		if likelihoods := table.Train(3); likelihoods[2] <= likelihoods[0] {
			t.Errorf("EM gains nothing: %v", likelihoods)
		}
		results[i] = table.rules
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the rules differ")
	}
}

func BenchmarkExtractAndTrain(b *testing.B) {
	pairs := sharedPairs(b, "tatoeba-de-en/dev.en.conllu.gz", "tatoeba-de-en/dev.de.conllu.gz")
	Align(pairs, nil)
	for b.Loop() {
		must(Extract(pairs, Options{Class: mbot.MBOT, Compose: 3})).Train(5)
	}
}
