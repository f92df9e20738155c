package arpa

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
)

const sample = `\data\
ngram 1=4
ngram 2=2
ngram 3=1

\1-grams:
-100	<unk>	0
-99	<s>	-0.5
-0.75	</s>	0
-0.25	año	0.125

\2-grams:
-0.5	<s> año	-1
-1	año </s>	0

\3-grams:
-0.125	<s> año </s>

\end\
`

var sampleTable = &ngram.Table{
	Words: []string{"<unk>", "<s>", "</s>", "año"},
	Orders: []ngram.Listing{
		{Grams: []int32{0, 1, 2, 3}, Probs: []float32{-100, -99, -0.75, -0.25}, Backoffs: []float32{0, -0.5, 0, 0.125}},
		{Grams: []int32{1, 3, 3, 2}, Probs: []float32{-0.5, -1}, Backoffs: []float32{-1, 0}},
		{Grams: []int32{1, 3, 2}, Probs: []float32{-0.125}, Backoffs: []float32{0}},
	},
}

func readEdited(edits ...string) (*ngram.Table, error) {
	return Read(strings.NewReader(strings.NewReplacer(edits...).Replace(sample)))
}

func TestWrite(t *testing.T) {
	var out bytes.Buffer
	if err := Write(&out, sampleTable); err != nil || out.String() != sample {
		t.Errorf("wrote %s, %v", &out, err)
	}
}

func TestSpellingsOfOneModel(t *testing.T) {
	for name, edits := range map[string][]string{
		"clean":                {},
		"CRLF":                 {"\n", "\r\n"},
		"spaces":               {"\t", "  "},
		"title":                {`\data\`, "# made by hand\nA model\n\\data\\"},
		"no blank lines":       {"\n\n", "\n"},
		"more blank lines":     {"\n", "\n \n"},
		"padded counts":        {"1=4", " 1 =   4"},
		"exponents":            {"-0.25", "-2.5E-1"},
		"minus infinity":       {"-99", "-inf"},
		"no zero back-offs":    {"\t0\n", "\n"},
		"zero back-off on top": {"<s> año </s>", "<s> año </s>\t0"},
		"capital UNK":          {"<unk>", "<UNK>"},
		"no unk":               {"-100\t<unk>\t0\n", "", "1=4", "1=3"},
	} {
		if got, err := readEdited(edits...); err != nil || !reflect.DeepEqual(got, sampleTable) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, edits := range map[string][]string{
		`no \data\ line`:                               {`\data\`, ""},
		"line 1: this is IRSTLM":                       {`\data\`, "iARPA\n\\data\\"},
		`line 3: expected "ngram 2=COUNT"`:             {"ngram 2=2\n", ""},
		`line 2: expected "ngram 1=COUNT"`:             {"1=4", "1=4 4"},
		"line 12: the header promises 2000000000":      {"1=4", "1=2000000000"},
		"line 14: more 2-grams than the 1":             {"2=2", "2=1"},
		"line 12: the 1-grams lack </s>":               {"\t</s>\t", "\tend\t"},
		"line 10: `<s>` is listed twice":               {"\taño\t", "\t<s>\t"},
		"line 14: `<s> año` is listed twice":           {"\taño </s>", "\t<s> año"},
		"line 14: the word `mes` is not":               {"\taño </s>", "\tmes </s>"},
		"line 17: the context `año año` is not":        {"<s> año </s>", "año año </s>"},
		"line 17: expected a log probability":          {"<s> año </s>", "<s> año"},
		"line 17: the back-off `-1` is on":             {"<s> año </s>", "<s> año </s>\t-1"},
		"line 10: the log probability `0.25` is posit": {"-0.25", "0.25"},
		"line 10: the log probability `-0,25` is not":  {"-0.25", "-0,25"},
		"line 10: the log probability `NaN` is not":    {"-0.25", "NaN"},
		"line 10: the back-off `inf`":                  {"\t0.125", "\tinf"},
		`line 16: expected \3-grams:`:                  {`\3-`, `\4-`},
		`line 17: the file stops before \end\`:         {"\n\n\\end\\\n", ""},
		`line 20: text after \end\`:                    {`\end\`, "\\end\\\nmore"},
	} {
		if _, err := readEdited(edits...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKenLMModelsSurviveARoundTrip(t *testing.T) {
	for _, name := range []string{"test.arpa", "test_nounk.arpa"} {
		table, err := files.Parse(shared.Path(t, "conformance/kenlm/"+name), Read)
		if err != nil {
			t.Fatal(err)
		}
		if len(table.Words) != 37 || len(table.Orders) != 5 {
			t.Errorf("%s: %d words, order %d", name, len(table.Words), len(table.Orders))
		}
		var out bytes.Buffer
		if err := Write(&out, table); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(&out); err != nil || !reflect.DeepEqual(again, table) {
			t.Errorf("%s changed on the way: %v", name, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	text := strings.Join(shared.Lines(b, "conformance/hiero/lm.arpa.gz"), "\n")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Read(strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
