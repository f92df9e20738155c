package glossary

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []Term{{"casa", "home"}, {"sí, señor", `yes "sir"`}, {"Treeling", ""}}
	for name, table := range map[string]string{
		"plain":            "casa,home\n\"sí, señor\",\"yes \"\"sir\"\"\"\nTreeling\n",
		"BOM, CRLF, tags":  "\ufeffES-mx,en_US\r\ncasa,home\r\n\r\n,\r\n\"sí, señor\", \"yes \"\"sir\"\"\"\r\nTreeling,",
		"tabs":             "casa\thome\nsí, señor\tyes \"sir\"\nTreeling\t\n",
		"semicolons":       "sep=;\nSource;Target\ncasa ; home\nsí, señor;yes \"sir\"\nTreeling;\n",
		"title, reversed":  "Our terms, 2031\nEnglish;note;Spanish\nhome;x;casa\nyes \"sir\";;sí, señor\n;;Treeling\n;only a note;\n",
		"first column gap": "\tcasa\thome\r\tsí, señor\t\"yes\n\"\"sir\"\"\"\r\tTreeling",
	} {
		if g, err := Read("es", "en", table); err != nil || !slices.Equal(g.Terms(), want) {
			t.Errorf("%s: got %q, %v", name, g.Terms(), err)
		}
	}
}

func TestNotesDoNotCountAsTerms(t *testing.T) {
	if g, err := Read("es", "en", "es,en,note\n"+strings.Repeat(",,x\n", MaxTerms+9)+"casa,home"); err != nil || len(g.Terms()) != 1 {
		t.Errorf("got %q, %v", g.Terms(), err)
	}
}

func TestBadTablesNameTheCause(t *testing.T) {
	casings := ""
	for i := range MaxCasings + 1 {
		casings += strings.NewReplacer("0", "a ", "1", "A ").Replace(strconv.FormatInt(int64(128+i), 2)) + "\n"
	}
	for table, want := range map[string]string{
		"fr,de\nmaison,Haus":                    "line 1: the header names fr, de, not es and en",
		"a,b\nsí, señor,yes":                    "line 2: more than two columns",
		"a,b\n\"casa,home\nc,d":                 "line 2: a quotation mark is never closed",
		"casa,home\n\ncasa,house":               `line 3: "casa" was already given another translation, "home"`,
		casings:                                 `line 65: "A A a a a a a a" is given with more than 64 patterns`,
		strings.Repeat(",", 1<<20):              "line 1: more than 16384 columns",
		strings.Repeat("a\n", 2*MaxTerms) + `"`: "line 200001: more than 200000 terms",
		"a,b\n,home":                            `line 2: the translation "home" has no source term`,
		"a\xf1o,year":                           "not UTF-8",
		strings.Repeat("a ", 41):                "line 1: a term may have at most 40 words",
		strings.Repeat("a", 1<<25):              "a glossary may be at most 16 MiB",
	} {
		if _, err := Read("es", "en", table); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
