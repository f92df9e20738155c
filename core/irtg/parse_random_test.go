package irtg

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

// termMaker draws terms that copy, delete and reorder their children freely.
type termMaker struct {
	*rand.Rand
	algebra Algebra
	widths  []int
}

func (m termMaker) term(width, depth int) *tree.Tree {
	if child := m.IntN(len(m.widths) + 1); child < len(m.widths) && (depth <= 0 || m.IntN(3) == 0) {
		switch {
		case m.widths[child] == width:
			return tree.Var(child + 1)
		case width == 1 && m.algebra.ofTuples():
			return tree.New("proj_"+strconv.Itoa(1+m.IntN(2)), tree.Var(child+1))
		}
	}
	type shape struct {
		symbol string
		widths []int
	}
	shapes := map[Algebra][2][]shape{
		Strings:          {{{"", nil}, {"*", []int{1, 1}}, {"*", []int{1, 1}}}},
		WideStrings:      {{{"conc0", nil}, {"conc2", []int{1, 1}}, {"conc3", []int{1, 1, 1}}}},
		Trees:            {{{"g", []int{1}}, {"f", []int{1, 1}}}},
		TreesWithArities: {{{"f_1", []int{1}}, {"f_2", []int{1, 1}}}},
		StringTuples:     {{{"", nil}, {"*", []int{1, 1}}, {"*", []int{2, 1}}}, {{"**", []int{1, 1}}}},
		TreeTuples:       {{{"g", []int{2}}, {"f", []int{1, 1}}}, {{"**", []int{1, 1}}}},
		TagStrings: {
			{{"*E*", nil}, {"*CONC11*", []int{1, 1}}, {"*WRAP21*", []int{2, 1}}},
			{{"*EE*", nil}, {"*CONC12*", []int{1, 2}}, {"*CONC21*", []int{2, 1}}, {"*WRAP22*", []int{2, 2}}},
		},
		TagTrees: {{{"f", []int{1, 1}}, {"@", []int{2, 1}}}, {{"*", nil}, {"f", []int{1, 2}}, {"f", []int{2, 1}}, {"@", []int{2, 2}}}},
	}[m.algebra][width-1]
	s := shapes[m.IntN(len(shapes))]
	if depth <= 0 && width == 1 {
		return tree.New([]string{"a", "b"}[m.IntN(2)])
	} else if depth <= 0 {
		s = shapes[0]
	}
	term := tree.New(s.symbol)
	for _, w := range s.widths {
		term.Children = append(term.Children, m.term(w, depth-1))
	}
	return term
}

// drawGrammar has interpretations x and y. Unless it is recursive, children are later states.
func drawGrammar(r *rand.Rand, recursive bool, algebras ...Algebra) *Grammar {
	g := &Grammar{RTG: RTG{States: []string{"A", "B", "C"}, Final: []State{0, State(r.IntN(3))}}}
	for i := range 7 {
		rule := Rule{State: State(i % 3), Label: "r" + strconv.Itoa(i), Weight: float64(r.IntN(10)) / 16}
		for range r.IntN(4) {
			if recursive && i > 2 {
				rule.Children = append(rule.Children, r.Int32N(3))
			} else if rule.State < 2 {
				rule.Children = append(rule.Children, rule.State+1+r.Int32N(2-rule.State))
			}
		}
		g.Rules = append(g.Rules, rule)
	}
	for i, a := range algebras {
		widths := []int{1, 1, 1}
		if a.ofTuples() || a == TagStrings || a == TagTrees {
			widths = []int{1 + r.IntN(2), 1 + r.IntN(2), 1 + r.IntN(2)}
		}
		in := Interpretation{"xy"[i : i+1], a, Homomorphism{}}
		for _, rule := range g.Rules {
			m := termMaker{r, a, nil}
			for _, child := range rule.Children {
				m.widths = append(m.widths, widths[child])
			}
			in.Homomorphism[rule.Label] = m.term(widths[rule.State], 1+r.IntN(2))
		}
		g.Interpretations = append(g.Interpretations, in)
	}
	return g
}

