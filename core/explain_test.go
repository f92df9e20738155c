package core_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
)

func terms(t *testing.T, table string) core.Options {
	t.Helper()
	g, err := glossary.Read("es", "en", table)
	if err != nil {
		t.Fatal(err)
	}
	return core.Options{Glossary: g}
}

func TestGlossaryIsObeyed(t *testing.T) {
	translator := open(t, "es", "en")
	options := terms(t, "casa,country seat\ncasa de campo,cottage\nLibros,Books & Co.\nlibros,iBooks\nLa Rosa,\nmodelo 3,Mark III")
	for source, want := range map[string]string{
		"La casa blanca":         "The white country seat", // in the gap of a rule that reorders
		"Casa blanca":            "White country seat",
		"Casa de campo":          "Cottage",
		"LA CASA ES GRANDE":      "THE COUNTRY SEAT IS BIG",
		"Tengo libros, Libros":   "I have iBooks, Books & Co.",
		"Es La Rosa, es la rosa": "Is La Rosa, is the pink",
		"modelo 3, modelo 4":     "Mark III, modelo 4",
	} {
		if got, err := translator.Translate(source, options); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", source, got, err, want)
		}
	}
	if got, _ := translator.Translate("casa", core.Options{}); got != "house" {
		t.Errorf("the glossary outlived its call: %q", got)
	}
}

func TestHalfABracketIsNeverMoved(t *testing.T) {
	// The rule for "blanca" would gladly take the closing bracket into its gap.
	got, _ := open(t, "es", "en").Translate("(la casa) blanca", core.Options{})
	if !strings.HasPrefix(got, "(the house) ") {
		t.Errorf("got %q", got)
	}
}

func TestExplanation(t *testing.T) {
	const source = "😆 12\nLa casa blanca <es> grande. Tengo libros"
	translator, options := open(t, "es", "en"), terms(t, "libros,tomes")
	data, err := translator.AppendExplanation(nil, source, 2, options)
	if err != nil {
		t.Fatal(err)
	}
	type span struct{ Start, End int }
	type step struct {
		Rule, Kind string
		Score      float64
		Children   []step
	}
	var got struct {
		Translation string
		Weights     map[string]float64
		Sentences   []struct {
			Score        float64
			Alignment    []struct{ Source, Target span }
			Derivation   step
			Alternatives []struct {
				Text     string
				Score    float64
				Features map[string]float64
			}
		}
	}
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if want, _ := translator.Translate(source, options); got.Translation != want || len(got.Sentences) != 2 {
		t.Fatalf("want two sentences of %q in %s", want, data)
	}

	slice := func(text string, s span) string {
		return string(utf16.Decode(utf16.Encode([]rune(text))[s.Start:s.End]))
	}
	links, rules := map[string]string{}, map[string]string{}
	var sum func(s step) float64
	sum = func(s step) float64 {
		rules[s.Rule] = s.Kind
		for _, child := range s.Children {
			s.Score += sum(child)
		}
		return s.Score
	}
	for _, s := range got.Sentences {
		for _, link := range s.Alignment {
			links[slice(source, link.Source)] = slice(got.Translation, link.Target)
		}
		if total := sum(s.Derivation); math.Abs(total-s.Score) > 1e-4 {
			t.Errorf("steps add up to %f, not %f", total, s.Score)
		}
		for _, a := range s.Alternatives {
			for name, value := range a.Features {
				weight, listed := got.Weights[name]
				if a.Score -= value * weight; !listed {
					t.Errorf("the feature %s has a value but no weight", name)
				}
			}
			if math.Abs(a.Score) > 1e-4 {
				t.Errorf("the features of %q miss its score by %f", a.Text, a.Score)
			}
		}
	}
	alternatives := got.Sentences[0].Alternatives
	if diff := cmp.Diff(
		[]string{"house", "white", "tomes", "glossary", "rule", "The white home <es> big."},
		[]string{links["casa"], links["blanca"], links["libros"], rules["[X] ||| libros ||| tomes"], rules["[X] ||| la ||| the"], alternatives[len(alternatives)-1].Text},
	); diff != "" {
		t.Errorf("%s in %s", diff, data)
	}
}
