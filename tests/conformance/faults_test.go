package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
)

var translators = map[string]*core.Translator{}

func translate(t testing.TB, pair string, format core.Format, text string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	if translators[pair] == nil {
		files, err := models.Open(pair[:2], pair[3:])
		must(err)
		model, err := folder.OpenFS(files, pair)
		must(err)
		translators[pair], err = core.Open(model.Read)
		must(err)
	}
	translation, err := translators[pair].Translate(text, core.Options{Format: format})
	must(err)
	return translation
}

func TestReportedFaults(t *testing.T) {
	digits := regexp.MustCompile(`\d+`)
	for _, line := range shared.Lines(t, "conformance/user-faults.jsonl") {
		var c struct {
			Kind, From, To, Input string
			Format                core.Format
			Wanted                []string `json:"must_contain"`
			Unwanted              []string `json:"must_not_contain"`
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		got := translate(t, c.From+"-"+c.To, c.Format, c.Input)
		holds := func(part string) bool { return strings.Contains(got, part) }
		numbers := func(text string) []string { return slices.Sorted(slices.Values(digits.FindAllString(text, -1))) }
		if slices.ContainsFunc(c.Wanted, func(part string) bool { return !holds(part) }) || slices.ContainsFunc(c.Unwanted, holds) ||
			!slices.Equal(numbers(got), numbers(c.Input)) || len(got) > 3*len(c.Input) {
			t.Errorf("%s: %q became %q", c.Kind, c.Input, got)
		}
	}
}

// What stands between ‹ and › must come through exactly once; after →, as it says.
func TestConservedText(t *testing.T) {
	marked := regexp.MustCompile(`‹([^→›]*)→?([^›]*)›`)
	for pair, texts := range map[string][]string{
		"es-en": {
			"Corrió ‹3,5 km→3.5 km› con ‹2,5kg→2.5kg› y pagó ‹1.500 euros→1,500 euros› por ‹1,2-1,8 m→1.2-1.8 m›.",
			"Añade ‹200 g› de harina y ‹5 ml› de aceite a ‹25 °C› en ‹40 ha› de trigo a ‹25\u00a0km›.",
			"Cuesta ‹20 USD›, ‹300 MXN› o ‹US$› 7.",
			"‹Rosa Blanco› y ‹Pedro Calle› viven con ‹Juan› y el Sr. ‹Cruz› en la ‹Casa Blanca→White House›.",
			"Hola ‹{{usuario.nombre}}›, tienes ‹%1$d› mensajes de ‹:dueño› en ‹${x}› desde el ‹03/04/2031›.",
			"Tengo ‹{n, plural, one {# libro} other {# libros}}› en casa.",
			"‹a. ›Abre la puerta.\n‹iv. ›Abre la puerta.\n‹(y) ›Abre la puerta.",
			"‹Política De Privacidad→Privacy Policy›",
			"LA CASA ‹Y→AND› EL PERRO PESAN ‹5 kg›",
			"‹It› works, and they ‹are› ‹very› close.",
			"La casa ‹(42)› tiene dos puertas ‹[7]›.",
		},
		"en-es": {
			"The disk holds ‹2 TB›, weighs ‹3 lb› and takes ‹20 ms› at ‹5 V›.",
			"It costs ‹20 USD› or ‹300 GBP›, and the value is ‹0.75→0,75›.",
			"‹Will Smith› met ‹John Green› and Mrs. ‹Baker› in ‹New York→Nueva York›.",
			"‹ii) ›Install version ‹2.5› of Python ‹3.12› for ‹1,000→1.000› users.",
			`She said ‹"→«›yes‹"→»›. ‹Where→¿Dónde› is it?`,
		},
	} {
		for _, text := range texts {
			got := translate(t, pair, core.Text, marked.ReplaceAllString(text, "$1"))
			for _, m := range marked.FindAllStringSubmatch(text, -1) {
				if want := cmp.Or(m[2], m[1]); strings.Count(got, want) != 1 {
					t.Errorf("%q: want %q once in %q", text, want, got)
				}
			}
		}
	}
}

func TestSpellingsOfOneSentence(t *testing.T) {
	plain := translate(t, "es-en", core.Text, "La casa es grande")
	for _, c := range []struct {
		format     core.Format
		text, want string
	}{
		{core.Text, "LA CASA ES GRANDE", strings.ToUpper(plain)},
		{core.Text, "La ca\u00adsa es grande", plain},
		{core.Text, " \tLa casa es grande \r\n\r\n", " \t" + plain + " \r\n\r\n"},
		{core.HTML, "<p>La ca&shy;sa\n\t\tes grande</p>", "<p>" + plain + "</p>"},
	} {
		if got := translate(t, "es-en", c.format, c.text); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

// markUp puts elements on random parts of a text, at spaces and inside words, and wraps its lines.
func markUp(random *rand.Rand, text []rune, depth int, count *int) string {
	if depth == 0 || len(text) < 8 {
		return strings.ReplaceAll(html.EscapeString(string(text)), " de ", "\n\t de ")
	}
	cuts := []int{random.IntN(len(text)), random.IntN(len(text))}
	for i := range cuts {
		for whole := random.IntN(5) > 0; whole && cuts[i] < len(text) && text[cuts[i]] != ' '; {
			cuts[i]++
		}
	}
	slices.Sort(cuts)
	*count++
	name, id := []string{"b", "em", "span"}[*count%3], *count
	return fmt.Sprintf(`%s<%s id="%d">%s</%[2]s>%[5]s`, markUp(random, text[:cuts[0]], depth-1, count), name, id,
		markUp(random, text[cuts[0]:cuts[1]], depth-1, count), markUp(random, text[cuts[1]:], depth-1, count))
}

// outline parses HTML into its words, and for each element its parent and whether it has text.
func outline(t *testing.T, source string) (words string, elements []string) {
	t.Helper()
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	text := func(n *html.Node) (all string) {
		for d := range n.Descendants() {
			if d.Type == html.TextNode {
				all += d.Data
			}
		}
		return strings.Join(strings.Fields(all), " ")
	}
	for n := range document.Descendants() {
		if n.Type == html.ElementNode {
			elements = append(elements, fmt.Sprint(n.Data, n.Attr, n.Parent.Attr, text(n) != ""))
		}
	}
	slices.Sort(elements)
	return text(document), elements
}

func TestTagsChangeNoWord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for pair, lines := range prose(t) {
		for i := 0; i+1 < len(lines); i += 2 {
			plain := strings.Join(strings.Fields(lines[i]+" "+lines[i+1]), " ")
			source := markUp(random, []rune(plain), 1+i/2%3, new(int))
			got := translate(t, pair, core.HTML, source)
			_, before := outline(t, source)
			words, after := outline(t, got)
			if want := translate(t, pair, core.Text, plain); words != strings.Join(strings.Fields(want), " ") || !slices.Equal(before, after) {
				t.Fatalf("%s\n got %s\nwant %s", source, got, want)
			}
		}
	}
}

func TestProtectedElementsComeOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	protected := []string{"<code>la &lt;casa&gt;</code>", `<span translate="no">the <b>house</b></span>`, "<kbd>Ctrl</kbd>"}
	for pair, lines := range prose(t) {
		for _, line := range lines {
			words := strings.Fields(html.EscapeString(line))
			for _, element := range protected {
				words = slices.Insert(words, random.IntN(len(words)+1), element)
			}
			got := translate(t, pair, core.HTML, strings.Join(words, " "))
			if strings.Contains(got, "\uFFFC") || slices.ContainsFunc(protected, func(e string) bool { return strings.Count(got, e) != 1 }) {
				t.Fatalf("%q became %q", words, got)
			}
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	texts := map[core.Format]string{}
	for _, line := range prose(b)["es-en"] {
		texts[core.Text] += line + "\n"
		texts[core.HTML] += "<p>" + markUp(random, []rune(line), 2, new(int)) + "</p>\n"
	}
	for _, format := range []core.Format{core.Text, core.HTML} {
		b.Run(string(format), func(b *testing.B) {
			translate(b, "es-en", format, texts[format])
			for b.Loop() {
				translate(b, "es-en", format, texts[format])
			}
		})
	}
}

func prose(t testing.TB) map[string][]string {
	t.Helper()
	const count = 400
	return map[string][]string{"es-en": shared.Lines(t, "data/es-en/dev/flores.es.gz")[:count], "en-es": shared.Lines(t, "data/es-en/dev/flores.en.gz")[:count]}
}

func TestAFirstWordIsNotTakenForAName(t *testing.T) {
	for text, name := range map[string]bool{
		"Cuesta 20 USD.": false, "Según el informe, llueve.": false, "Haga una copia.": false,
		"Madrid es grande.": true, "Google compró la empresa.": true, "Zubiaurre llegó ayer.": true,
	} {
		first, _, _ := strings.Cut(text, " ")
		if got := translate(t, "es-en", core.Text, text); strings.Contains(got, first) != name {
			t.Errorf("%q became %q", text, got)
		}
	}
}
