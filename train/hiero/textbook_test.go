package hiero

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
)

// byDefinition counts the rules made of every phrase pair and every set of inner pairs.
func byDefinition(c Corpus, o TextbookOptions) map[string]float64 {
	counts := map[string]float64{}
	for n, links := range c.Links {
		linked := func(side, position int) bool {
			return slices.ContainsFunc(links, func(l align.Link) bool { return int([]uint16{l.Source, l.Target}[side]) == position })
		}
		phrases := slices.DeleteFunc(frames(len(c.Source[n]), len(c.Target[n])), func(b frame) bool {
			inside := 0
			for _, l := range links {
				if in := b[0] <= int(l.Source) && int(l.Source) < b[1]; in != (b[2] <= int(l.Target) && int(l.Target) < b[3]) {
					return true
				} else if in {
					inside++
				}
			}
			tight := linked(0, b[0]) && linked(0, b[1]-1) && linked(1, b[2]) && linked(1, b[3]-1)
			return inside == 0 || !tight && !o.Loose || !within(b[1]-b[0], o.MaxSpan) || !within(b[3]-b[2], o.MaxTargetSpan)
		})
		for _, b := range phrases {
			var made []string
			for _, gaps := range innerSets(b, phrases, nil) {
				left, right, aligned := sidesOf(c, n, b, gaps, func(i int) bool { return linked(0, i) })
				if rule := strings.Join(left, " ") + " ||| " + strings.Join(right, " "); within(len(gaps), o.MaxRank) &&
					within(len(left), o.MaxSymbols) && (aligned || o.Unaligned) && !strings.HasPrefix(rule, "X |") &&
					(o.AdjacentGaps || !strings.Contains(rule, "X X ")) {
					made = append(made, rule)
				}
			}
			for _, rule := range made {
				if o.WholeCounts {
					counts[rule]++
				} else {
					counts[rule] += 1 / float64(len(made))
				}
			}
		}
	}
	return counts
}

func innerSets(b frame, phrases, chosen []frame) [][]frame {
	sets := [][]frame{chosen}
	for _, g := range phrases {
		if g[0] >= b[0] && g[1] <= b[1] && g[2] >= b[2] && g[3] <= b[3] &&
			!slices.ContainsFunc(chosen, func(h frame) bool { return g[0] < h[1] || g[2] < h[3] && h[2] < g[3] }) {
			sets = append(sets, innerSets(b, phrases, append(slices.Clip(chosen), g))...)
		}
	}
	return sets
}

func sidesOf(c Corpus, n int, b frame, gaps []frame, linked func(int) bool) (left, right []string, aligned bool) {
	for i := b[0]; i < b[1]; i++ {
		if k := slices.IndexFunc(gaps, func(g frame) bool { return g[0] == i }); k >= 0 {
			left, i = append(left, "X"), gaps[k][1]-1
		} else {
			left, aligned = append(left, c.SourceWords[c.Source[n][i]]), aligned || linked(i)
		}
	}
	for j := b[2]; j < b[3]; j++ {
		if k := slices.IndexFunc(gaps, func(g frame) bool { return g[2] == j }); k >= 0 {
			right, j = append(right, fmt.Sprint("X", k)), gaps[k][3]-1
		} else {
			right = append(right, c.TargetWords[c.Target[n][j]])
		}
	}
	return left, right, aligned
}

func textbook(t *testing.T, c Corpus, o TextbookOptions) *grammar.Table {
	t.Helper()
	book, err := NewTextbook(c, o, nil)
	if err != nil {
		t.Fatal(err)
	}
	all := book.names()
	for table := range book.Tables() {
		all.Rules = append(all.Rules, table.Rules...)
	}
	return &all
}

func named(t *grammar.Table, r grammar.Rule, feature string) float64 {
	return value(r, int32(slices.Index(t.Features, feature)))
}

// byText indexes rules by their label and sides in cdec's format.
func byText(t *grammar.Table) map[string]grammar.Rule {
	rules := map[string]grammar.Rule{}
	for _, r := range t.Rules {
		rules[strings.Join(strings.Split(string(scfg.AppendRule(nil, t, &r)), " ||| ")[:3], " ||| ")] = r
	}
	return rules
}

