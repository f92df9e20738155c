package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/treerules"
)

func linksField(links string) Field {
	return Field{Name: "links", Label: "Links, counted from 0", Rows: 1, Value: links}
}

func hieroExample() Example {
	chiang, allowed := hiero.Chiang(), []string{"no", "yes"}
	return Example{
		ID: "hiero", Title: "Hiero extraction", work: extractHiero,
		Lesson: "A phrase pair is a box in the grid that no link leaves, by row or by column. Cut a smaller pair out of a larger one, " +
			"and the hole is a gap that can move. Click a cell: one stray link can cost many rules.",
		Fields: []Field{
			{Name: "source", Label: "Source", Rows: 1, Value: "kare wa gohan o tabeta"},
			{Name: "target", Label: "Target", Rows: 1, Value: "he ate rice"},
			linksField("0-0 2-2 4-1"),
			{Name: "rank", Label: "Most gaps", Value: strconv.Itoa(chiang.MaxRank), Choices: []string{"0", "1", "2", "3"}},
			{Name: "symbols", Label: "Most source symbols", Value: strconv.Itoa(chiang.MaxSymbols), Choices: []string{"2", "3", "4", "5", "6", "7"}},
			{Name: "loose", Label: "Unlinked edge words", Value: "no", Choices: allowed},
			{Name: "adjacent", Label: "Gaps side by side", Value: "no", Choices: allowed},
		},
		Variants: []Variant{{"ne … pas", Values{"source": "je ne fume pas", "target": "I don't smoke", "links": "0-0 1-1 2-2 3-1"}}},
	}
}

func treeRulesExample() Example {
	return Example{
		ID: "mbot", Title: "MBOT extraction", work: extractTreeRules,
		Lesson: "Cut out a source subtree together with the target subtrees that its words link to, and repeat. " +
			"“saw” is both “hat” and “gesehen”, which lie apart, so its MBOT rule has two output trees. " +
			"An STSG allows only one, and has to keep the verb inside a larger rule.",
		Fields: []Field{
			{Name: "source", Label: "Source tree", Rows: 4, Value: "(S (NP she)\n   (VP (V saw)\n       (NP (D the) (N dog))))"},
			{Name: "target", Label: "Target tree", Rows: 5, Value: "(S (NP sie)\n   (AUX hat)\n   (VP (NP (D den) (N Hund))\n       (V gesehen)))"},
			linksField("0-0 1-1 1-4 2-2 3-3"),
			{Name: "class", Label: "Class", Value: mbot.MBOT.String(), Choices: []string{mbot.STSG.String(), mbot.MBOT.String(), mbot.STSSG.String()}},
			{Name: "restriction", Label: "Restriction", Value: treerules.Restrictions()[0], Choices: treerules.Restrictions()},
		},
		Variants: []Variant{{"As an STSG", Values{"class": mbot.STSG.String()}}},
	}
}

// link puts two sentences on the grid, and reads their links.
func (s *Sheet) link(v Values, source, target []string) (hiero.Corpus, error) {
	if err := cmp.Or(checkLength("source", source), checkLength("target", target)); err != nil {
		return hiero.Corpus{}, err
	}
	s.Grid = &Grid{source, target}
	c := hiero.Corpus{Corpus: align.NewCorpus([]string{strings.Join(source, " ")}, []string{strings.Join(target, " ")})}
	var err error
	c.Links, err = read(Values{"links": strings.Join(strings.Fields(v["links"]), " ") + "\n"}, "links", c.ReadLinks)
	return c, err
}

func extractHiero(s *Sheet, v Values) error {
	c, err := s.link(v, strings.Fields(v["source"]), strings.Fields(v["target"]))
	if err != nil {
		return err
	}
	o := hiero.TextbookOptions{Restrictions: hiero.Chiang(), Limit: maxRules}
	o.MaxRank, _ = strconv.Atoi(v["rank"]) // both are among their choices
	o.MaxSymbols, _ = strconv.Atoi(v["symbols"])
	o.Loose, o.AdjacentGaps = v["loose"] == "yes", v["adjacent"] == "yes"
	book, err := hiero.NewTextbook(c, o, nil)
	if err != nil {
		return blame("links", err)
	}
	head := []string{"Source", "Target", "Count"}
	steps := [2]Step{
		{Title: "Phrase pairs", Head: head, Text: "Those within the limit on symbols. A phrase shares one count among the rules that are made from it."},
		{Title: "Rules with gaps", Head: head, Text: "Gaps with the same number are linked. Each rule keeps at least one linked word."},
	}
	for table := range book.Tables() {
		for i := range table.Rules {
			r := &table.Rules[i]
			cells := spell(table, r)[1:]
			for _, feature := range r.Features {
				if table.Features[feature.ID] == "Count" {
					cells = append(cells, fmt.Sprintf("%.3g", feature.Value))
				}
			}
			_, gaps := sides(table, r)
			steps[min(len(gaps), 1)].row(cells...)
		}
	}
	s.add(steps[:]...)
	s.Answer = fmt.Sprintf("%s, and %s with gaps.", count(len(steps[0].Rows), "phrase pair"), count(len(steps[1].Rows), "rule"))
	return nil
}

