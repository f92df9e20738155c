package workbench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
)

func regularityExample() Example {
	around := func(rule string) string { return "start S\nS -> s(?T) => s(?T, ?T)\n" + rule + "\nT -> a => a, b" }
	return Example{
		ID: "regularity", Title: "MBOT regularity", work: regularity,
		Lesson: "An MBOT can grow two output trees in step, and no regular tree grammar can check that they match. " +
			"That would bar the product with a language model. Three properties rule it out, each weaker than the last: " +
			"this grammar grows only one of its two trees, so it still has the third.",
		Fields: []Field{
			{Name: "grammar", Label: "Rules: state -> input => outputs", Rows: 7, Value: around("T -> f(?T) => f(?T), ?T")},
			{Name: "input", Label: "A tree to apply it to, or nothing", Rows: 1, Value: "s(f(f(a)))"},
		},
		Variants: []Variant{
			{"Grow both trees", Values{"grammar": around("T -> f(?T) => f(?T), f(?T)")}},
			{"Join them in one", Values{"grammar": around("T -> f(?T) => f(?T, ?T), c")}},
		},
	}
}

func regularity(s *Sheet, v Values) error {
	g, err := read(v, "grammar", mbot.Read)
	if err != nil {
		return err
	}
	report := mbot.Regularity(g)
	s.Answer = fmt.Sprintf("This %s is not known to preserve regularity.", report.Class)
	if report.PreservesRegularity() {
		s.Answer = fmt.Sprintf("This %s preserves regularity.", report.Class)
	}
	for _, verdict := range report.Verdicts {
		s.add(verdictStep(verdict))
	}
	if strings.TrimSpace(v["input"]) == "" {
		return nil
	}
	input, err := tree.Parse(v["input"])
	if err != nil {
		return blame("input", err)
	}
	results, err := g.Apply(input, 1)
	step := Step{Title: "Applied to the tree", Text: "The grammar does not read this tree."}
	if err != nil {
		return err
	} else if len(results) > 0 {
		step.Text, step.DOT = "", dot.Pair(input, results[0].Output...)
	}
	s.add(step)
	return nil
}

func verdictStep(v mbot.Verdict) Step {
	name := v.Property.String()
	step := Step{Title: strings.ToUpper(name[:1]) + name[1:], Text: "In rules that are composed deeply enough, " + [...]string{
		"a state must occur at most once in the output.",
		"all occurrences of a state must lie in one output tree.",
		"those occurrences of a state that are not roots must lie in one output tree.",
	}[v.Property]}
	if v.Holds() {
		step.Title += fmt.Sprintf(": yes, from depth %d", v.K)
		return step
	}
	step.Title, step.Text, step.Head = step.Title+": no", step.Text+" These break that at any depth.", []string{"Use", "Rule"}
	if slices.Equal(v.Below, v.Cycle) {
		v.Below = nil
	}
	for i, culprits := range [][]mbot.Culprit{v.Above, v.Cycle, v.Below} {
		for _, c := range culprits {
			step.Rows = append(step.Rows, Row{[]string{[...]string{"first", "repeat", "then"}[i], c.Text}, c.Line})
		}
	}
	return step
}
