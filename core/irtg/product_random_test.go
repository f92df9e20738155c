package irtg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/tree"
)

// scoredWords are those of the random models, and one that they do not know.
var scoredWords = []string{"w0", "w1", "w0", "w1", "w0", "w1", "w0", "w1", "odd"}

// randomScoredGrammar has the linear interpretation "out" in the given algebra, and "in" over the
// one word x. It is recursive, and its final states also stand inside derivations.
func randomScoredGrammar(r *rand.Rand, algebra Algebra) *Grammar {
	out, in := Homomorphism{}, Homomorphism{}
	g := &Grammar{Interpretations: []Interpretation{{"out", algebra, out}, {"in", WideStrings, in}}}
	g.States, g.Final = []string{"A", "B", "C"}, []State{0, 1}[:1+r.IntN(2)]
	widths := []int{1, 1, 1}
	if algebra.ofTuples() {
		widths = []int{1, 1 + r.IntN(2), 2 + r.IntN(2)}
	} else if algebra == TagStrings || algebra == TagTrees {
		widths[2] = 2
	}
	for i := range 7 {
		rule := Rule{State: State(i % 3), Label: fmt.Sprint("r", i), Weight: 0.1 + r.Float64()/2}
		source := []*tree.Tree{tree.New("x")}
		for child := range min(i/3, 1) * (1 + r.IntN(3)) {
			rule.Children, source = append(rule.Children, r.Int32N(3)), append(source, tree.Var(child+1))
		}
		if len(source) > 2 {
			source = source[r.IntN(2):]
		}
		var below []int
		for _, child := range rule.Children {
			below = append(below, widths[child])
		}
		out[rule.Label] = randomLinearTerm(r, algebra, below, widths[rule.State])
		in[rule.Label] = tree.New(fmt.Sprint("conc", len(source)), source...)
		g.Rules = append(g.Rules, rule)
		if r.IntN(5) == 0 && widths[1] == 1 && rule.State < 2 {
			rule.State = 1 - rule.State // a label that two rules share
			g.Rules = append(g.Rules, rule)
		}
	}
	return g
}

func randomLinearTerm(r *rand.Rand, algebra Algebra, below []int, width int) *tree.Tree {
	word := func() *tree.Tree {
		if empty := map[Algebra]string{WideStrings: "conc0", TagStrings: "*E*"}[algebra]; empty != "" && r.IntN(3) == 0 {
			return tree.New(empty)
		}
		return tree.New(scoredWords[r.IntN(len(scoredWords))])
	}
	var parts, pairs []*tree.Tree
	for child, components := range below {
		switch {
		case algebra.ofTuples():
			for i := range components {
				parts = append(parts, tree.New(fmt.Sprint("proj_", i+1), tree.Var(child+1)))
			}
		case components == 2:
			pairs = append(pairs, tree.Var(child+1))
		default:
			parts = append(parts, tree.Var(child+1))
		}
	}
	for extra := r.IntN(3); extra > 0 || len(parts) < width; extra-- {
		parts = append(parts, word())
	}
	r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	join := map[Algebra]string{Strings: "*", StringTuples: "*", WideStrings: "conc2", TagStrings: "*CONC11*", TreesWithArities: "f_2"}[algebra]
	if join == "" {
		join = "f"
	}
	for len(parts) > width {
		at := r.IntN(len(parts) - 1)
		parts = slices.Replace(parts, at, at+2, tree.New(join, parts[at], parts[at+1]))
	}
	if algebra == TagStrings || algebra == TagTrees {
		return adjoinAll(algebra, parts, pairs)
	}
	for _, part := range parts[1:] {
		parts[0] = tree.New("**", parts[0], part)
	}
	return parts[0]
}

// adjoinAll puts a gap between two parts, and wraps each of the pairs around the result.
func adjoinAll(algebra Algebra, parts, pairs []*tree.Tree) *tree.Tree {
	term, wrap, before, after, gap := parts[0], fmt.Sprint("*WRAP2", len(parts), "*"), "*CONC12*", "*CONC21*", "*EE*"
	if algebra == TagTrees {
		wrap, before, after, gap = "@", "f", "f", "*"
	}
	if len(parts) == 2 {
		term = tree.New(before, term, tree.New(after, tree.New(gap), parts[1]))
	}
	for _, around := range pairs {
		term = tree.New(wrap, around, term)
	}
	return term
}

// A definedModel is a model beside its definition.
type definedModel struct {
	NGrams
	weigh func(words []string) float64
}

func randomTable(t *testing.T, r *rand.Rand) definedModel {
	n, weights := 1+r.IntN(4), map[string]float64{}
	var text strings.Builder
	for bits := range 1 << n {
		var words []string
		for i := range n {
			words = append(words, scoredWords[bits>>i&1])
		}
		if gram := strings.Join(words, " "); bits == 0 || r.IntN(5) > 0 {
			weights[gram] = 0.1 + r.Float64()/2
			fmt.Fprintf(&text, "%s\t%v\n", gram, weights[gram])
		}
	}
	table, err := ReadNGrams(strings.NewReader(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	return definedModel{table, func(words []string) float64 {
		weight := 1.0
		for end := n; end <= len(words); end++ {
			weight *= weights[strings.Join(words[end-n:end], " ")]
		}
		return weight
	}}
}

func randomBackOff(t *testing.T, r *rand.Rand) definedModel {
	table := toy.NGrams(r, 2, 1+r.IntN(4))
	model, err := NewBackOffModel(table)
	if err != nil {
		t.Fatal(err)
	}
	return definedModel{model, func(words []string) float64 {
		ids := []int32{ngram.Begin}
		for _, word := range words {
			ids = append(ids, int32(max(0, slices.Index(table.Words, word))))
		}
		return math.Pow(10, toy.Score(table, append(ids, ngram.End)))
	}}
}

// of weighs the value of a derivation in "out".
func (m definedModel) of(t *testing.T, g *Grammar, derivation *tree.Tree) float64 {
	value, err := g.Interpretations[0].Evaluate(derivation)
	if err != nil {
		t.Fatal(err)
	}
	weight := 1.0
	for _, words := range value.Strings {
		weight *= m.weigh(words)
	}
	for _, component := range value.Trees {
		weight *= m.weigh(component.Yield())
	}
	return weight
}

type weighedTree struct {
	tree   *tree.Tree
	weight float64
}

// smallDerivations lists those of up to so many nodes, once for each way to derive them.
func smallDerivations(g *Grammar, nodes int) (all []weighedTree) {
	bySize := make([][][]weighedTree, nodes+1)
	for size := 1; size <= nodes; size++ {
		bySize[size] = make([][]weighedTree, len(g.States))
		for _, rule := range g.Rules {
			var extend func(children []*tree.Tree, left int, weight float64)
			extend = func(children []*tree.Tree, left int, weight float64) {
				if len(children) == len(rule.Children) {
					if left == 0 {
						bySize[size][rule.State] = append(bySize[size][rule.State], weighedTree{tree.New(rule.Label, slices.Clone(children)...), weight})
					}
					return
				}
				for taken := 1; taken <= left; taken++ {
					for _, child := range bySize[taken][rule.Children[len(children)]] {
						extend(append(children, child.tree), left-taken, weight*child.weight)
					}
				}
			}
			extend(nil, size-1, rule.Weight)
		}
		for _, state := range g.Final {
			all = append(all, bySize[size][state]...)
		}
	}
	return all
}
