package scfg

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/grammar"
)

func rewritten(t *testing.T, format Format, texts ...string) string {
	t.Helper()
	var tables []*grammar.Table
	for _, text := range texts {
		table, _, err := ReadAs(strings.NewReader(text), format)
		if err != nil {
			return err.Error()
		}
		tables = append(tables, table)
	}
	var out strings.Builder
	if err := Write(&out, Join(tables...)); err != nil {
		return err.Error()
	}
	return strings.TrimSpace(strings.ReplaceAll(out.String(), DensePrefix, "#"))
}

func TestFormatsAreWrittenAsCDecs(t *testing.T) {
	for _, c := range []struct {
		format     Format
		rule, want string
	}{
		{ByShape, "[X] ||| [A] de [B] ||| [2] 's [1] ||| 2 F=1 ||| 1-1", "[X] ||| [A,1] de [B,2] ||| [B,2] 's [A,1] ||| 2 F=1 ||| 1-1"},
		{Joshua, "[,] ||| a [,,1] ||| [,,1] ||| 2 F=1 0 -3", "[,] ||| a [,,1] ||| [,,1] ||| -2 F=1 #1=0 #2=3"},
		{ByShape, "[S] ||| [A] by [B] ||| F=1", "[S] ||| [A,1] by [B,2] ||| [A,1] by [B,2] ||| F=1"},
		{CFG, "[V] ||| a\r[V] ||| b\r", "[V] ||| a ||| a |||\n[V] ||| b ||| b |||"},
		{CFG, "[V] ||| ate", "[V] ||| ate ||| ate |||"},
		{ByShape, "b c ||| BC ||| F=0.4", "[X] ||| b c ||| BC ||| F=0.4"},
		{ByShape, "( b ) ||| B ||| F=1", "[X] ||| ( b ) ||| B ||| F=1"},
		{CDec, "b ||| B ||| -0.5", "[X] ||| b ||| B ||| -0.5"},
		{ByShape, "l&apos; ||| the ||| 1 0 ||| 0-0 ||| 5 2 1 ||| s 2 ||| {{Tree}}", "[X] ||| l&apos; ||| the ||| 0 -100 s=2 ||| 0-0"},
		{Joshua, "[X][A] de [X][A] [X] ||| [X][A] s [X][A] [NP] ||| 1 ||| 0-2 1-1 2-0 |||", "[NP] ||| [A,1] de [A,2] ||| [A,2] s [A,1] ||| 0 ||| 1-1"},
		{ByShape, "<s> [X] ||| <s> [S] ||| 1 ||| ||| 0", "[S] ||| <s> ||| <s> ||| 0"},

		{ByShape, "a ||| b ||| -1", `line 1: the score "-1" is not a probability, as those of a Moses table are`},
		{ByShape, "a ||| b ||| 1 1\nc ||| d ||| 1", "line 2: 1 scores, where the first rule has 2"},
		{ByShape, "[X][X] a [X] ||| [X][X] [X] ||| 1", "line 1: [X][X] at position 0 of the target side has no link to a like gap of its own"},
		{ByShape, "[X][X] a [X] ||| b [X] ||| 1", "line 1: [X][X] at position 0 of the source side is not on the target side"},
		{ByShape, "a [X] ||| b [X] ||| 1\na ||| b ||| 1", `line 2: a rule needs "source [label] ||| target [label] ||| scores"`},
		{ByShape, "a ||| b ||| 1 ||| ||| 1\rc ||| d ||| 1\n", "line 1: " + errLoneCR.Error()},
		{ByShape, "(NP [DT] (NN casa)) ||| [1] house ||| F=1", "line 1: a tree-to-string table has no synchronous context-free rules"},
		{ByShape, "X ||| a ||| b", "line 1: a rule must start with its label, such as [X]"},
		{ByShape, "a ||| [1] ||| 1", `the word "[1]" cannot be written in a rule: the format has no escapes`},
	} {
		if got := rewritten(t, c.format, c.rule); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

func TestJoinRenumbers(t *testing.T) {
	a, b := "[A] ||| a [B,1] ||| x [B,1] ||| F=1", "[B] ||| b a [A,1] ||| [A,1] y x ||| G=2 F=3"
	if got := rewritten(t, ByShape, a, b); got != a+"\n"+b {
		t.Error(got)
	}
}

func TestConfigFaultsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"# mine\ntm = thrax pt":                           "line 2: a table is",
		"tm = thrax pt 9 g\nfeature-function = RuleShape": "line 2: the feature function RuleShape is not supported",
		"tm = thrax pt 9 g\nsearch = stack":               "line 2: search = stack is not supported",
		"tm = thrax pt 9 g\ntop_n = many":                 "line 2: top_n is a whole number",
		"[feature]\nPhraseDictionaryCompact path=t":       "line 2: the feature PhraseDictionaryCompact is not supported",
		"[feature]\nKENLM factor=1 path=lm":               "line 2: KENLM0 reads other factors",
		"[weight]\nLM0= 0,5":                              "line 2: weight LM0: the value is not",
		"[ttable-file]":                                   "line 1: this moses.ini is in the format from before",
		"# mine\rA 1 2\r":                                 "line 2: a weight is",
		"formalism=scfg":                                  "a cdec.ini is not read",
	} {
		if _, err := ReadConfig(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
