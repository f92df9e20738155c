package mbot

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/irtg"
)

// overChain is a grammar whose state T reads f(…f(a)) by the given rules and writes two fragments.
func overChain(rules string) string {
	return "start S\nS -> s(?T) => s(?T.1, ?T.2)\nT -> a => a, b [0.5]\n" + rules
}

var (
	collapsingText   = overChain("T -> f(?U) => f(?U.1), g(?U.2)\nU -> g(?V) => ?V, c\nV -> g(?V) => g(?V) [0.25]\nV -> a => a\n")
	synchronizedText = overChain("T -> f(?T) => f(?T.1, ?T.2), c [0.25]\n")
	copyFreeText     = overChain("T -> f(?T) => f(?T.1), ?T.2 [0.25]\n")
	copyingText      = overChain("T -> f(?T) => f(?T.1), f(?T.2) [0.25]\n")
	// Each rule is copy-free, but they copy in turns.
	takingTurnsText = overChain("T -> f(?U) => f(?U.1), ?U.2\nU -> f(?T) => ?T.1, f(?T.2) [0.25]\n")
)

func TestEachClassIsSeparatedFromTheNext(t *testing.T) {
	for text, want := range map[string][3]int{
		collapsingText:   {3, 2, 2},
		synchronizedText: {0, 1, 1},
		copyFreeText:     {0, 0, 1},
		copyingText:      {0, 0, 0},
		takingTurnsText:  {0, 0, 0},
		overChain("U -> f(?U) => f(?U.1), f(?U.2)\nU -> a => a, a\n"): {2, 1, 1},
	} {
		report := Regularity(mustRead(t, text))
		for p, verdict := range report.Verdicts {
			if verdict.K != want[p] || verdict.Holds() == (len(verdict.Cycle) > 0) {
				t.Errorf("%s\n%swant k = %v", text, report, want)
			}
		}
	}
}

func TestReportNamesTheLinesThatCopy(t *testing.T) {
	verdict := Regularity(mustRead(t, takingTurnsText)).Verdicts[CopyFree]
	if text := verdict.String(); !strings.Contains(text, "repeat  line 4: T ->") || !strings.Contains(text, "repeat  line 5: U ->") {
		t.Error(text)
	}
}

// meetsDefinition looks at each child of each rule.
func meetsDefinition(g *Grammar, property Property) bool {
	for _, rule := range g.Rules {
		trees := make([][]int, len(rule.Children))
		for at, output := range rule.Output {
			for _, variable := range variablesOf(output) {
				if child, _ := Ref(variable); property != CopyFree || variable != output {
					trees[child] = append(trees[child], at)
				}
			}
		}
		for _, at := range trees {
			if len(at) > 1 && (property == FinitelyCollapsing || slices.Min(at) != slices.Max(at)) {
				return false
			}
		}
	}
	return true
}

func TestRegularityAgreesWithExplicitPowers(t *testing.T) {
	outcomes := map[[2]int]int{}
	for seed := range uint64(400) {
		g := randomGrammar(rand.New(rand.NewPCG(seed, 1)), shape{class: MBOT, deletes: seed%2 == 0, cyclic: seed%4 > 0})
		var powers []*Grammar
		for k := 1; k <= 6; k++ {
			if power, err := Power(g, k, 10_000); err == nil {
				powers = append(powers, power)
			}
		}
		for _, verdict := range Regularity(g).Verdicts {
			outcomes[[2]int{int(verdict.Property), min(verdict.K, 2)}]++
			for i, power := range powers {
				// Below k, or without one, only the power just before k and that of the refutation must fail.
				k, meets := i+1, meetsDefinition(power, verdict.Property)
				refuted := !verdict.Holds() && k >= len(verdict.Above)+len(verdict.Cycle)+len(verdict.Below) &&
					(k-len(verdict.Above)-len(verdict.Below))%len(verdict.Cycle) == 0
				if verdict.Holds() && k >= verdict.K && !meets || (k == verdict.K-1 || refuted) && meets {
					t.Fatalf("seed %d: %s, but the definition gives %v for k = %d", seed, verdict, meets, k)
				}
			}
		}
	}
	if len(outcomes) != 9 {
		t.Errorf("some property never failed, held at once or held later: %v", outcomes)
	}
}

func TestPowerKeepsWeights(t *testing.T) {
	for seed := range uint64(60) {
		s := shape{class: Class(seed % 3), deletes: seed%2 == 0, cyclic: seed%4 < 2}
		g, k := randomGrammar(rand.New(rand.NewPCG(seed, 2)), s), 2+int(seed%5%2)
		power, err := Power(g, k, 0)
		if err != nil || power.Check() != nil {
			t.Fatal(seed, err)
		}
		if s.cyclic {
			sameWeights(t, pairWeights(enumerate(power, 1)), pairWeights(enumerate(g, k)))
		} else {
			sameWeights(t, pairWeights(enumerate(power, 2)), pairWeights(enumerate(g, 3)))
		}
	}
}

func TestPowerKeepsToItsLimit(t *testing.T) {
	g := mustRead(t, "start S\nS -> f(?S, ?S:2) => f(?S:2, ?S)\nS -> a => a\n")
	if _, err := Power(g, 9, 1000); !errors.Is(err, irtg.ErrTooLarge) {
		t.Error(err)
	}
	for rule, want := range map[string]string{"f(?S) [1e-90]": "power 4 has a weight", "f(f(f(f(f(f(f(f(f(f(?S))))))))))": "power 100 has a tree"} {
		if _, err := Power(mustRead(t, "start S\nS -> a => a\nS -> f(?S) => "+rule), 200, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Power(g, 0, 0); err == nil {
		t.Error("the power 0 was built")
	}
}

func BenchmarkRegularity(b *testing.B) {
	const states = 5000
	r, g := rand.New(rand.NewPCG(1, 3)), &Grammar{States: make([]string, states), Final: []State{0}}
	widths, single := make([]int, states), slices.Repeat([]int{1}, states)
	for q := range widths {
		widths[q] = 1 + q%3
	}
	for i := range 100_000 {
		rule := Rule{State: State(i % states), Weight: 1}
		for range r.IntN(4) {
			rule.Children = append(rule.Children, r.Int32N(states))
		}
		rule.Input = randomSide(r, rule, single, false)
		rule.Output = randomSide(r, rule, widths, false)
		g.Rules = append(g.Rules, rule)
	}
	for b.Loop() {
		Regularity(g)
	}
}
