package workbench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

func productExample() Example {
	const spanish = "interpretation es: de.up.ling.irtg.algebra.StringAlgebra\n"
	return Example{
		ID: "product", Title: "IRTG × n-grams", work: product,
		Lesson: "An IRTG derives one tree, and reads it once for each language. Multiply one reading by an n-gram model, and the result is " +
			"again an IRTG: each state only has to remember its margins, the first and last n − 1 words below it. " +
			"Here the trigrams choose among three words for “associates”, and the best sentence weighs 2/5 · 1/3 · 1/4.",
		Fields: []Field{
			{Name: "grammar", Label: "Grammar, in Alto’s format", Rows: 17, Value: "interpretation en: de.up.ling.irtg.algebra.StringAlgebra\n" + spanish + `
S! -> stop(NP)
  [en] *(?1, '.')
  [es] *(?1, '.')
NP -> and(Name, Group)
  [en] *(?1, *(and, ?2))
  [es] *(?1, *(y, ?2))
Group -> three(N)
  [en] *(three, ?1)
  [es] *(tres, ?1)
Name -> garcia  [en] Garcia  [es] Garcia
N -> n1  [en] associates  [es] asociados
N -> n2  [en] associates  [es] socios
N -> n3  [en] associates  [es] colegas`},
			{Name: "ngrams", Label: "N-grams of the last interpretation, with weights", Rows: 6, Value: `Garcia y tres     2/5
y tres asociados  1/3
tres asociados .  1/4
y tres socios     1/6
tres socios .     1/5`},
			{Name: "input", Label: "Input to the first interpretation, or nothing for the whole grammar", Rows: 1},
		},
		Variants: []Variant{{"Parse an input first", Values{"input": "Garcia and three associates ."}}, {"Every bracketing weighs the same", Values{"input": "Garcia y tres asociados .", "grammar": spanish + `
S! -> join(S, S)  [es] *(?1, ?2)
S -> g  [es] Garcia
S -> y  [es] y
S -> t  [es] tres
S -> a  [es] asociados
S -> p  [es] '.'`}}},
	}
}

func product(s *Sheet, v Values) error {
	g, err := read(v, "grammar", irtg.ReadAlto)
	if err != nil {
		return err
	} else if len(g.Interpretations) == 0 {
		return errors.New("the grammar needs an interpretation for the n-grams to weigh")
	}
	model, err := read(v, "ngrams", irtg.ReadNGrams)
	if err != nil {
		return err
	}
	if strings.TrimSpace(v["input"]) != "" {
		if g, _, err = parse(g, v); err != nil {
			return err
		}
	}
	scored := &g.Interpretations[len(g.Interpretations)-1]
	terms := irtg.NGramRTG(model)
	labels := &witness{Automaton: irtg.InverseHomomorphism(scored, terms), seen: map[string]bool{}}
	rtg, err := irtg.Hadamard(&g.RTG, labels, maxRules)
	if err != nil {
		return err
	}
	result := &irtg.Grammar{RTG: *rtg, Interpretations: g.Interpretations}
	s.add(termsStep(scored, terms, labels.uses), inverseStep(terms, labels.uses))
	best, err := result.Best(shownBest)
	if err != nil {
		return err
	} else if len(best) == 0 {
		s.Answer = "Every derivation weighs 0: the grammar has none whose n-grams are all listed."
		return nil
	}
	ranking := Step{
		Title: "The best derivations", Caption: "The best derivation and its readings", Head: []string{"Weight", scored.Name, "Derivation"},
		Text: "The product has " + count(result.Forest().Count(), "derivation") + ". Decoding is now a plain search in one grammar.",
	}
	for _, d := range best {
		value, err := scored.Evaluate(d.Tree)
		if err != nil {
			return err
		}
		ranking.row(fraction(d.Weight()), value.String(), d.Tree.String())
	}
	if ranking.DOT, err = dot.Derivation(result, best[0].Tree); err != nil {
		return err
	}
	s.add(hadamardStep(rtg), ranking)
	s.Answer = fmt.Sprintf("“%s” weighs %s.", ranking.Rows[0].Cells[1], ranking.Rows[0].Cells[0])
	return nil
}

// parse restricts a grammar to the field "input", in its first interpretation, and counts the derivations.
func parse(g *irtg.Grammar, v Values) (chart *irtg.Grammar, derivations float64, err error) {
	in := &g.Interpretations[0]
	if _, err := v.words("input"); err != nil {
		return nil, 0, err
	}
	value, err := in.Algebra.ReadValue(v["input"])
	if err != nil {
		return nil, 0, blame("input", err)
	}
	forest, err := g.ParseForest(map[string]irtg.Value{in.Name: value})
	switch word, unknown := in.UnknownWord(value); {
	case err != nil:
		return nil, 0, err
	case forest.Empty() && unknown:
		return nil, 0, faultf("input", "no rule reads the word %.40q", word)
	case forest.Empty():
		return nil, 0, faultf("input", "the grammar has no derivation of this")
	case forest.Size() > maxRules:
		return nil, 0, faultf("input", "the forest is too large: the workbench builds at most %d rules", maxRules)
	}
	chart, err = forest.Grammar()
	return chart, forest.Count(), err
}

