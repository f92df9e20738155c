package plf

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRead(t *testing.T) {
	var in Input
	err := in.Read(` ((('a\'',-1e-1,2, 1), ("b'",{'N':2,},2),('c' ,1)),(('d',0,1),),) `)
	want := []Arc{
		{0, 1, "a'", []Value{{"LatticeCost_0", -0.1}, {"LatticeCost_1", 2}}}, {0, 2, "b'", []Value{{"N", 2}}},
		{0, 1, "c", nil}, {1, 2, "d", []Value{{"LatticeCost_0", 0}}},
	}
	if diff := cmp.Diff(want, in.Arcs); err != nil || diff != "" || in.Last != 2 {
		t.Error(err, diff, in.Last)
	}
	if err := in.Read("( ( ( 'a'"); err != nil || in.Last != 4 {
		t.Error("tokens were not read as tokens:", err)
	}
	in.Probabilities = true
	if err := in.Read("((('a',0.5,0,1),),)"); err != nil || math.Abs(in.Arcs[0].Values[0].Value+math.Ln2) > 1e-6 || in.Arcs[0].Values[1].Value != -100 {
		t.Error(err, in.Arcs)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"((('é',0,1),)":          "character 14: expected )",
		"((('a,0,1),),)":         "quote is not closed",
		"((('a',0,0),),)":        "distance",
		"((('a',0.5),),)":        "distance",
		"((('a'),),)":            "distance",
		"((('a',nan,1),),)":      "finite number",
		"((('a',1e99,1),),)":     "finite number",
		"((('a',0,2),),)":        "past the last node",
		"((('a',0,1e30),),)":     "past the last node",
		"((('a',0,1),),(),)":     "no arc leads to the last node",
		"((('a b',0,1),),)":      "one word",
		"((('a',{'N' 1},1),),)":  "expected :",
		"((('a',0,1),),) b":      "text after its end",
		"((('a',0,1),),((((((((": "word in quotes",

		"(" + strings.Repeat("(('a',1),),", MaxTokens+1) + ")": "more than 20000 nodes",
		"((('a'," + strings.Repeat("0,", 300) + "1),),)":       "more than 256 values",
	} {
		if err := new(Input).Read(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", line, err, want)
		}
	}
	doubling := "(" + strings.Repeat("(('a',0,1),('*EPS*',0,1),('*EPS*',1,1)),", 100) + ")"
	if err := new(Input).Read(doubling); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

// readings lists each path that has a word, with the sum of its values.
func readings(arcs []Arc, from, last int32, text string, sum float64) (all []string) {
	if from == last && text != "" {
		return []string{fmt.Sprint(text, " ", sum)}
	}
	for _, arc := range arcs {
		if arc.From == from {
			total := sum
			for _, v := range arc.Values {
				total += v.Value
			}
			all = append(all, readings(arcs, arc.To, last, text+strings.TrimSuffix(arc.Word, epsilon), total)...)
		}
	}
	slices.Sort(all)
	return all
}

func TestFoldingEmptyArcsKeepsEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		last, line := 1+random.Int32N(5), "("
		var arcs []Arc
		for from := range last {
			line += "("
			for range 1 + random.IntN(3) {
				distance, word, value := 1+random.Int32N(last-from), []string{"a", "b", epsilon, epsilon}[random.IntN(4)], random.IntN(9)
				arcs = append(arcs, Arc{from, from + distance, word, []Value{{"", float64(value)}}})
				line += fmt.Sprintf("('%s',%d,%d),", word, value, distance)
			}
			line += "),"
		}
		var in Input
		if err := in.Read(line + ")"); err != nil || slices.ContainsFunc(in.Arcs, func(a Arc) bool { return a.Word == epsilon }) {
			t.Fatal(line, err)
		}
		if diff := cmp.Diff(readings(arcs, 0, last, "", 0), readings(in.Arcs, 0, in.Last, "", 0)); diff != "" {
			t.Fatal(line, diff)
		}
	}
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]Line{
		"a|||b <seg>":                      {3, "a|||b <seg>", "", false},
		"<segment> a":                      {3, "<segment> a", "", false},
		"a ||| b ||| 0-0":                  {3, "a ", " b ", true},
		`<seg n='x y' id="7">a |||</seg> `: {7, "a ", "", true},
		"<seg id=8> a > b </seg>":          {8, " a > b ", "", false},
	} {
		if got, err := Split(text, 3); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{`<seg id="1"> a`, `<seg id="x"> a </seg>`, `<seg id="1" grammar="g"> a </seg>`} {
		if _, err := Split(text, 0); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