// derivationsUpTo enumerates those of at most so many levels, unless they are too many.
func derivationsUpTo(g *Grammar, levels int) (all []Derivation, ok bool) {
	byState := make([][]Derivation, len(g.States))
	for range levels {
		next := make([][]Derivation, len(g.States))
		for _, rule := range g.Rules {
			partial := []Derivation{{tree.New(rule.Label), math.Log(rule.Weight)}}
			for _, child := range rule.Children {
				if len(partial)*len(byState[child]) > 3000 {
					return nil, false
				}
				var longer []Derivation
				for _, p := range partial {
					for _, c := range byState[child] {
						longer = append(longer, Derivation{tree.New(rule.Label, append(slices.Clone(p.Tree.Children), c.Tree)...), p.LogWeight + c.LogWeight})
					}
				}
				partial = longer
			}
			next[rule.State] = append(next[rule.State], partial...)
		}
		byState = next
	}
	for _, final := range slices.Compact(slices.Sorted(slices.Values(g.Final))) {
		all = append(all, byState[final]...)
	}
	return all, true
}

// denote evaluates a term by the algebras' definitions, with every value as a list of texts.
func denote(a Algebra, term *tree.Tree, variables [][]string) []string {
	if term.Variable > 0 {
		return variables[term.Variable-1]
	}
	var arguments [][]string
	var firsts []string
	for _, child := range term.Children {
		arguments = append(arguments, denote(a, child, variables))
		firsts = append(firsts, arguments[len(arguments)-1][0])
	}
	switch symbol := term.Label; {
	case symbol == "**":
		return slices.Concat(arguments...)
	case strings.HasPrefix(symbol, "proj_"):
		return arguments[0][symbol[5]-'1':][:1]
	case symbol == "@" || strings.HasPrefix(symbol, "*WRAP"):
		return []string{strings.ReplaceAll(firsts[0], "*", firsts[1])}
	case symbol == "*EE*":
		return []string{" * "}
	case a.OfTrees() && len(firsts) > 0:
		return []string{symbol[:1] + "(" + strings.Join(firsts, ",") + ")"}
	case a.OfTrees() || symbol == "a" || symbol == "b":
		return []string{symbol}
	}
	return []string{strings.Join(firsts, " ")}
}

func denotation(in *Interpretation, d *tree.Tree) []string {
	var children [][]string
	for _, child := range d.Children {
		children = append(children, denotation(in, child))
	}
	return denote(in.Algebra, in.Homomorphism[d.Label], children)
}

func valueText(in *Interpretation, d *tree.Tree) string {
	parts := denotation(in, d)
	separator := ", "
	if in.Algebra == TagStrings {
		parts, separator = strings.Split(parts[0], "*"), " / "
	}
	for i := range parts {
		parts[i] = strings.Join(strings.Fields(parts[i]), " ")
	}
	if len(parts) == 1 && !in.Algebra.ofTuples() {
		return parts[0]
	}
	return "[" + strings.Join(parts, separator) + "]"
}

func sortedTrees(ds []Derivation) (texts []string) {
	for _, d := range ds {
		texts = append(texts, d.Tree.String())
	}
	slices.Sort(texts)
	return texts
}

func almost(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-9 }

