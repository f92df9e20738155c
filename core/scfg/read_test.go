package scfg

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
)

func TestRead(t *testing.T) {
	got, err := Read(strings.NewReader("\r\n[X] ||| [NP] de [X,2] ||| [2] 's [NP,1] ||| 0.5;2 Count=3 ||| 1-1\r\n[NP] ||| [ |||\n"))
	want := &grammar.Table{
		Labels: []string{"X", "NP"}, SourceWords: []string{"de", "["}, TargetWords: []string{"'s"},
		Features: []string{"PhraseModel_0", "PhraseModel_1", "Count"},
		Rules: []grammar.Rule{{
			Source:   []int32{grammar.Gap(1), 0, grammar.Gap(0)},
			Target:   []forest.Symbol{forest.Child(1, 0), 0, forest.Child(0, 0)},
			Links:    []int8{grammar.NoLink, 1, grammar.NoLink},
			Features: []grammar.Feature{{ID: 0, Value: 0.5}, {ID: 1, Value: 2}, {ID: 2, Value: 3}},
		}, {Label: 1, Source: []int32{1}, Target: []forest.Symbol{}, Features: []grammar.Feature{}}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestMalformedRulesNameLineAndCause(t *testing.T) {
	for rule, want := range map[string]string{
		"[X] ||| a":                                 "a rule needs",
		"X ||| a ||| b":                             "start with its label",
		"[X] ||| ||| b":                             "source side is empty",
		"[X] ||| [X,2] a ||| [2]":                   "should have the number 1",
		"[X] ||| [X,1] a ||| [2]":                   "[2] is not on the source side",
		"[X] ||| [X,1] a ||| [1] [1]":               "twice",
		"[X] ||| [X,1] a ||| b":                     "[X,1] is not on the target side",
		"[X] ||| [X,1] a ||| [Y,1]":                 "another label",
		"[X] ||| a ||| b ||| F=nan":                 "not a finite number",
		"[X] ||| a ||| b ||| F=1 ||| 0-1":           "not a link",
		"[X] ||| a |||" + strings.Repeat(" b", 200): "more than 127 symbols",
	} {
		_, err := Read(strings.NewReader("[X] ||| a ||| b\n" + rule))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}

func TestReadWeights(t *testing.T) {
	got, err := ReadWeights(strings.NewReader("# tuned\r\nA:b 0.5\r\n\r\nC=-1e-2\nD\t3\n"))
	if diff := cmp.Diff(map[string]float64{"A:b": 0.5, "C": -0.01, "D": 3}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, text := range []string{"A", "A 0,5", "A 1 2", "A 1\nA 2", "A inf"} {
		if _, err := ReadWeights(strings.NewReader(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
