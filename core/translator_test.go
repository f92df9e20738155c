package core_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice/plf"
)

func open(t *testing.T, from, to string) *core.Translator {
	t.Helper()
	translator, err := core.Open(smallModel(from, to))
	if err != nil {
		t.Fatal(err)
	}
	return translator
}

var translations = [][2]string{
	{"", ""},
	{" \r\n\n", " \r\n\n"},
	{"17, 3,5 % «:)»", "17, 3,5 % «:)»"},
	{"  La casa.  ¿Es grande?\r\n\r\n\t- casa\tlibros\n", "  The house.  Is it big?\r\n\r\n\t- house\tbooks\n"},
	{"¡La ca\u00adsa!", "The house!"},
	{"LA CASA ES GRANDE", "THE HOUSE IS BIG"},
	{"Casa de Şebnem", "Şebnem's house"},
	{"Es 3 de mayo de 2031.", "Is May 3rd, 2031."},
	{"Tengo %1$d libros (https://a.es/la-casa).", "I have %1$d books (https://a.es/la-casa)."},
	{"La casa es rosa, es Rosa", "The house is pink, is Rosa"},
	{"la casa-grande, la casa-zas, la zis-zas", "the house big, the house zas, the zis-zas"},
	{"casa \xff", "house \xff"},
	{strings.Repeat("casa ", 1000), strings.Repeat("house ", 1000)},
}

func TestTranslateConcurrently(t *testing.T) {
	translator := open(t, "es", "en")
	var group sync.WaitGroup
	for beam := range 3 {
		group.Go(func() {
			for _, c := range translations {
				if got, err := translator.Translate(c[0], core.Options{Beam: 50 * beam}); got != c[1] || err != nil {
					t.Errorf("%q: got %q, %v; want %q", c[0], got, err, c[1])
				}
			}
		})
	}
	group.Wait()
}

func TestAppendAllocatesNothing(t *testing.T) {
	translator := open(t, "es", "en")
	var dst []byte
	allocations := testing.AllocsPerRun(3, func() {
		for _, c := range translations {
			dst, _ = translator.Append(dst[:0], c[0], core.Options{})
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestCandidates(t *testing.T) {
	translator := open(t, "es", "en")
	candidates := translator.Candidates("Tengo. Es la casa. Libros", 2)
	if len(candidates) != 2 || candidates[0].Text != "I have. Is the house. Books" || candidates[1].Text != "I have. Is the home. Books" {
		t.Fatalf("got %v", candidates)
	}
	good := slices.Index(translator.FeatureNames(), "Good")
	if best := candidates[0]; best.Features[good] != 5 || math.Abs(best.Score-(5-2*2.5)) > 1e-6 {
		t.Errorf("five rules and two copied stops gave %v", best)
	}
	if got := translator.Candidates("12", 5); len(got) != 1 || got[0].Text != "12" {
		t.Errorf("got %v", got)
	}
}

func TestTokenisedLines(t *testing.T) {
	for _, c := range [][3]string{
		{"es", "en", "7 ||| the house May 3rd , 2031 &quot; ||| "},
		{"", "", "7 ||| La house 3 de mayo de 2031 &quot; ||| "},
	} {
		d := open(t, c[0], c[1]).NewDecoder(decoder.DefaultOptions())
		if got, err := d.AppendLine(nil, 7, "La casa 3 de mayo de 2031 &quot;", 1); !strings.HasPrefix(string(got), c[2]) || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, c[2])
		}
		if _, err := d.AppendLine(nil, 0, strings.Repeat("a ", plf.MaxTokens+1), 1); err == nil {
			t.Error("a line past the limit was taken")
		}
	}
}

func TestRawTextNeedsLanguages(t *testing.T) {
	if _, err := open(t, "", "").Translate("casa", core.Options{}); !errors.Is(err, core.ErrNoLanguages) {
		t.Errorf("got %v", err)
	}
}

func TestTheBeamHasALimit(t *testing.T) {
	if _, err := open(t, "es", "en").Translate("casa", core.Options{Beam: core.MaxBeam + 1}); err == nil {
		t.Error("a beam past the limit was searched")
	}
}

func TestSentencesThatTouchArePartedInALanguageWithSpaces(t *testing.T) {
	const source, want = "casa。家 casa。", "house。 家 house。"
	translator := open(t, "ja", "en")
	if got, err := translator.Translate(source, core.Options{}); got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if got, err := translator.Translate("<b>casa。</b>家 <i>casa</i>。", core.Options{Format: core.HTML}); got != "<b>house。</b> 家 <i>house</i>。" || err != nil {
		t.Errorf("as HTML: got %q, %v", got, err)
	}
	e, err := translator.Explain(source, 1, core.Options{})
	if err != nil || e.Translation != want || want[e.Sentences[1].Target.Start:] != "家 house。" {
		t.Errorf("explained as %+v, %v", e, err)
	}
	if got, _ := open(t, "ja", "zh").Translate(source, core.Options{}); strings.Contains(got, "。 ") {
		t.Errorf("Chinese gets a space: %q", got)
	}
}
