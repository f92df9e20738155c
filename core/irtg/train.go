package irtg

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tree"
)

// A Trainer fits a grammar's weights to instances by expectation maximisation. Where each
// instance has one derivation, the first step gives the relative frequencies, which are the maximum.
type Trainer struct {
	Grammar *Grammar // a copy, in which the weights of each state's rules add up to 1

	parsed  *Grammar           // Grammar, with derivations as a further interpretation
	parsers map[string]*parser // by the interpretations that they parse
	charts  []*Forest
}

// derivations names the interpretation in which a derivation is its own value. No file can declare it.
const derivations = "\n"

// NewTrainer starts from g's weights, or from equal ones if uniform is set.
func NewTrainer(g *Grammar, uniform bool) *Trainer {
	trained := *g
	trained.Rules = slices.Clone(g.Rules)
	weights := make([]float64, len(g.Rules))
	for i, rule := range g.Rules {
		if weights[i] = rule.Weight; uniform {
			weights[i] = 1
		}
	}
	trained.normalize(weights)
	return &Trainer{Grammar: &trained, parsed: trained.withDerivations(), parsers: map[string]*parser{}}
}

// withDerivations returns a grammar that shares g's rules, and can parse a derivation.
func (g *Grammar) withDerivations() *Grammar {
	identity := Homomorphism{}
	for _, rule := range g.Rules {
		term := tree.New(rule.Label)
		for child := range rule.Children {
			term.Children = append(term.Children, tree.Var(child+1))
		}
		identity[rule.Label] = term
	}
	wider := *g
	wider.Interpretations = append(slices.Clip(g.Interpretations), Interpretation{Name: derivations, Algebra: Trees, Homomorphism: identity})
	return &wider
}

func derivationInput(derivation *tree.Tree) map[string]Value {
	return map[string]Value{derivations: {Algebra: Trees, Trees: []*tree.Tree{derivation}}}
}

// Derives reports whether a tree of labels is a derivation from a final state.
func (g *Grammar) Derives(derivation *tree.Tree) (bool, error) {
	chart, err := g.withDerivations().ParseForest(derivationInput(derivation))
	return err == nil && !chart.Empty(), err
}

// normalize sets each weight to the rule's share of its state's counts. A state without counts keeps its weights.
func (g *Grammar) normalize(counts []float64) {
	g.poolTies(counts)
	totals := make([]float64, len(g.States))
	for i, rule := range g.Rules {
		totals[rule.State] += counts[i]
	}
	for i, rule := range g.Rules {
		if totals[rule.State] > 0 {
			g.Rules[i].Weight = counts[i] / totals[rule.State]
		}
	}
}

// Add parses instances, and returns those that it leaves out for having no derivation that weighs more than 0.
func (t *Trainer) Add(corpus []Instance) (skipped []Instance, err error) {
	for _, instance := range corpus {
		if kept, err := t.add(instance); err != nil {
			return nil, err
		} else if !kept {
			skipped = append(skipped, instance)
		}
	}
	return skipped, nil
}

func (t *Trainer) add(instance Instance) (kept bool, err error) {
	inputs := instance.Values
	if instance.Derivation != nil {
		inputs = derivationInput(instance.Derivation)
	}
	chart, err := t.parse(inputs)
	logWeight := math.Inf(-1)
	if err == nil && !chart.Empty() {
		logWeight, err = chart.Total(forest.Log)
	}
	if err != nil {
		return false, &lines.Error{Line: instance.Line, Err: err}
	}
	if kept = !math.IsInf(logWeight, -1); kept {
		t.charts = append(t.charts, chart)
	}
	return kept, nil
}

func (t *Trainer) parse(inputs map[string]Value) (chart *Forest, err error) {
	names := slices.Sorted(maps.Keys(inputs))
	key := strings.Join(names, " ")
	if t.parsers[key] == nil {
		if t.parsers[key], err = t.parsed.newParser(names...); err != nil {
			return nil, err
		}
	}
	values := make([]Value, len(names))
	for i, name := range names {
		values[i] = inputs[name]
	}
	return t.parsers[key].Parse(values...)
}

// Train takes at most so many steps, and stops when one raises the log-likelihood by no more than threshold.
// It reports the natural logarithm of the likelihood at the start, as step 0, and after each step.
func (t *Trainer) Train(steps int, threshold float64, report func(step int, logLikelihood float64)) error {
	if len(t.charts) == 0 {
		return errors.New("no instance has a derivation")
	}
	rules := t.Grammar.Rules
	var before []Rule
	previous := math.Inf(-1)
	for step := 0; ; step++ {
		counts, logLikelihood := make([]float64, len(rules)), 0.0
		for _, chart := range t.charts {
			chart.reweigh(rules)
			logWeight, err := chart.addCounts(counts)
			if err != nil {
				return err
			}
			logLikelihood += logWeight
		}
		if logLikelihood < previous { // which only ties and rounding can cause
			copy(rules, before)
			return nil
		}
		report(step, logLikelihood)
		if step >= steps || logLikelihood-previous <= threshold {
			return nil
		}
		before, previous = append(before[:0], rules...), logLikelihood
		t.Grammar.normalize(counts)
	}
}

// poolTies gives each tied rule the mean count of its class.
func (g *Grammar) poolTies(counts []float64) {
	classes := map[int][]int{}
	for i, rule := range g.Rules {
		if tie, tied := g.Ties[rule.Label]; tied {
			classes[tie] = append(classes[tie], i)
		}
	}
	for _, class := range classes {
		sum := 0.0
		for _, i := range class {
			sum += counts[i]
		}
		for _, i := range class {
			counts[i] = sum / float64(len(class))
		}
	}
}