func TestTextbookAgreesWithTheDefinition(t *testing.T) {
	highestRank := 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		limit := func(least, n int) int {
			return []int{-1, least + random.IntN(n), least + random.IntN(n)}[random.IntN(3)]
		}
		flip := func() bool { return random.IntN(2) == 0 }
		c := randomCorpus(random)
		o := TextbookOptions{Restrictions: Restrictions{flip(), limit(1, 8), limit(1, 8), limit(1, 6), limit(0, 5), flip(), flip()}, WholeCounts: flip()}
		want, table := byDefinition(c, o), textbook(t, c, o)
		if len(table.Rules) != len(want) {
			t.Fatalf("seed %d, %+v: %d rules, want %d", seed, o, len(table.Rules), len(want))
		}
		sources, targets := map[string]float64{}, map[string]float64{}
		for rule, count := range want {
			source, target, _ := strings.Cut(rule, " ||| ")
			sources[source] += count
			targets[target] += count
		}
		for _, r := range table.Rules {
			rule := spelling(table, r)
			source, target, _ := strings.Cut(rule, " ||| ")
			highestRank = max(highestRank, strings.Count(source, "X"))
			for feature, want := range map[string]float64{
				"Count": want[rule], "PhraseForward": math.Log10(want[rule] / sources[source]), "PhraseBackward": math.Log10(want[rule] / targets[target]),
			} {
				if got := named(table, r, feature); !(math.Abs(got-want) < 1e-4) {
					t.Fatalf("seed %d: %s has %s %v, want %v", seed, rule, feature, got, want)
				}
			}
		}
	}
	if highestRank < 4 {
		t.Errorf("no rule has a rank above %d", highestRank)
	}
}

