package workbench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tree"
)

func forestExample() Example {
	return Example{
		ID: "forest", Title: "SCFG forest", work: translationForest,
		Lesson: "A synchronous rule rewrites both languages at once, so to parse the Japanese is to translate it. " +
			"The forest holds all parses and shares their common parts. " +
			"上に can be “on” or “the upper”, so one state has two rules, and the sentence has two translations.",
		Fields: []Field{
			{Name: "grammar", Label: "Rules, in cdec’s format. The first has the start label; features add up to a log weight", Rows: 14, Value: `[S] ||| [NP,1] が [VP,2] ||| [1] [2]
[VP] ||| [NP,1] を [V,2] ||| [2] [1]
[VP] ||| [PP,1] [V,2] ||| [2] [1]
[VP] ||| [NP,1] [V,2] ||| [2] [1] ||| Rare=-1
[NP] ||| [NP,1] の [NP,2] ||| [2] of [1]
[PP] ||| [NP,1] の [P,2] ||| [2] [1]
[V] ||| 開けた ||| opened
[V] ||| 座った ||| sat
[P] ||| 上に ||| on
[NP] ||| 犬 ||| the dog
[NP] ||| ドア ||| the door
[NP] ||| 本 ||| the book
[NP] ||| 上に ||| the upper`},
			{Name: "input", Label: "Sentence, with spaces between its words", Rows: 1, Value: "犬 が 本 の 上に 座った"},
		},
		Variants: []Variant{{"A sentence with one parse", Values{"input": "犬 が ドア を 開けた"}}},
	}
}

func binarizeExample() Example {
	return Example{
		ID: "binarize", Title: "Binarization", work: binarize,
		Lesson: "Parsing is cubic when no rule has more than two gaps. Two gaps can merge into a new label if they are neighbours in both languages, " +
			"and among three gaps some two always are. Among four, the inside-out orders 2 4 1 3 and 3 1 4 2 part every pair of neighbours, and so resist.",
		Fields: []Field{{Name: "grammar", Label: "Rules, in cdec’s format", Rows: 6, Value: `[S] ||| [NP] [PP] [V] ||| [1] [3] [2]
[X] ||| [A] [B] [C] [D] ||| [3] [4] [2] [1]
[X] ||| [A] [B] [C] [D] ||| [2] [4] [1] [3]`}},
	}
}

// sides returns the symbols of a rule's source and target, with variables for gaps, and the labels of the gaps.
func sides(t *grammar.Table, r *grammar.Rule) (symbols [2][]*tree.Tree, gaps []int32) {
	for _, symbol := range r.Source {
		if symbol < 0 {
			gaps = append(gaps, grammar.Gap(symbol))
			symbols[0] = append(symbols[0], tree.Var(len(gaps)))
		} else {
			symbols[0] = append(symbols[0], tree.New(t.SourceWords[symbol]))
		}
	}
	for _, symbol := range r.Target {
		if symbol.IsWord() {
			symbols[1] = append(symbols[1], tree.New(t.TargetWords[symbol]))
		} else {
			child, _ := symbol.Child()
			symbols[1] = append(symbols[1], tree.Var(child+1))
		}
	}
	return symbols, gaps
}

func gapName(label string, number int) string {
	return label + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(number))
}

// spell writes a rule's label and sides as a textbook does.
func spell(t *grammar.Table, r *grammar.Rule) []string {
	symbols, gaps := sides(t, r)
	cells := []string{t.Labels[r.Label]}
	for _, side := range symbols {
		var words []string
		for _, symbol := range side {
			if n := symbol.Variable; n > 0 {
				words = append(words, gapName(t.Labels[gaps[n-1]], n))
			} else {
				words = append(words, symbol.Label)
			}
		}
		cells = append(cells, strings.Join(words, " "))
	}
	return cells
}

// interpret returns an SCFG as an IRTG of source words, source trees and target trees, and the text of each label's rule.
func interpret(t *grammar.Table) (*irtg.Grammar, map[string]string) {
	words, source, target, texts := irtg.Homomorphism{}, irtg.Homomorphism{}, irtg.Homomorphism{}, map[string]string{}
	g := &irtg.Grammar{RTG: irtg.RTG{States: t.Labels, Final: []irtg.State{t.Rules[0].Label}}, Interpretations: []irtg.Interpretation{
		{Name: "words", Algebra: irtg.Strings, Homomorphism: words},
		{Name: "source", Algebra: irtg.TreesWithArities, Homomorphism: source},
		{Name: "target", Algebra: irtg.TreesWithArities, Homomorphism: target},
	}}
	for i := range t.Rules {
		r, label, logWeight := &t.Rules[i], "r"+strconv.Itoa(i+1), 0.0
		for _, feature := range r.Features {
			logWeight += float64(feature.Value)
		}
		symbols, gaps := sides(t, r)
		if symbols[1] == nil { // or the label would be a leaf, and so a word
			symbols[1] = []*tree.Tree{tree.New(" ")}
		}
		words[label] = irtg.Concatenate(symbols[0])
		source[label] = irtg.AppendArities(tree.New(t.Labels[r.Label], symbols[0]...))
		target[label] = irtg.AppendArities(tree.New(t.Labels[r.Label], symbols[1]...))
		texts[label] = strings.Join(spell(t, r)[1:], " ⇒ ")
		g.Rules = append(g.Rules, irtg.Rule{State: r.Label, Label: label, Children: gaps, Weight: math.Exp(logWeight)})
	}
	return g, texts
}

