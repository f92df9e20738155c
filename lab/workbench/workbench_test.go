package workbench

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func work(t *testing.T, id string, values Values) *Sheet {
	t.Helper()
	sheet, err := Work(id, values)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func (s *Sheet) text() string {
	all := []string{s.Answer}
	for _, step := range s.Steps {
		all = append(all, step.Title, step.Text, step.Cut)
		for _, row := range step.Rows {
			all = append(all, strings.Join(row.Cells, " | "))
		}
	}
	return strings.Join(all, "\n")
}

func TestKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		id     string
		values Values
		want   []string
	}{
		{"product", nil, []string{
			"“Garcia y tres asociados .” weighs 1/30.", "1/75 | Garcia y tres socios .",
			"[y tres … tres asociados] | *([y], [tres asociados]) | 1/3",
			"none | and([Garcia], [tres colegas]) | 0",
			"[Garcia y … tres asociados] | and([Garcia], [tres asociados]) | 2/15",
		}},
		{"product", productExample().Variants[1].Values, []string{"weighs 1/30.", "14 derivations"}},
		{"product", productExample().Variants[0].Values, []string{"weighs 1/30.", "Name,0-1[Garcia]"}},
		{"product", nil, []string{"S[Garcia y … asociados .] | stop(NP[Garcia y … tres asociados]) | 1/4"}},
		{"product", Values{"ngrams": "a b 1"}, []string{"Every derivation weighs 0"}},
		{"forest", nil, []string{"2 derivations", "0 | the dog sat on the book |", "-1 | the dog sat the upper of the book |"}},
		{"forest", forestExample().Variants[0].Values, []string{"1 derivation ", "the dog opened the door"}},
		{"forest", Values{"grammar": "[S] ||| [A] * ||| [1] * b\n[A] ||| a ||| ", "input": "a *"}, []string{"0 | * b |"}},
		{"binarize", nil, []string{"3 rules became 6, with 1 left", "Rule 2 splits", "Rule 3 resists"}},
		{"hiero", nil, []string{"5 phrase pairs", "kare wa X₁ o X₂ | he X₂ X₁ | 0.125"}},
		{"hiero", Values{"rank": "0"}, []string{"and 0 rules with gaps"}},
		{"hiero", Values{"links": ""}, []string{"0 phrase pairs"}},
		{"hiero", hieroExample().Variants[0].Values, []string{"ne X₁ pas | don't X₁"}},
		{"mbot", nil, []string{"an MBOT.", "V(saw) => AUX(hat), V(gesehen)"}},
		{"mbot", Values{"class": "STSG"}, []string{"0 with several output trees: an STSG."}},
		{"tuples", nil, []string{"4 tuples, and a lattice of 3 paths.", "ambicioso programa y realista", "stands out"}},
		{"tuples", Values{"grammar": "NC AQ → 1 0\nNC AQ -> 1 0\nV N -> 1 0"}, []string{"2 paths", "cannot reach"}},
		{"tuples", Values{"grammar": "", "links": ""}, []string{"0 tuples, and a lattice of 1 path."}},
		{"regularity", nil, []string{"MBOT preserves regularity", "Finite synchronization: no", "Copy-free: yes"}},
		{"regularity", regularityExample().Variants[0].Values, []string{"not known", "Copy-free: no"}},
		{"regularity", regularityExample().Variants[1].Values, []string{"Finitely collapsing: no", "Finite synchronization: yes"}},
	} {
		sheet := work(t, c.id, c.values)
		for _, want := range c.want {
			if sheet.Fault != nil || !strings.Contains(sheet.text(), want) {
				t.Errorf("%s %v: want %q, got the fault %v and\n%s", c.id, c.values, want, sheet.Fault, sheet.text())
			}
		}
	}
}

