package align

import (
	"regexp"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/train/metrics"
)

func TestHansards(t *testing.T) {
	// The training text is raw and has no accents. The gold text is tokenised,
	// and spells out elisions and contractions.
	words := regexp.MustCompile(`\b(?:mr|mrs|ms|hon|m)\.|\pL+'|[\pL\d]+|\S`)
	englishWords := regexp.MustCompile(`\b(?:mr|mrs|ms|hon)\.|'s\b|[\pL\d]+|\S`)
	spelt := map[string]string{
		"au": "a le", "aux": "a les", "du": "de le", "des": "de les", "c'": "ce", "d'": "de", "j'": "je", "l'": "le",
		"m'": "me", "n'": "ne", "s'": "se", "t'": "te", "qu'": "que", "jusqu'": "jusque", "lorsqu'": "lorsque", "puisqu'": "puisque",
	}
	french, english := shared.Lines(t, "data/alignments/hansards/train.fr.gz"), shared.Lines(t, "data/alignments/hansards/train.en.gz")
	for i := range french {
		tokens := words.FindAllString(strings.ToLower(french[i]), -1)
		for j, token := range tokens {
			if full, ok := spelt[token]; ok {
				tokens[j] = full
			}
		}
		french[i] = strings.Join(tokens, " ")
		english[i] = strings.Join(englishWords.FindAllString(strings.ToLower(english[i]), -1), " ")
	}
	for _, line := range shared.Lines(t, "data/alignments/hansards/gold.fr.gz") {
		french = append(french, string(withoutAccents(line)))
	}
	english = append(english, shared.Lines(t, "data/alignments/hansards/gold.en.gz")...)
	checkErrorRate(t, "hansards", french, english, 0.07)
}

func TestEuroparl(t *testing.T) {
	var text [2][]string
	for side, language := range []string{"es", "en"} {
		for _, part := range []string{"train", "gold"} {
			text[side] = append(text[side], shared.Lines(t, "data/alignments/europarl-es-en/"+part+"."+language+".gz")...)
		}
	}
	checkErrorRate(t, "europarl-es-en", text[source], text[target], 0.235)
}

// checkErrorRate aligns a text that ends with the sentences of a gold set.
func checkErrorRate(t *testing.T, set string, sources, targets []string, limit float64) {
	t.Helper()
	gold, err := files.Parse(shared.Path(t, "data/alignments/"+set+"/gold.align.gz"), ReadGold)
	if err != nil {
		t.Fatal(err)
	}
	links := alignLines(sources, targets)
	score := metrics.AER(links[len(links)-len(gold):], gold)
	t.Logf("%+.4v", score)
	if score.ErrorRate > limit {
		t.Errorf("the error rate is above %v", limit)
	}
}

func BenchmarkMulti30k(b *testing.B) {
	corpus := NewCorpus(shared.Lines(b, "data/multi30k/train.de.gz"), shared.Lines(b, "data/multi30k/train.en.gz"))
	for b.Loop() {
		Align(corpus, Options{}, nil)
	}
}
