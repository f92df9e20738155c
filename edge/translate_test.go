package edge

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/shared"
)

type reply struct {
	TranslatedText   string
	Alternatives     []string
	DetectedLanguage detection
}

func ask(t *testing.T, p parameters) (r reply) {
	t.Helper()
	w := post(t.Context(), api, "/translate", jsonType, encode(p))
	if err := json.Unmarshal(w.Body.Bytes(), &r); err != nil || w.Code != http.StatusOK {
		t.Fatalf("%d %s: %v", w.Code, w.Body, err)
	}
	return r
}

func TestALongTextIsTranslatedAsAWhole(t *testing.T) {
	text := strings.Repeat("Dijo: \"Tengo un gato. Es negro.\"\r\n\r\n  ¿Dónde está?\n", 120) + "Adiós"
	for target, legs := range map[string][]Pair{"es": nil, "en": {esEn}, "fr": {esEn, enFr}} {
		if got := ask(t, parameters{"q": text, "source": "es", "target": target}).TranslatedText; got != library(t, text, core.Text, legs...) {
			t.Errorf("%s: got %q", target, got)
		}
	}
}

func TestRepliesHaveTheShapeOfTheRequest(t *testing.T) {
	const unknown = `{"confidence":0,"language":"en"}`
	for q, want := range map[string]string{
		`"🌱"`:      `{"translatedText":"🌱","detectedLanguage":` + unknown + `,"alternatives":[]}`,
		`["🌱",""]`: `{"translatedText":["🌱",""],"detectedLanguage":[` + unknown + `,` + unknown + `],"alternatives":[[],[]]}`,
	} {
		expect(t, post(t.Context(), api, "/translate", jsonType, `{"source":"auto","target":"fr","alternatives":"2","q":`+q+`}`), http.StatusOK, want)
	}
}

func TestHTMLIsDetectedByItsTextAndStaysEscaped(t *testing.T) {
	page := `<script>` + strings.Repeat("// this is the script that the page would run\n", 20) + `</script><p>El <b>perro</b> escribe &lt;i&gt; en la puerta.</p>`
	got := ask(t, parameters{"q": page, "source": "auto", "target": "fr", "format": "html", "alternatives": 2})
	if got.DetectedLanguage.Language != "es" || got.TranslatedText != library(t, page, core.HTML, esEn, enFr) ||
		strings.Contains(got.TranslatedText, "<i>") || got.Alternatives == nil || len(got.Alternatives) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAlternativesDifferAndObeyTheGlossary(t *testing.T) {
	for _, target := range []string{"en", "fr"} {
		p := parameters{"q": "El perro abrió la puerta.\nLa nube es muy grande.", "source": "es", "target": target, "glossary": "es;" + target + "\r\nnube;Nimbus\r\n"}
		best := ask(t, p).TranslatedText
		p["alternatives"] = 4
		got := ask(t, p)
		all := append(got.Alternatives, best)
		slices.Sort(all)
		if got.TranslatedText != best || len(slices.Compact(all)) != 5 {
			t.Errorf("best %q, got %+v", best, got)
		}
		for _, text := range all {
			if _, second, _ := strings.Cut(text, "\n"); !strings.Contains(second, "Nimbus") {
				t.Errorf("%s: %q", target, text)
			}
		}
	}
}

func TestAGlossaryCrossesEnglish(t *testing.T) {
	terms := `{"pan": "pain", "Pan": "pain", "La Casa Verde": "", "Fire": "", "nube": "R&D <nuage>"}`
	for _, c := range []struct{ format, q, want, unwanted string }{
		{"text", "Tengo un dolor.", "douleur", "pain"},
		{"text", "Pan y agua.", "Pain ", ""},
		{"text", "QUIERO COMPRAR PAN", "PAIN", ""},
		{"text", "Vivo en La Casa Verde.", "La Casa Verde", ""},
		{"text", "Vivo en la casa verde.", "maison", "casa"},
		{"text", "Tengo una tableta Fire.", "Fire", ""},
		{"text", "Fuego y agua.", "feu", "Fire"},
		{"html", "Es la <b>nube</b>.", "<b>R&amp;D &lt;nuage", ""},
	} {
		got := ask(t, parameters{"q": c.q, "source": "es", "target": "fr", "format": c.format, "glossary": terms}).TranslatedText
		if !strings.Contains(got, c.want) || c.unwanted != "" && strings.Contains(got, c.unwanted) {
			t.Errorf("%q gave %q", c.q, got)
		}
	}
}

func TestEveryTermOfRealTextCrossesEnglish(t *testing.T) {
	for _, line := range shared.Lines(t, "data/es-en/test/flores.es.gz")[:150] {
		terms := map[string]string{}
		for i, word := range strings.Fields(line) {
			if word = strings.ToLower(strings.Trim(word, `.,;:()"«»¿?`)); i%3 == 0 && word != "" {
				terms[word] = "Nimbus"
			}
		}
		count := func(target string) int {
			got := strings.ToLower(ask(t, parameters{"q": line, "source": "es", "target": target, "glossary": terms}).TranslatedText)
			if strings.Contains(got, "zqx") {
				t.Errorf("a stand-in is left in %q", got)
			}
			return strings.Count(got, "nimbus")
		}
		if direct, through := count("en"), count("fr"); direct != through {
			t.Errorf("%d terms in English, %d in French: %s", direct, through, line)
		}
	}
}

func TestEnglishOfAnyRegionJoinsModels(t *testing.T) {
	own, back, enGB := Pair{"it-IT", "en-US"}, Pair{"en-GB", "pt"}, Pair{"en-GB", "fr"}
	l := newLanguages([]Pair{own, back, enGB, esEn, enFr})
	for pair, want := range map[Pair][]Pair{
		{"it-IT", "fr"}: {own, enFr},
		{"it-IT", "en"}: {own},
		{"es", "pt"}:    {esEn, back},
		{"en", "pt"}:    {back},
		{"en-GB", "fr"}: {enGB},
		{"fr", "en-US"}: nil,
	} {
		if got, ok := l.route(pair); !slices.Equal(got, want) || ok != (want != nil) {
			t.Errorf("%s: got %v, %t", pair, got, ok)
		}
	}
}
