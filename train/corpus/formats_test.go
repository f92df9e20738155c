package corpus_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/treeling-mt/treeling/internal/po"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/corpus"
)

// forms saves Spanish and English pairs as various tools would, by file name.
func forms(pairs []corpus.Pair) map[string]string {
	each := func(escape func(string) string, format string) (text string) {
		for _, p := range pairs {
			text += fmt.Sprintf(format, escape(p.Source), escape(p.Target))
		}
		return text
	}
	table := func(separator rune, head ...[]string) string {
		var out strings.Builder
		w := csv.NewWriter(&out)
		for _, p := range pairs {
			head = append(head, []string{p.Target, p.Source})
		}
		w.Comma, w.UseCRLF = separator, true
		_ = w.WriteAll(head) // a Builder cannot fail
		return out.String()
	}
	encode := func(e encoding.Encoding, text string) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
	wide := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	wrapped := func(text string) string { return strings.Replace(html.EscapeString(text), " ", "\n    ", 1) }
	quoted := func(text string) string { return po.Format("", strings.Replace(text, " ", "\n", 1), "\r\n") }
	tmx := "<tmx><body>" + each(wrapped, `<tu><note>n</note><tuv xml:lang="EN-us"><seg>%[2]s</seg></tuv><tuv xml:lang="fr"><seg>f</seg></tuv>`+
		`<tuv lang="es"><seg><bpt i="1">&lt;b></bpt><hi>%[1]s</hi><ept i="1">&lt;/b></ept></seg></tuv></tu>`) + "</body></tmx>"
	return map[string]string{
		"plain.tsv":   each(strings.TrimSpace, "%s\t%s\n"),
		"excel.tsv":   encode(wide, table('\t', []string{"English (US)", "Spanish"})),
		"comma.CSV":   "\ufeff" + table(',', []string{"en_GB", "es"}),
		"titled.csv":  table(';', []string{"Our phrases, 2026"}, []string{"", ""}, []string{"Source (en)", "Target (es)"}),
		"wide.tmx":    encode(wide, `<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">`+tmx),
		"old.tmx.gz":  string(folder.Gzip([]byte(encode(charmap.Windows1252, `<?xml version='1.0' encoding='windows-1252'?>`+tmx)))),
		"one.xlf":     `<xliff><file source-language="en" target-language="es-ES">` + each(wrapped, `<trans-unit><source><g id="1">%[2]s</g></source><target>%[1]s<x id="2"/></target></trans-unit>`) + "</file></xliff>",
		"two.xliff":   `<xliff srcLang="es" trgLang="en"><file><unit>` + each(wrapped, "<segment><source><pc id='1'>%s</pc></source><target>%s</target></segment>") + "</unit></file></xliff>",
		"english.po":  "msgid \"\"\nmsgstr \"Language: en\\n\"\n" + each(quoted, "msgctxt \"c\"\nmsgid%s\nmsgstr%s\n"),
		"latin-es.po": encode(charmap.ISO8859_1, "# é\nmsgid \"\"\nmsgstr \"\"\n\"Language: es_AR\\n\"\n\"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n"+each(quoted, "\nmsgid%[2]s\nmsgstr%[1]s\n")),
	}
}

func TestEveryFormGivesTheSamePairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sentence := func() string {
		words := []string{"año", "x", "a, b", "c; d", `"q"`, `"`, "&amp;", "<b>", `\n`, "|", "'"}
		text := words[random.IntN(len(words))]
		for range random.IntN(3) {
			text += " " + words[random.IntN(len(words))]
		}
		return text
	}
	for range 60 {
		pairs := make([]corpus.Pair, 20)
		for i := range pairs {
			pairs[i] = corpus.Pair{Source: sentence(), Target: sentence()}
		}
		for name, data := range forms(pairs) {
			if c, err := corpus.Parse(strings.NewReader(data), name, "es", "en"); err != nil || !slices.Equal(c.Pairs, pairs) {
				t.Fatalf("%s: %v\ngot  %q\nwant %q", name, err, c.Pairs, pairs)
			}
		}
	}
}

