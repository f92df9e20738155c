package workbench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/unfold"
)

func tuplesExample() Example {
	return Example{
		ID: "tuples", Title: "Tuples and lattice", work: tuples,
		Lesson: "Unfolding puts the source in the order of the target, and cuts both into the smallest tuples that the links allow. " +
			"A new sentence has no links, so rules over its tags propose orders instead, as the paths of a lattice. " +
			"The n-gram and CRF models then translate a path from left to right.",
		Fields: []Field{
			{Name: "source", Label: "Source", Rows: 1, Value: "programa ambicioso y realista"},
			{Name: "target", Label: "Target", Rows: 1, Value: "ambitious and realistic programme"},
			linksField("0-3 1-0 2-1 3-2"),
			{Name: "tags", Label: "Tags of the source", Rows: 1, Value: "NC AQ CC AQ"},
			{Name: "grammar", Label: "Reordering rules", Rows: 4, Value: "NC AQ -> 1 0\nNC AQ CC AQ -> 1 2 3 0"},
		},
	}
}

func tuples(s *Sheet, v Values) error {
	source, target := strings.Fields(v["source"]), strings.Fields(v["target"])
	c, err := s.link(v, source, target)
	if err != nil {
		return err
	}
	unfolding := unfold.Pair(len(source), len(target), c.Links[0])
	chain := Step{Title: "The unfolded pair", Head: []string{"Source", "Target"}, Text: "Each row is a tuple."}
	for _, t := range unfolding.Tuples {
		chain.row(pick(source, unfolding.Order[t.Source.Start:t.Source.End]), strings.Join(target[t.Target.Start:t.Target.End], " "))
	}
	s.add(chain)

	tags := strings.Fields(v["tags"])
	if len(tags) != len(source) {
		return faultf("tags", "the source has %s, but there is a list of %s", count(len(source), "word"), count(len(tags), "tag"))
	}
	rules, err := read(v, "grammar", func(r io.Reader) (*tuple.Rules, error) { return readReorderings(r, tags) })
	if err != nil {
		return err
	}
	var words []tuple.Word
	for _, tag := range tags {
		words = append(words, tuple.Word{Symbol: int32(slices.Index(tags, tag))})
	}
	var graph tuple.Graph
	graph.Build(rules, words)
	step, paths := latticeStep(graph.Steps, source, unfolding.Order)
	s.add(step)
	s.Answer = fmt.Sprintf("%s, and a lattice of %s.", count(len(unfolding.Tuples), "tuple"), count(paths, "path"))
	return nil
}

func pick(words []string, order []uint16) string {
	var picked []string
	for _, i := range order {
		picked = append(picked, words[i])
	}
	return strings.Join(picked, " ")
}

// readReorderings reads lines of "TAG TAG -> 1 0", the likeliest first. A tag's symbol is its first place in tags, or -1 for none.
func readReorderings(r io.Reader, tags []string) (*tuple.Rules, error) {
	var rules []unfold.Rule
	err := lines.Each(r, func(line []byte) error {
		left, right, found := strings.Cut(strings.Replace(string(line), "→", "->", 1), "->")
		rule := unfold.Rule{Chance: 1 / float64(len(rules)+2)}
		for tag := range strings.FieldsSeq(left) {
			rule.Symbols = append(rule.Symbols, int32(slices.Index(tags, tag)))
		}
		switch n := len(rule.Symbols); {
		case n == 0 && !found:
			return nil
		case !found || n < 2 || n > tuple.MaxRule:
			return fmt.Errorf("want from 2 to %d tags, an arrow and their new order, as in NC AQ -> 1 0", tuple.MaxRule)
		}
		places := strings.Fields(right)
		for _, place := range places {
			if i, err := strconv.Atoi(place); err == nil && i >= 0 && i < len(rule.Symbols) && !slices.Contains(rule.Order, i) {
				rule.Order = append(rule.Order, i)
			}
		}
		if len(places) != len(rule.Symbols) || len(rule.Order) != len(places) {
			return fmt.Errorf("the order must have each number from 0 to %d once", len(rule.Symbols)-1)
		}
		alone := unfold.Rule{Symbols: make([]int32, len(places)), Order: rule.Order, Chance: rule.Chance}
		if _, err := tuple.OpenRules(unfold.Pack(nil, []unfold.Rule{alone})); err != nil {
			return errors.New("the rule is not minimal: its first words stay among themselves, so leave them out or make two rules")
		}
		same := func(r unfold.Rule) bool {
			return slices.Equal(r.Symbols, rule.Symbols) && slices.Equal(r.Order, rule.Order)
		}
		if !slices.Contains(rule.Symbols, -1) && !slices.ContainsFunc(rules, same) {
			rules = append(rules, rule)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return tuple.OpenRules(unfold.Pack(nil, rules))
}

// latticeStep draws a lattice, marks the path that reads the wanted order, and lists and counts the paths.
func latticeStep(steps []tuple.Step, words []string, wanted []uint16) (step Step, paths float64) {
	step = Step{Title: "The lattice", Head: []string{"Path"}, Text: "No path has the order of the unfolding: the rules cannot reach it."}
	last := steps[len(steps)-1].To
	ways, arcs := map[int32]float64{0: 1}, make([]dot.Arc, len(steps))
	for i, s := range steps {
		ways[s.To] += ways[s.From]
		arcs[i] = dot.Arc{From: int(s.From), To: int(s.To), Word: words[s.Word]}
	}
	var mark func(node int32, rest []uint16) bool
	mark = func(node int32, rest []uint16) bool {
		for i, s := range steps {
			if len(rest) > 0 && s.From == node && s.Word == int32(rest[0]) && mark(s.To, rest[1:]) {
				arcs[i].Chosen = true
				return true
			}
		}
		return node == last
	}
	if mark(0, wanted) {
		step.Text = "The path that stands out has the order of the unfolding."
	}
	var list func(node int32, order []uint16)
	list = func(node int32, order []uint16) {
		if node == last {
			step.row(pick(words, order))
		}
		for _, s := range steps {
			if s.From == node && len(step.Rows) < shownBest {
				list(s.To, append(order, uint16(s.Word)))
			}
		}
	}
	list(0, nil)
	if ways[last] > shownBest {
		step.Cut = fmt.Sprintf("Only the first %d paths are listed. ", shownBest)
	}
	step.DOT = dot.Lattice(arcs)
	return step, ways[last]
}