// A witness notes which rules an automaton is asked for, since it is only built that far.
type witness struct {
	irtg.Automaton[string]
	uses []use
	seen map[string]bool
}

type use struct {
	label    string
	children []irtg.State
	state    irtg.State
	weight   float64
}

func (w *witness) Step(label string, children []irtg.State) (irtg.State, float64, error) {
	state, weight, err := w.Automaton.Step(label, children)
	if len(w.uses) < maxRules && !slices.Contains(children, irtg.Undecided) {
		if key := fmt.Sprint(children, label); !w.seen[key] {
			w.seen[key], w.uses = true, append(w.uses, use{label, slices.Clone(children), state, weight})
		}
	}
	return state, weight, err
}

func (u use) cells(terms irtg.Automaton[irtg.Operation]) []string {
	margins := func(state irtg.State) string { return "[" + terms.Name(state) + "]" }
	head := "none"
	if u.weight != 0 {
		head = margins(u.state)
	}
	return []string{head, application(u.label, u.children, margins), fraction(u.weight)}
}

func application(label string, children []irtg.State, name func(irtg.State) string) string {
	if len(children) == 0 {
		return label
	}
	var names []string
	for _, child := range children {
		names = append(names, name(child))
	}
	return label + "(" + strings.Join(names, ", ") + ")"
}

// termsStep runs the terms of the labels through the n-gram grammar, a symbol at a time.
func termsStep(in *irtg.Interpretation, terms irtg.Automaton[irtg.Operation], uses []use) Step {
	step := Step{
		Title: "1. The n-gram model as a tree grammar", Head: []string{"State", "Rewrites to", "Weight"}, Margins: true,
		Text: "A state is a short string, or the two margins of a long one. Joining two strings weighs the n-grams that the seam completes, " +
			"and one that is not listed weighs 0. Only the rules that are needed are built.",
	}
	if !slices.Contains([]irtg.Algebra{irtg.Strings, irtg.WideStrings, irtg.Trees, irtg.TreesWithArities}, in.Algebra) {
		step.Head, step.Text = nil, "In this algebra a whole term is one operation on tuples of margins, so the rules are those of step 2."
		return step
	}
	seen := map[string]bool{}
	var run func(term *tree.Tree, arguments []irtg.State) irtg.State
	run = func(term *tree.Tree, arguments []irtg.State) irtg.State {
		if term.Variable > 0 {
			return arguments[term.Variable-1]
		}
		symbol, u := tree.New(term.Label), use{label: term.Label}
		for i, child := range term.Children {
			symbol.Children, u.children = append(symbol.Children, tree.Var(i+1)), append(u.children, run(child, arguments))
		}
		operation, err := in.Algebra.Operation(symbol, slices.Repeat([]int{1}, len(u.children)))
		if err != nil || slices.Contains(u.children, irtg.Undecided) {
			return irtg.Undecided
		}
		if u.state, u.weight, err = terms.Step(operation, u.children); err != nil {
			return irtg.Undecided
		}
		if key := fmt.Sprint(u.children, u.label); !seen[key] && len(step.Rows) < maxRules {
			seen[key] = true
			step.row(u.cells(terms)...)
		}
		return u.state
	}
	for _, u := range uses {
		run(in.Homomorphism[u.label], u.children)
	}
	return step
}

func inverseStep(terms irtg.Automaton[irtg.Operation], uses []use) Step {
	step := Step{
		Title: "2. The inverse homomorphism", Head: []string{"State", "Rewrites to", "Weight"}, Margins: true,
		Text: "Each label takes in one step what its whole term took in step 1. The states are the same, but the trees are now derivations.",
	}
	for _, u := range uses {
		step.row(u.cells(terms)...)
	}
	return step
}

func hadamardStep(product *irtg.RTG) Step {
	step := Step{
		Title: "3. The Hadamard product", Caption: "The product", Head: []string{"State", "Rewrites to", "Weight"}, Margins: true,
		Text: "The grammar and step 2 run side by side: states pair up, and weights multiply. What weighs 0 is gone.",
		DOT:  dot.Grammar(&irtg.Grammar{RTG: *product}),
	}
	name := func(state irtg.State) string { return product.States[state] }
	for _, rule := range product.Rules {
		step.row(name(rule.State), application(rule.Label, rule.Children, name), fraction(rule.Weight))
	}
	return step
}
