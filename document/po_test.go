package document_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/po"
)

const header = `msgid ""
msgstr "Language: es_MX\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n%1000000 ? 2 : 1;\n"

`

func TestPOFillsOnlyEmptyTranslations(t *testing.T) {
	const untouched = "#, fuzzy\nmsgid \"a\"\nmsgstr \"b\"\n\nmsgid \"translator-credits\"\nmsgstr \"\"\n\n#, c-format\n#~ msgid \"c\"\n#~ msgstr \"\"\n\n"
	expect(t, shouting.PO, header+untouched+`#: a.c:1
#| msgid "old"
msgctxt "menu"
msgid "red " "door\n"
msgstr ""

#, c-format
msgid "one file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] "mine"
`, header+untouched+`#: a.c:1
#, fuzzy
#| msgid "old"
msgctxt "menu"
msgid "red " "door\n"
msgstr "DOOR RED\n"

#, fuzzy, c-format
msgid "one file"
msgid_plural "%d files"
msgstr[0] "FILE ONE"
msgstr[1] "mine"
msgstr[2] "FILES %d"
`)
}

func TestPOMessages(t *testing.T) {
	long := strings.Repeat("word ", 10)
	for source, want := range map[string]string{
		"copy %s to %s now":         "TO %s COPY NOW %s",
		"cut %s at %<PRIdMAX> now":  "AT %s CUT NOW %<PRIdMAX>",
		"cut %s at %'d now":         "AT %s CUT NOW %'d",
		"copy %s to '%s' now":       "TO %s COPY NOW '%s'",
		"copy %1$s to %2$s":         "%2$s TO %1$s COPY",
		"a <b>red</b> {name} <x>":   "<x> {name} <b>RED</b> A",
		"Save _as new":              "NEW _AS SAVE",
		"Bad file_name here":        "HERE file_name BAD",
		"  -a, --all   show all\n":  "  --all -a,   ALL SHOW\n",
		"one two\nthree four":       "TWO ONE\nFOUR THREE",
		long + "last\nand the rest": "REST THE AND LAST " + strings.ToUpper(long[:34]+"\n"+long[:14]),
	} {
		entry := po.Format("msgid", source, "\n") + "\n"
		expect(t, shouting.PO, header+entry+`msgstr ""`, header+"#, fuzzy\n"+entry+po.Format("msgstr", want, "\n"))
	}
}

func TestCompoundPlaceholdersStayWhole(t *testing.T) {
	for source, want := range map[string]string{
		"no %s in table %s.%s here": "TABLE IN %s NO HERE %s.%s",
		"a %d bad %s%s argument":    "BAD %d A ARGUMENT %s%s",
		"see %s or {a}::%d now":     "OR %s SEE NOW {a}::%d",
		"no %d near `%s' here":      "NEAR %d NO HERE `%s'",
		"write to <%s> or </%s>":    "OR <%s> TO WRITE </%s>",
		"%d of %#@files@%s left":    "OF %d LEFT %#@files@%s",
	} {
		entry := `msgid "` + source + "\"\nmsgstr \""
		expect(t, shouting.PO, header+entry+`"`, header+"#, fuzzy\n"+entry+want+`"`)
	}
}

func TestPOTakesRememberedMessagesWhole(t *testing.T) {
	adapted := shouting
	adapted.Remembered = func(text string, _ core.Options) (string, bool) {
		translation, found := map[string]string{"_Open %s %d": "_Abrir %2$d %1$s", "-a, --all   show": "-a, --all lo muestra"}[text]
		return translation, found
	}
	for source, want := range map[string]string{"_Open %s %d": "_Abrir %2$d %1$s", `  -a, --all   show\n`: `  -a, --all   lo muestra\n`, "new": "NEW"} {
		entry := `msgid "` + source + "\"\nmsgstr \""
		expect(t, adapted.PO, header+entry+`"`, header+"#, fuzzy\n"+entry+want+`"`)
	}
}

func TestPOKeepsItsEncodingIfThatCanHoldTheTranslation(t *testing.T) {
	latin := strings.Replace(header, "UTF-8", "ISO-8859-1", 1)
	for word, want := range map[string]string{"ñ": "# \xe9\n#, fuzzy\nmsgid \"a\"\nmsgstr \"\xf1\"", "œ": "# é\n#, fuzzy\nmsgid \"a\"\nmsgstr \"œ\""} {
		got, err := with(func(string) string { return word }).PO(latin + "# \xe9\nmsgid \"a\"\nmsgstr \"\"")
		if err != nil || !strings.HasSuffix(got, want) || strings.Contains(got, "UTF-8") != (word == "œ") {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestPOKeepsDirectivesAndLineEndsForGettext(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"red", "door", " ", " ", " ", "%s", "%d", "%-5.2f", "%lu", "%%", "\n", "\t", `"`, `\`, "<b>", "</b>", "{x}", "&", "é"}
	var template strings.Builder
	for i := range 300 {
		text := "a"
		for range random.IntN(12) {
			text += parts[random.IntN(len(parts))]
		}
		fmt.Fprintf(&template, "#, c-format\nmsgctxt \"%d\"\n%s\n", i, po.Format("msgid", text, "\n"))
		if i%5 == 0 {
			fmt.Fprintf(&template, "%s\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n\n", po.Format("msgid_plural", text, "\n"))
		} else {
			template.WriteString("msgstr \"\"\n\n")
		}
	}
	filled, err := with(func(word string) string { return word + `"5%` }).PO(template.String())
	if err != nil {
		t.Fatal(err)
	}
	file, err := po.Parse(filled)
	if err != nil {
		t.Fatal(err)
	}
	directives := func(text string) []string {
		return regexp.MustCompile(`%[^%]|\n`).FindAllString(strings.ReplaceAll(text, "%%", ""), -1)
	}
	for _, e := range file.Entries {
		if got := e.Forms[0].Value; !e.Fuzzy() || got == "" || !slices.Equal(directives(got), directives(e.ID.Value)) {
			t.Errorf("%q became %q", e.ID.Value, got)
		}
	}
	if again, _ := shouting.PO(filled); again != filled {
		t.Error("a second pass changed the file")
	}
	if _, err := exec.LookPath("msgfmt"); err != nil {
		t.Skip("the last check needs gettext")
	}
	check := exec.Command("msgfmt", "--check", "--use-fuzzy", "-o", t.TempDir()+"/out.mo", "-")
	check.Stdin = strings.NewReader(filled)
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("%s", output)
	}
}