func (v Values) tree(field string) (*tree.Tree, error) {
	trees, err := read(v, field, tree.ReadPenn)
	switch {
	case err != nil:
		return nil, err
	case len(trees) > 1:
		return nil, &Fault{field, trees[1].Line, "a second tree starts here: is a bracket closed too early?"}
	case len(trees) == 0 || trees[0].Tree == nil || len(trees[0].Tree.Children) == 0:
		return nil, faultf(field, "write a tree in brackets, such as (S (NP she) (V sleeps))")
	}
	return trees[0].Tree, nil
}

func extractTreeRules(s *Sheet, v Values) error {
	source, err := v.tree("source")
	if err != nil {
		return err
	}
	target, err := v.tree("target")
	if err != nil {
		return err
	}
	c, err := s.link(v, source.Yield(), target.Yield())
	if err != nil {
		return err
	}
	o := treerules.Options{Restriction: treerules.Restriction(slices.Index(treerules.Restrictions(), v["restriction"]))}
	for o.Class.String() != v["class"] {
		o.Class++
	}
	pair := treerules.Pair{Source: source, Target: target, Links: c.Links[0]}
	cuts, err := treerules.Cuts(pair, o)
	if err != nil {
		return err
	}
	table, err := treerules.Extract([]treerules.Pair{pair}, o)
	if err != nil {
		return err
	}
	g := table.Grammar()
	var text strings.Builder
	if err := g.Write(&text); err != nil {
		return err
	}
	rules := Step{
		Title: "Minimal rules", Head: []string{"Rule, as the regularity check reads it"},
		Text: "A state is named for the labels that were cut out. Where it recurs in an output, it takes its trees in order.",
	}
	for line := range strings.Lines(text.String()) {
		if line = strings.TrimSpace(line); line != "" {
			rules.row(line)
		}
	}
	var links [][2]int
	for _, link := range c.Links[0] {
		links = append(links, [2]int{int(link.Source), int(link.Target)})
	}
	s.add(Step{
		Title: "The cuts", Caption: "The linked trees", DOT: drawLinked(source, target, links, cuts),
		Text: "Subtrees of one colour are cut out together. One that is in several cuts has the colour of the smallest, and a dashed border marks a cut of several subtrees.",
	}, rules)
	split := 0
	for _, rule := range g.Rules {
		if len(rule.Output) > 1 {
			split++
		}
	}
	s.Answer = fmt.Sprintf("%s, %d with several output trees: an %s.", count(len(g.Rules), "minimal rule"), split, g.Class())
	return nil
}

// drawLinked draws two trees face to face, with links between their leaves and a colour for each cut.
func drawLinked(source, target *tree.Tree, links [][2]int, cuts []treerules.Cut) string {
	side := func(root *tree.Tree, which int) (side dot.Side) {
		var phrase func(t *tree.Tree) *dot.Phrase
		phrase = func(t *tree.Tree) *dot.Phrase {
			p, start := &dot.Phrase{Label: t.Label}, len(side.Words)
			for _, child := range t.Children {
				if len(child.Children) > 0 {
					p.Children = append(p.Children, phrase(child))
				} else {
					p.Words, side.Words = append(p.Words, len(side.Words)), append(side.Words, child.Label)
				}
			}
			for i, cut := range cuts {
				spans := [...][]tree.Span{cut.Source, cut.Target}[which]
				if slices.Contains(spans, tree.Span{Start: start, End: len(side.Words), Label: t.Label}) {
					p.Link, p.Discontiguous = i+1, len(spans) > 1
				}
			}
			return p
		}
		side.Root = phrase(root)
		return side
	}
	return dot.Linked(side(source, 0), side(target, 1), links)
}