func TestFaultsNameTheirFieldAndLine(t *testing.T) {
	for _, c := range []struct {
		id, field, value string
		line             int
		want             string
	}{
		{"product", "grammar", "interpretation a: de.up.ling.irtg.algebra.StringAlgebra\nS! -> r\n[b] x", 3, "b"},
		{"product", "ngrams", "a b 1\n\na b c 1", 3, "3-gram"},
		{"product", "input", "Garcia and four", 0, `"four"`},
		{"forest", "grammar", "[S] ||| a ||| b\n[S] ||| [A] ||| [2]", 2, ""},
		{"forest", "grammar", "", 0, "no rules"},
		{"forest", "input", strings.Repeat("犬 ", 21), 0, "20 words"},
		{"binarize", "grammar", strings.Repeat("[S] ||| a ||| b\n", 1000), 0, "8 KiB"},
		{"hiero", "links", "0-0 9-9", 1, "9"},
		{"hiero", "rank", "99", 0, "choose"},
		{"mbot", "target", "(S a)\n(S b)", 2, "second tree"},
		{"tuples", "tags", "NC", 0, "4 words"},
		{"tuples", "grammar", "\nNC AQ -> 1 1", 2, "once"},
		{"tuples", "grammar", "NC AQ CC -> 0 2 1", 1, "minimal"},
		{"regularity", "grammar", "start S\n\nS -> s(?T => a", 3, ""},
	} {
		fault := work(t, c.id, Values{c.field: c.value}).Fault
		if fault == nil || fault.Field != c.field || fault.Line != c.line || !strings.Contains(fault.Message, c.want) {
			t.Errorf("%s, %s = %.50q: got %#v", c.id, c.field, c.value, fault)
		}
	}
}

func TestHugeResultsAreRefusedOrCut(t *testing.T) {
	twenty, diagonal, distinct := strings.Repeat("a ", 20), "", ""
	for i := range 20 {
		diagonal, distinct = diagonal+fmt.Sprintf("%d-%[1]d ", i), distinct+fmt.Sprintf("w%d ", i)
	}
	for _, c := range []struct {
		id     string
		values Values
		want   string
	}{
		{"forest", Values{"input": twenty, "grammar": "[S] ||| [S] [S] [S] [S] [S] ||| [1] [2] [3] [4] [5]\n[S] ||| a ||| a\n[S] ||| a a ||| a"}, "too large"},
		{"forest", Values{"input": twenty, "grammar": "[S] ||| [S] [S] ||| [1] [2]\n[S] ||| a ||| a"}, "too large to draw"},
		{"hiero", Values{"source": distinct, "target": distinct, "links": diagonal}, "Only the first 150"},
		{"hiero", Values{"source": distinct, "target": distinct, "links": diagonal, "rank": "3", "symbols": "7", "adjacent": "yes"}, "5000"},
		{"tuples", Values{"source": twenty, "tags": twenty, "grammar": "a a -> 1 0\na a a -> 2 1 0"}, "first 10 paths"},
	} {
		sheet := work(t, c.id, c.values)
		if got := fmt.Sprint(sheet.Fault, sheet.text()); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in %.300s", c.id, c.want, got)
		}
	}
}

func TestPastedTextIsReadLikeTypedText(t *testing.T) {
	for _, example := range Examples() {
		pasted := Values{}
		for _, field := range example.Fields {
			if field.Choices == nil {
				pasted[field.Name] = "\ufeff" + strings.ReplaceAll(field.Value+"\n\n", "\n", "\r\n")
			}
		}
		if got := work(t, example.ID, pasted); !reflect.DeepEqual(got, work(t, example.ID, nil)) {
			t.Errorf("%s: %v\n%s", example.ID, got.Fault, got.text())
		}
	}
}

// While one types, every half-made text is worked.
func TestEveryEditGetsAnAnswerOrAFault(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, example := range Examples() {
		for range 1000 {
			field := example.Fields[random.IntN(len(example.Fields))]
			text := []rune(field.Value + " ")
			at, from := random.IntN(len(text)), random.IntN(len(text))
			edited := string(text[:at]) + string(text[from:min(len(text), from+random.IntN(4))]) + string(text[min(len(text), at+random.IntN(9)):])
			if sheet := work(t, example.ID, Values{field.Name: edited}); sheet.Answer == "" && sheet.Fault == nil {
				t.Errorf("%s says nothing to %q", example.ID, edited)
			}
		}
	}
}