func TestParsingAgainstEnumeration(t *testing.T) {
	const levels = 3
	ambiguous, cyclic := 0, 0
	for seed := range 1600 {
		r, recursive := rand.New(rand.NewPCG(uint64(seed), 1)), seed/8%2 == 1
		algebras := []Algebra{algebras()[seed%8], algebras()[r.IntN(8)]}[:1+seed/16%2]
		g := drawGrammar(r, recursive, algebras...)
		all, ok := derivationsUpTo(g, levels)
		if !ok || len(all) == 0 {
			continue
		}
		want, inputs, size := slices.Clone(all), map[string]Value{}, 0
		chosen := all[r.IntN(len(all))].Tree
		for i := range g.Interpretations {
			in := &g.Interpretations[i]
			if r.IntN(8) == 0 { // so that some inputs have no derivation in common
				chosen = all[r.IntN(len(all))].Tree
			}
			text := valueText(in, chosen)
			if v, err := in.Evaluate(chosen); err != nil || v.String() != text {
				t.Fatalf("seed %d: %v evaluates to %v (%v), want %s", seed, chosen, v, err, text)
			}
			v, err := in.Algebra.ParseValue(text)
			if err != nil || v.String() != text {
				t.Fatalf("seed %d: %s is read as %v (%v)", seed, text, v, err)
			}
			inputs[in.Name], size = v, max(size, len(text))
			want = slices.DeleteFunc(want, func(d Derivation) bool { return valueText(in, d.Tree) != text })
		}
		if size > 50 {
			continue
		}
		f, err := g.ParseForest(inputs)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		chart, err := f.Grammar()
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, ok := derivationsUpTo(chart, levels); ok && !slices.Equal(sortedTrees(got), sortedTrees(want)) {
			t.Fatalf("seed %d: %v has %v, want %v", seed, inputs, sortedTrees(got), sortedTrees(want))
		}
		if i := slices.IndexFunc(chart.Rules, func(rule Rule) bool { return g.Rules[rule.Origin].Label != rule.Label }); i >= 0 {
			t.Fatalf("seed %d: %v has the wrong origin", seed, chart.Rules[i])
		}
		if len(want) > 1 {
			ambiguous++
		}
		if recursive {
			cyclic += min(1, len(f.cycles))
			checkRanking(t, seed, f, want)
		} else {
			checkFinite(t, seed, g, f, want)
			checkFinite(t, seed, g, g.Forest(), all)
		}
	}
	if ambiguous < 300 || cyclic < 50 {
		t.Errorf("only %d ambiguous and %d cyclic charts were tried", ambiguous, cyclic)
	}
}

// checkRanking wants a list in order and without repeats, which skips no known derivation.
func checkRanking(t *testing.T, seed int, f *Forest, known []Derivation) {
	t.Helper()
	const k = 30
	best, err := f.Best(k)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	listed, floor := map[string]float64{}, logZero
	for i, d := range best {
		if listed[d.Tree.String()] = d.LogWeight; len(listed) != i+1 || i > 0 && d.LogWeight > best[i-1].LogWeight+1e-9 {
			t.Fatalf("seed %d: %v is repeated or out of order", seed, d)
		}
	}
	if len(best) == k {
		floor = best[k-1].LogWeight + 1e-9
	}
	for _, d := range known {
		if weight, ok := listed[d.Tree.String()]; d.LogWeight > floor && !ok || ok && !almost(weight, d.LogWeight) {
			t.Fatalf("seed %d: %v is missing from %v", seed, d, slices.Collect(maps.Keys(listed)))
		}
	}
}

func checkFinite(t *testing.T, seed int, g *Grammar, f *Forest, all []Derivation) {
	t.Helper()
	checkRanking(t, seed, f, all)
	total, want := 0.0, make([]float64, len(g.Rules))
	for _, d := range all {
		total += d.Weight()
		for i, rule := range g.Rules {
			want[i] += d.Weight() * float64(strings.Count(d.Tree.String(), rule.Label))
		}
	}
	if got, err := f.Total(forest.Log); err != nil || !almost(got, math.Log(total)) || f.Count() != float64(len(all)) {
		t.Fatalf("seed %d: %v derivations weigh %v (%v), want %d and %v", seed, f.Count(), got, err, len(all), math.Log(total))
	}
	counts := make([]float64, len(g.Rules))
	if _, err := f.addCounts(counts); err != nil || !slices.EqualFunc(counts, want, func(c, w float64) bool { return almost(c*total, w) }) {
		t.Fatalf("seed %d: counts %v (%v), want %v over %v", seed, counts, err, want, total)
	}
}
