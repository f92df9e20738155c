package document_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestMarkdown(t *testing.T) {
	const untouched = "---\ntitle: a b\n---\n\n```\na b\n```\n\n    a b\n\n<div>\na b\n</div>\n\n$$\na b\n$$\n\n[a]: /b 'c d'\n\n"
	for source, want := range map[string]string{
		"## a *b* ##\n":                           "## *B* A ##\n",
		"a b\n===\n":                              "B A\n===\n",
		"> 1. a **b\n>    c** `d e`\n":            "> 1. `d e` **C B** A\n",
		"- [x] a ~~b~~  \n  c d\\\n  e\n":         "- [x] ~~B~~ A  \n  D C\\\n  E\n",
		"[a] b [c](/d \"e f\") [a][]\n":           "[A][a] [C](/d \"e f\") B [A][a]\n",
		"a ![b c](d) <kbd>e f</kbd> <i>g</i>\n":   "<i>G</i> <kbd>e f</kbd> ![C B](d) A\n",
		"| a b | `c\\|d` e |\n|-|-|\n| f \\| g |": "| B A | E `c\\|d` |\n|-|-|\n| G \\| F |",
		"a \\* &lt; http://b.c/d_e {{ f g }}\n":   "{{ f g }} http://b.c/d_e &lt; \\* A\n",
		"- [x](/a) b\n":                           "- B [X](/a)\n",
		"> [!NOTE]\n> a b\n":                      "> [!NOTE]\n> B A\n",
		"a b[^1]\n\n[^1]: c d\n":                  "B A[^1]\n\n[^1]: D C\n",
		"a 1.\n\nb #\n\nc -\n":                    "1\\. A\n\n\\# B\n\n\\- C\n",
	} {
		expect(t, shouting.Markdown, untouched+source, untouched+want)
	}
	expect(t, shouting.Markdown, "# a b\rc\rd\r", "# B A\rD C\r")
	expect(t, shouting.Markdown, "---\na b\n\n---\n", "---\nB A\n\n---\n")
}

var (
	renderer = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList), goldmark.WithRendererOptions(html.WithUnsafe()))
	tag      = regexp.MustCompile(`(?s)<code.*?</code>|<[^>]*>`)
	alt      = regexp.MustCompile(`alt="[^"]*"|<!---->`)
)

// render returns the sorted tags and code of a page, and its text.
func render(t *testing.T, page string) (tags []string, text string) {
	t.Helper()
	var out strings.Builder
	if err := renderer.Convert([]byte(page), &out); err != nil {
		t.Fatal(err)
	}
	tags = tag.FindAllString(alt.ReplaceAllString(out.String(), ""), -1)
	slices.Sort(tags)
	return tags, tag.ReplaceAllString(out.String(), "")
}

func TestTranslatedTextNeverBecomesMarkup(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	hostile := with(func(string) string {
		return pick("z", "z", "[x]", "*x*", "_x", "`x", "[z](y)", "<b>", "#", "1.", "-", ">", "|", "x!", `x\`, "&amp;", "~~x~~", "[ref]", "===", "[z]:")
	})
	for range 1000 {
		page := pick("", "# ", "- ", "> ", "1. [ ] ", "| a |\n|-|\n| ")
		for range 1 + random.IntN(6) {
			page += pick("word", "word", "*word*", "__word word__", "`c`", "[word](u)", "[ref]", "![word](u)", "<i>word</i>", `\*`, "**word *word***", "word\nword", "word  \nword") + " "
		}
		page += "\n\n[ref]: /u\n"
		got, err := hostile.Markdown(page)
		before, _ := render(t, page)
		if after, text := render(t, got); err != nil || !slices.Equal(before, after) || strings.Contains(text, "word") {
			t.Fatalf("%q became %q, %v", page, got, err)
		}
	}
}

func TestMarksCountOnlyInTheirOwnBlock(t *testing.T) {
	for _, page := range []string{"```\n" + strings.Repeat("a_b = c[1]\n", 6000) + "```\n", strings.Repeat("1. [2](3)\n", 11000), "|1|\n|-|\n" + strings.Repeat("|*2*|\n", 6000)} {
		if got, err := shouting.Markdown(page); got != page {
			t.Errorf("%.20q: %v", page, err)
		}
	}
}
