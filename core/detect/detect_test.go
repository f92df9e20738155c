package detect

import (
	"testing"

	"github.com/treeling-mt/treeling/internal/shared"
)

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"¿Dónde está la estación?": "es",
		"WHERE IS THE STATION?":    "en",
		"Où est la gare ?":         "fr",
		"Wo ist der Bahnhof?":      "de",
		"":                         Unknown,
		"12 345 :-)":               Unknown,
		"Где находится вокзал?":                              Unknown,
		"駅はどこですか。教えてください。":                                   Unknown,
		"Gdzie jest dworzec kolejowy? Szukam go od godziny.": Unknown,
	} {
		results := Detect(text)
		last, sum := results[len(results)-1], 0.0
		for i, r := range results {
			if sum += r.Confidence; i > 0 && r.Confidence > results[i-1].Confidence {
				t.Errorf("%q: %v is out of order", text, results)
			}
		}
		if results[0].Language != want || last.Language != Unknown || last.Confidence <= 0 || sum > 1 {
			t.Errorf("%q: got %v, want %s first and a share for %s last", text, results, want, Unknown)
		}
	}
}

func TestHeldOutSentences(t *testing.T) {
	for _, file := range []string{"de-en/dev/tatoeba.de", "es-en/dev/tatoeba.en", "es-en/dev/tatoeba.es", "fr-en/dev/tatoeba.fr", "de-en/dev/flores.de", "es-en/dev/flores.en", "es-en/dev/flores.es", "fr-en/dev/flores.fr"} {
		lines, right := shared.Lines(t, "data/"+file+".gz"), 0
		for _, line := range lines {
			if Detect(line)[0].Language == file[len(file)-2:] {
				right++
			}
		}
		if t.Logf("%s: %d of %d", file, right, len(lines)); right*100 < len(lines)*98 {
			t.Errorf("%s: under 98%% right", file)
		}
	}
}