func translationForest(s *Sheet, v Values) error {
	table, err := read(v, "grammar", scfg.Read)
	if err != nil {
		return err
	}
	g, texts := interpret(table)
	if err := g.Check(); err != nil {
		return err
	}
	chart, derivations, err := parse(g, v)
	if err != nil {
		return err
	}
	best, err := chart.Best(shownBest)
	if err != nil {
		return err
	}
	ranking := Step{Title: "The best translations", Caption: "The best parse", Head: []string{"Log weight", "Translation", "Rules used"}}
	for i, d := range best {
		var trees [2]*tree.Tree
		for side := range trees {
			value, err := g.Interpretations[1+side].Evaluate(d.Tree)
			if err != nil {
				return err
			}
			trees[side] = value.Trees[0]
		}
		ranking.row(fmt.Sprintf("%.4g", d.LogWeight), strings.Join(strings.Fields(strings.Join(trees[1].Yield(), " ")), " "), d.Tree.String())
		if i == 0 {
			ranking.DOT = dot.Pair(trees[0], trees[1])
		}
	}
	for i := range chart.Rules {
		chart.Rules[i].Label = texts[chart.Rules[i].Label]
	}
	s.add(ranking, Step{
		Title: "The forest", DOT: dot.Grammar(&irtg.Grammar{RTG: chart.RTG}),
		Text: "A state is a label over a span of the sentence. It points to each rule that can build it, and a rule to the states in its gaps.",
	})
	s.Answer = fmt.Sprintf("The forest packs %s into %s.", count(derivations, "derivation"), count(len(chart.Rules), "rule"))
	return nil
}

func binarize(s *Sheet, v Values) error {
	const shownRules = 6
	table, err := read(v, "grammar", scfg.Read)
	if err != nil {
		return err
	}
	binary, kept := scfg.Binarize(table)
	all := Step{Title: "The binarized grammar", Head: []string{"Label", "Source", "Target"}, Text: "The labels with @ are new. Equal parts are shared."}
	parts := map[int32]*grammar.Rule{}
	var originals []*grammar.Rule
	for i := range binary.Rules {
		r := &binary.Rules[i]
		all.row(spell(binary, r)...)
		if slices.Contains(table.Labels, binary.Labels[r.Label]) {
			originals = append(originals, r)
		} else {
			parts[r.Label] = r
		}
	}
	var long []Step
	for i := range table.Rules {
		symbols, gaps := sides(table, &table.Rules[i])
		if len(gaps) <= 2 {
			continue
		}
		step := Step{Caption: shorten(strings.Join(spell(table, &table.Rules[i])[1:], " ⇒ "))}
		if slices.Contains(kept, i) {
			step.Title = fmt.Sprintf("Rule %d resists", i+1)
			step.Text = "Merge whatever gaps are neighbours on both sides, and more than two are still left."
			step.DOT = drawOrder(table, table.Labels[table.Rules[i].Label], symbols[1], gaps)
		} else {
			step.Title, step.DOT = fmt.Sprintf("Rule %d splits", i+1), dot.Pair(nest(binary, originals[i], parts, new(int)))
		}
		long = append(long, step)
	}
	if len(long) > shownRules {
		long = long[:shownRules]
		long[shownRules-1].Cut = fmt.Sprintf("Only the first %d long rules are drawn. ", shownRules)
	}
	s.add(append(long, all)...)
	s.Answer = fmt.Sprintf("%s became %d, with %d left that cannot be binarized.", count(len(table.Rules), "rule"), len(binary.Rules), len(kept))
	return nil
}

// drawOrder joins each gap of a rule's source to its place in the target.
func drawOrder(t *grammar.Table, label string, target []*tree.Tree, gaps []int32) string {
	above, below := tree.New(label), tree.New(label)
	for i, gap := range gaps {
		above.Children = append(above.Children, tree.New(gapName(t.Labels[gap], i+1)))
	}
	var links [][2]int
	for _, symbol := range target {
		if symbol.Variable > 0 {
			links = append(links, [2]int{symbol.Variable - 1, len(below.Children)})
			below.Children = append(below.Children, above.Children[symbol.Variable-1])
		}
	}
	return drawLinked(above, below, links, nil)
}

// nest puts the parts of a binarized rule back into it, as subtrees, and numbers the gaps that are left.
func nest(t *grammar.Table, r *grammar.Rule, parts map[int32]*grammar.Rule, numbered *int) (source, target *tree.Tree) {
	symbols, gaps := sides(t, r)
	below := make([][2]*tree.Tree, len(gaps))
	for i, gap := range gaps {
		if part := parts[gap]; part != nil {
			below[i][0], below[i][1] = nest(t, part, parts, numbered)
		} else {
			*numbered++
			leaf := tree.New(gapName(t.Labels[gap], *numbered))
			below[i] = [2]*tree.Tree{leaf, leaf}
		}
	}
	side := func(side int) *tree.Tree {
		return tree.New(t.Labels[r.Label], symbols[side]...).Substitute(func(v *tree.Tree) *tree.Tree { return below[v.Variable-1][side] })
	}
	return side(0), side(1)
}