func TestWhatIsReadAndWhatIsSkipped(t *testing.T) {
	for _, test := range []struct{ name, data, want string }{
		{"a.po", `msgid ""
msgstr "Language: es\n"
#, c-format, fuzzy
msgid "a"
msgstr "b"
msgid "c"
msgstr ""
#, fuzzy
#~ msgid "d"
#~ msgstr "e"
msgid "file"
msgid_plural "files"
msgstr[0] "fich\145ro"
msgstr[1] "ficheros"`, "[{fichero file} {ficheros files}] [a.po: skipped 1 with a fuzzy translation, first at line 4 " +
			"a.po: skipped 1 with an empty side, first at line 6 a.po: skipped 1 with an obsolete entry, first at line 9]"},
		{"a.xlf", `<xliff><file source-language="es" target-language="en">
<group translate="no"><trans-unit><source>a</source><target>a</target></trans-unit></group>
<trans-unit><source>b</source><target state="new">b</target></trans-unit>
<trans-unit><source>c</source><alt-trans><target>d</target></alt-trans></trans-unit>
<trans-unit><source>e f</source><seg-source><mrk mtype="seg" mid="1">e</mrk><mrk mtype="seg" mid="2">f<x/>g</mrk></seg-source>
<target><mrk mtype="seg" mid="2">F</mrk><mrk mtype="seg" mid="1">E</mrk></target></trans-unit></file></xliff>`,
			`[{e E} {f g F}] [a.xlf: skipped 1 with translate="no", first at line 2 a.xlf: skipped 1 with the state new, first at line 3 ` +
				"a.xlf: skipped 1 with an empty side, first at line 4]"},
		{"a.csv", "id;es;en\n1;\"a, b\nc, d\";\"e, f\ng, h\"\n2;i;\n", "[{a, b c, d e, f g, h}] [a.csv: skipped 1 with an empty side, first at line 5]"},
		{"a.tsv", "\"Sí.\"\t\"Yes.\"\nNo.\tNo.\n", `[{"Sí." "Yes."} {No. No.}] []`},
		{"a.tsv", "The dog is black.\tEl perro es negro.\nWhere is the station?\t¿Dónde está la estación?\n",
			"[{El perro es negro. The dog is black.} {¿Dónde está la estación? Where is the station?}] []"},
		{"a.tsv", "fr\ten\nun\tone\n", "a.tsv: line 1: the header names fr, en, not es and en"},
		{"a.tsv", strings.Repeat("Der Hund ist nicht schwarz.\tThe dog is not black.\n", 20), "a.tsv: the side that should be es reads as de"},
		{"a.csv", "a,b\nc,d,e\n", "a.csv: line 2: more than two columns"},
		{"a.csv", "a,b\n\xf1,d\n", "a.csv: line 2: not UTF-8"},
		{"a.csv", "a\nb, c\nd\n", "a.csv: most rows have only one column"},
		{"a.po", "msgid \"a\"\nmsgstr \"b\"", "a.po: cannot tell whether msgstr is es or en"},
		{"a.po", "msgid \"\"\nmsgstr \"Language: de\"", "a.po: it is in de, not es and en"},
		{"a.po", "msgid \"a\"\nmsgstr \"b", "a.po: line 2: a quotation mark is never closed"},
		{"a.tmx", `<tmx><tu><tuv lang="de"/><tuv lang="en"/></tu></tmx>`, "a.tmx: it is in de and en, not es and en"},
		{"a.tmx", `<tmx><tu><tuv lang="es-ES"/><tuv lang="es-MX"/></tu></tmx>`, "a.tmx: line 1: es could be es-ES or es-MX"},
		{"a.tmx", "<tmx>\n<tu>", "a.tmx: line 2: not well-formed XML"},
		{"a.xlf", "<tmx/>", "a.xlf: line 1: expected <xliff>, not <tmx>"},
	} {
		c, err := corpus.Parse(strings.NewReader(test.data), test.name, "es", "en")
		got := fmt.Sprint(c.Pairs, c.Skipped)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
