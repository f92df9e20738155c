package core_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
)

func TestSpansStayWhole(t *testing.T) {
	translator := open(t, "es", "en")
	o := terms(t, "libros,Big Books")
	o.Format = core.HTML
	for source, want := range map[string]string{
		`("@casa es")`:                  "@casa is",
		"‘--casa es’":                   "--casa is",
		"<b><i> </i> libros casa</b>":   "Big Books",
		"<b><i> </i> {{ la }} casa</b>": "{{ la }}",
	} {
		if got, err := translator.Translate(source, o); !strings.Contains(got, want) {
			t.Errorf("%q gave %q, %v", source, got, err)
		}
	}
}

func TestAHugeTokenInAnElementTakesLittleMemory(t *testing.T) {
	translator, huge := open(t, "es", "en"), "<b>"+strings.Repeat("é&amp;", 3)+" https://a.es/"+strings.Repeat("x&amp;é", 1<<10)+strings.Repeat("x", 1<<20)+"</b>"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := translator.Translate("casa "+huge, core.Options{Format: core.HTML})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; got != "house "+huge || used > 30<<20 {
		t.Errorf("%d bytes for %.60q, %v", used, got, err)
	}
}

func TestForeignScriptsKeepTheirOrder(t *testing.T) {
	translator := open(t, "es", "en")
	for _, foreign := range []string{"東京大学", "源氏物語", "こんにちは世界", "Москва река", "한국어 문법", "اللغة العربية"} {
		for _, frame := range []string{"Estudio %s en casa.", "El sistema de %s fue nuevo.", "El término %s es raro."} {
			if got, err := translator.Translate(fmt.Sprintf(frame, foreign), core.Options{}); !strings.Contains(got, foreign) {
				t.Errorf("%q gave %q, %v", foreign, got, err)
			}
		}
	}
}

func TestAQuotedMarkStaysInItsQuotation(t *testing.T) {
	for _, c := range []struct{ from, to, source, want string }{
		{"es", "en", `Pulsa «?» ahora.`, `"?"`},
		{"en", "es", `Type "." to stop.`, `«.»`},
		{"en", "de", `Use ',' (a comma) here.`, `‚,‘`},
	} {
		if got, err := open(t, c.from, c.to).Translate(c.source, core.Options{}); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %q, %v", c.source, got, err)
		}
	}
}