func linkedCorpus(t *testing.T, sources, targets []string, links, penn string) Corpus {
	t.Helper()
	c := Corpus{Corpus: align.NewCorpus(sources, targets)}
	var err error
	if c.Links, err = c.ReadLinks(strings.NewReader(links)); err != nil {
		t.Fatal(err)
	}
	if penn != "" {
		trees, err := tree.ReadPenn(strings.NewReader(penn))
		if err != nil {
			t.Fatal(err)
		}
		if c.Spans, err = tree.Match(trees, targets); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

const dietTree = `(S (NP (PRP he)) (VP (MD will) (VP (VB dissolve) (NP (DT the) (NN diet)) (PP (IN in) (NP (DT the) (JJ near) (NN future))))))`

// diet is the example of Miura (2015).
func diet(t *testing.T, penn string) Corpus {
	t.Helper()
	return linkedCorpus(t, []string{"彼 は 近い うち に 国会 を 解散 する"}, []string{"he will dissolve the diet in the near future"},
		"0-0 2-7 2-8 3-7 3-8 4-5 5-3 5-4 6-3 6-4 7-2 8-2", penn)
}

func TestTheJapaneseExample(t *testing.T) {
	for penn, wanted := range map[string][]string{
		"": {
			"[X] ||| 近い うち に 国会 を 解散 する ||| dissolve the diet in the near future",
			"[X] ||| [X,1] に [X,2] 解散 する ||| dissolve [X,2] in the [X,1]",
		},
		dietTree: {"[VP] ||| [JJ+NN,1] に [NP,2] 解散 する ||| dissolve [NP,2] in the [JJ+NN,1]"},
	} {
		o := TextbookOptions{Restrictions: Chiang()}
		o.MaxSymbols = 7
		rules := byText(textbook(t, diet(t, penn), o))
		for _, rule := range wanted {
			if _, ok := rules[rule]; !ok {
				t.Errorf("no rule %s", rule)
			}
		}
	}
}

func TestLabels(t *testing.T) {
	spans := diet(t, dietTree).Spans
	l := labeller{categories: newCategories(spans)}
	l.load(spans[0], 9)
	for s, want := range map[span]string{
		{0, 1}: "NP", {2, 9}: "VP", {0, 9}: "SENT", {5, 7}: "IN+DT", {2, 5}: "VB+NP", {3, 9}: "NP+PP", {6, 8}: "DT+JJ", {4, 7}: "X",
	} {
		if got := l.name(l.label(s)); got != want {
			t.Errorf("%v is %s, want %s", s, got, want)
		}
	}
	spans = [][]tree.Span{{{Start: 0, End: 1, Label: ","}, {Start: 3, End: 5, Label: "PP"}, {Start: 0, End: 5, Label: "VP"}}}
	l = labeller{categories: newCategories(spans)}
	l.load(spans[0], 5)
	if right, left := l.name(l.label(span{0, 3})), l.name(l.label(span{1, 5})); right != "VP/PP" || left != `COMMA\VP` {
		t.Errorf("got %s and %s", right, left)
	}
}

func TestLexicalWeights(t *testing.T) {
	c := linkedCorpus(t, []string{"a b", "a", "b c a"}, []string{"p", "q", "p r s q"}, "0-0 1-0\n0-0\n0-0 2-3", "")
	table := textbook(t, c, TextbookOptions{Restrictions: Chiang()})
	rules := byText(table)
	// w(p|a) = 1/3, w(p|b) = 1, w(q|a) = 2/3, w(a|p) = 1/3, w(b|p) = 2/3, w(a|q) = 1; r and s are each half of the unaligned words.
	for rule, want := range map[string][2]float64{"[X] ||| a b ||| p": {2. / 3, 2. / 9}, "[X] ||| b c a ||| p r s q": {1. / 6, 2. / 3}} {
		for i, feature := range []string{"LexicalForward", "LexicalBackward"} {
			if got := math.Pow(10, named(table, rules[rule], feature)); math.Abs(got-want[i]) > 1e-5 {
				t.Errorf("%s has %s %v, want %v", rule, feature, got, want[i])
			}
		}
	}
}

func TestTextbookLimits(t *testing.T) {
	words, links := strings.Repeat("a ", 60), ""
	for i := range 60 {
		links += fmt.Sprintf("%d-%d ", i, i)
	}
	c := linkedCorpus(t, []string{"", words}, []string{"", words}, "\n"+links, "")
	for want, o := range map[string]TextbookOptions{
		"line 2: this pair takes more than":      {Restrictions: Restrictions{false, -1, -1, -1, -1, true, true}},
		"line 2: the grammar grows past the lim": {Restrictions: Chiang(), Limit: 10},
	} {
		if _, err := NewTextbook(c, o, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func randomSpans(random *rand.Rand, start, end int) (spans []tree.Span) {
	if end-start > 1 {
		cut := start + 1 + random.IntN(end-start-1)
		spans = append(randomSpans(random, start, cut), randomSpans(random, cut, end)...)
	}
	if random.IntN(4) > 0 {
		spans = append(spans, tree.Span{Start: start, End: end, Label: string(rune('A' + random.IntN(2)))})
	}
	return spans
}

func TestLabelledRulesAgreeWithTheTextbook(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		c, o := randomCorpus(random), everything()
		c.Weights, o.LooseWords, o.MaxTargetSymbols = nil, 0, 99
		plain := byText(extract(t, c, o))
		for _, target := range c.Target {
			c.Spans = append(c.Spans, randomSpans(random, 0, len(target)))
		}
		book, table := textbook(t, c, TextbookOptions{Restrictions: Chiang()}), extract(t, c, o)
		want, totals := byText(book), map[string]float64{}
		for _, r := range book.Rules {
			totals[spelling(book, r)] += named(book, r, "Count")
		}
		if len(table.Rules) != len(want) {
			t.Fatalf("seed %d: %d rules, want %d", seed, len(table.Rules), len(want))
		}
		for text, r := range byText(table) {
			share := math.Log10(named(book, want[text], "Count") / totals[spelling(table, r)])
			if got := named(table, r, "LabelsGivenRule"); !(math.Abs(got-share) < 1e-4) {
				t.Fatalf("seed %d: %s has LabelsGivenRule %v, want %v", seed, text, got, share)
			}
		}
		kept, unlabelled := 0, c
		unlabelled.Spans = nil
		for _, r := range extract(t, unlabelled, o).Rules {
			if kept++; len(r.Source) == 1 || slices.Min(r.Source) < 0 {
				kept++
			}
		}
		o.MaxLabels, o.Labellings, o.PlainRules = 3, 1, true
		if table = extract(t, c, o); len(table.Labels) != 4 || len(table.Rules) != kept {
			t.Fatalf("seed %d: %d labels and %d rules for %d plain ones", seed, len(table.Labels), len(table.Rules), len(plain))
		}
	}
}
