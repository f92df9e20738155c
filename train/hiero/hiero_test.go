package hiero

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/align"
)

// frame is a pair of spans: source start and end, target start and end.
type frame [4]int

// bruteForce counts rules straight from their definition, as "source ||| target".
func bruteForce(c Corpus, o Options) map[string]float64 {
	counts := map[string]float64{}
	for n, links := range c.Links {
		source, target := c.Source[n], c.Target[n]
		// core is the frame of the links inside b, if no link leaves b.
		core := func(b frame) (core frame, ok bool) {
			core = frame{99, 0, 99, 0}
			for _, l := range links {
				i, j := int(l.Source), int(l.Target)
				if inside := b[0] <= i && i < b[1]; inside != (b[2] <= j && j < b[3]) {
					return core, false
				} else if inside {
					core = frame{min(core[0], i), max(core[1], i+1), min(core[2], j), max(core[3], j+1)}
				}
			}
			return core, core[1] > 0 && core[1]-core[0] <= o.MaxSpan
		}
		made := map[frame][]string{}
		add := func(from, b frame, gaps ...frame) {
			var left, right []string
			aligned, words := false, 0
			for i := b[0]; i < b[1]; i++ {
				if k := slices.IndexFunc(gaps, func(g frame) bool { return g[0] == i }); k >= 0 {
					left, i = append(left, "X"), gaps[k][1]-1
				} else {
					left = append(left, c.SourceWords[source[i]])
					aligned = aligned || slices.ContainsFunc(links, func(l align.Link) bool { return int(l.Source) == i })
				}
			}
			for j := b[2]; j < b[3]; j++ {
				if k := slices.IndexFunc(gaps, func(g frame) bool { return g[2] == j }); k >= 0 {
					right, j = append(right, fmt.Sprint("X", k)), gaps[k][3]-1
				} else {
					right, words = append(right, c.TargetWords[target[j]]), words+1
				}
			}
			if len(gaps) <= o.MaxGaps && len(left) > len(gaps) && words > 0 && (aligned || o.Unaligned) &&
				len(left) <= o.MaxSymbols && len(right) <= o.MaxTargetSymbols {
				made[from] = append(made[from], strings.Join(left, " ")+" ||| "+strings.Join(right, " "))
			}
		}
		var minimal []frame
		for _, b := range frames(len(source), len(target)) {
			if from, ok := core(b); ok && b[1]-b[0]+b[3]-b[2]-(from[1]-from[0]+from[3]-from[2]) <= o.LooseWords {
				add(from, b)
				if from == b {
					minimal = append(minimal, b)
				}
			}
		}
		for _, b := range minimal {
			inner := slices.DeleteFunc(slices.Clone(minimal), func(g frame) bool { return g[0] < b[0] || g[1] > b[1] })
			for _, first := range inner {
				add(b, b, first)
				for _, second := range inner {
					if second[0] > first[1] || second[0] == first[1] && o.AdjacentGaps {
						add(b, b, first, second)
					}
				}
			}
		}
		for _, rules := range made {
			for _, rule := range rules {
				share := 1.0
				if o.Fractional {
					share /= float64(len(rules))
				}
				counts[rule] += share * float64(c.Weights[n])
			}
		}
	}
	return counts
}

func frames(sources, targets int) (all []frame) {
	for a := range sources {
		for b := a + 1; b <= sources; b++ {
			for c := range targets {
				for d := c + 1; d <= targets; d++ {
					all = append(all, frame{a, b, c, d})
				}
			}
		}
	}
	return all
}

func randomCorpus(random *rand.Rand) (c Corpus) {
	c.SourceWords, c.TargetWords = []string{"a", "b", "c", "#"}, []string{"p", "q", "#", "r"}
	for range 12 {
		source, target := make([]int32, 1+random.IntN(9)), make([]int32, 1+random.IntN(9))
		var links []align.Link
		for j := range target {
			target[j] = random.Int32N(4)
		}
		for i := range source {
			source[i] = random.Int32N(4)
			for j := range target {
				if random.IntN(2+4*(i-j)*(i-j)) == 0 {
					links = append(links, align.Link{Source: uint16(i), Target: uint16(j)})
				}
			}
		}
		c.Source, c.Target = append(c.Source, source), append(c.Target, target)
		c.Links, c.Weights = append(c.Links, links), append(c.Weights, float32(1+random.IntN(3)))
	}
	return c
}

func everything() Options {
	o := DefaultOptions(0)
	o.Translations, o.MinWorth, o.CoverWords = math.MaxInt, math.Inf(-1), false
	return o
}

