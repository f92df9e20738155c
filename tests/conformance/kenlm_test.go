package conformance

import (
	"math"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/internal/shared"
)

// packNGrams returns a table's lossless model, and its words' numbers, in which unknown words are ngram.Unknown.
func packNGrams(t *testing.T, table *ngram.Table) (*ngram.Model, map[string]int32) {
	data, err := ngram.Pack(table, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	model, err := ngram.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	ids := map[string]int32{}
	for id, word := range table.Words {
		ids[word] = int32(id)
	}
	return model, ids
}

func after(model *ngram.Model, ids map[string]int32, context string) ngram.Margins {
	state := ngram.Edge
	for word := range strings.FieldsSeq(context) {
		state, _ = model.Append(state, ids[word])
	}
	return state
}

func TestKenLMProbabilities(t *testing.T) {
	model, ids := packNGrams(t, parse(t, "conformance/kenlm/test.arpa", arpa.Read))
	rows := shared.Lines(t, "conformance/kenlm/expected.tsv")[1:]
	if len(rows) != 43 {
		t.Fatalf("%d queries, want 43", len(rows))
	}
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		_, got := model.Append(after(model, ids, fields[0]), ids[fields[1]])
		if want := number(t, fields[2]); math.Abs(got/want-1) > 1e-5 {
			t.Errorf("%q after %q scores %f, want %f", fields[1], fields[0], got, want)
		}
	}
}

func TestKenLMMinimalRightMargins(t *testing.T) {
	model, ids := packNGrams(t, parse(t, "conformance/kenlm/test.arpa", arpa.Read))
	for context, want := range map[string]int{
		"<s> looking on a little more":                               4,
		"<s> looking on a little more loin":                          1,
		"<s> looking on a little the biarritz not_found more . </s>": 0,
		"also would consider higher looking":                         1,
		"would consider higher":                                      3,
		"baz":                                                        0,
		"foo":                                                        1,
		"foo bar":                                                    1,
		"to look":                                                    2,
	} {
		if _, got := model.Kept(after(model, ids, context)); got != want {
			t.Errorf("%d words kept after %q, want %d", got, context, want)
		}
	}
}

func TestKenLMWithoutUnknownWord(t *testing.T) {
	model, ids := packNGrams(t, parse(t, "conformance/kenlm/test_nounk.arpa", arpa.Read))
	if _, got := model.Append(after(model, ids, "not_found"), ids["not_found2"]); got != -100 {
		t.Errorf("an unknown word scores %f, want -100", got)
	}
}