func extract(t *testing.T, c Corpus, o Options) *grammar.Table {
	t.Helper()
	table, err := Extract(c, o, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func spelling(t *grammar.Table, r grammar.Rule) string {
	var words []string
	for _, symbol := range r.Source {
		if symbol < 0 {
			words = append(words, "X")
		} else {
			words = append(words, t.SourceWords[symbol])
		}
	}
	words = append(words, "|||")
	for _, symbol := range r.Target {
		if symbol.IsWord() {
			words = append(words, t.TargetWords[symbol])
		} else {
			child, _ := symbol.Child()
			words = append(words, fmt.Sprint("X", child))
		}
	}
	return strings.Join(words, " ")
}

func value(r grammar.Rule, feature int32) float64 {
	for _, f := range r.Features {
		if f.ID == feature {
			return float64(f.Value)
		}
	}
	return 0
}

func TestAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		c, o := randomCorpus(random), everything()
		o.MaxSpan, o.MaxSymbols, o.MaxTargetSymbols = 2+random.IntN(8), 1+random.IntN(6), 2+random.IntN(6)
		o.MaxGaps, o.LooseWords = min(2, random.IntN(5)), random.IntN(4)
		o.AdjacentGaps, o.Unaligned = random.IntN(2) == 0, random.IntN(2) == 0
		o.Fractional = seed%2 == 0
		want := bruteForce(c, o)
		sources, targets := map[string]float64{}, map[string]float64{}
		for rule, count := range want {
			source, target, _ := strings.Cut(rule, " ||| ")
			sources[source] += count
			targets[target] += count
		}
		// Rules that are dropped for being rare must still count in the probabilities of the rest.
		for o.MinGapCount = 1; o.MinGapCount <= 2; o.MinGapCount++ {
			table := extract(t, c, o)
			if o.MinGapCount == 1 && len(table.Rules) != len(want) {
				t.Fatalf("seed %d: %d rules, want %d", seed, len(table.Rules), len(want))
			}
			for _, r := range table.Rules {
				rule := spelling(table, r)
				source, target, _ := strings.Cut(rule, " ||| ")
				for feature, total := range map[int32]float64{phraseForward: sources[source], phraseBackward: targets[target]} {
					if got, want := value(r, feature), math.Log10(want[rule]/total); !(math.Abs(got-want) < 1e-4) {
						t.Fatalf("seed %d: %s has %s %v, want %v", seed, rule, table.Features[feature], got, want)
					}
				}
			}
		}
	}
}

func TestConservedWordsAreCarriedOnce(t *testing.T) {
	carried := 0
	for seed := range uint64(100) {
		c, o := randomCorpus(rand.New(rand.NewPCG(seed, 1))), everything()
		c.Conserved, o.CoverWords, o.LooseWords = func(word string) bool { return word == "#" }, true, 2
		table := extract(t, c, o)
		for _, r := range table.Rules {
			var sources, linked []int8
			for i, symbol := range r.Source {
				if symbol == 3 {
					sources = append(sources, int8(i))
				}
			}
			for j, symbol := range r.Target {
				if symbol == 2 || slices.Contains(sources, r.Links[j]) {
					linked = append(linked, r.Links[j])
				}
			}
			if !slices.Equal(sources, linked) {
				t.Fatalf("seed %d: %s has links %v", seed, spelling(table, r), r.Links)
			}
			carried += len(sources)
		}
	}
	if carried == 0 {
		t.Error("no rule has a conserved word")
	}
}

func TestAnIdiomOutranksWhatSmallerRulesCanBuild(t *testing.T) {
	c := Corpus{Corpus: align.Corpus{
		SourceWords: []string{"dos", "casas", "blancas"}, TargetWords: []string{"two", "houses", "white"},
	}}
	for range 20 {
		c.Source, c.Target = append(c.Source, []int32{0, 1}, []int32{1, 2}), append(c.Target, []int32{0, 1}, []int32{2, 1})
		c.Links = append(c.Links, []align.Link{{}, {Source: 1, Target: 1}}, []align.Link{{Target: 1}, {Source: 1}})
	}
	o := DefaultOptions(0)
	o.MaxGaps, o.MaxRules = 0, 4
	table := extract(t, c, o)
	var got []string
	for _, r := range table.Rules {
		got = append(got, spelling(table, r))
	}
	slices.Sort(got)
	if want := []string{"blancas ||| white", "casas blancas ||| white houses", "casas ||| houses", "dos ||| two"}; !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}

func TestNothingMovesAcrossABracket(t *testing.T) {
	c := Corpus{Corpus: align.NewCorpus([]string{"( a ) b", "( a ) ."}, []string{"b ( a )", "( a . )"})}
	c.Links = [][]align.Link{
		{{Target: 1}, {Source: 1, Target: 2}, {Source: 2, Target: 3}, {Source: 3}},
		{{}, {Source: 1, Target: 1}, {Source: 2, Target: 3}, {Source: 3, Target: 2}},
	}
	c.Conserved = func(word string) bool { return word == "(" || word == ")" }
	c.Encloses = c.Conserved
	table := extract(t, c, everything())
	var rules []string
	for _, r := range table.Rules {
		rules = append(rules, spelling(table, r))
	}
	if slices.Contains(rules, "( a ) b ||| b ( a )") || !slices.Contains(rules, ") . ||| . )") {
		t.Errorf("got %q", rules)
	}
}
