package tagger

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models/folder"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func treebank(t testing.TB, name string) []tree.Sentence {
	return must(files.Parse(shared.Path(t, "data/trees/"+name+".conllu.gz"), tree.ReadCoNLLU))
}

func TestAccuracy(t *testing.T) {
	for _, c := range []struct {
		language, train, test string
		size                  int
		least                 float64
	}{
		{"en", "en-ewt/train", "en-ewt/test", DefaultSize, 93},
		{"en", "en-ewt/train", "en-ewt/test", 40_000, 92},
		{"fr", "fr-gsd/dev", "fr-gsd/test", DefaultSize, 92},
		{"es", "es-gsd/dev", "es-gsd/test", DefaultSize, 90},
		{"de", "de-gsd/dev", "de-gsd/test", DefaultSize, 85},
	} {
		packed := must(FromTreebank(treebank(t, c.train), c.language, c.size))
		tokens, words := Score(must(tag.Open(packed)), treebank(t, c.test), c.language)
		size := len(folder.Gzip(packed))
		t.Logf("%s: %.1f%% of words, %.1f%% of tokens, %d bytes gzipped", c.test, words.Percent(), tokens.Percent(), size)
		if min(tokens.Percent(), words.Percent()) < c.least || size > c.size*11/10 {
			t.Errorf("%s: want %v%% in about %d bytes", c.test, c.least, c.size)
		}
	}
}

// conllu spells out rows of "ID FORM UPOS", with a final _ where no space follows.
func conllu(rows string) []tree.Sentence {
	var file strings.Builder
	for row := range strings.SplitSeq(rows, "; ") {
		f, misc := strings.Fields(row), "_"
		if len(f) > 3 {
			misc = "SpaceAfter=No"
		}
		fmt.Fprintf(&file, "%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t%s\n", f[0], f[1], f[2], misc)
	}
	return must(tree.ReadCoNLLU(strings.NewReader(file.String())))
}

func TestTreebankWordsAreMappedToTokens(t *testing.T) {
	for _, c := range []struct{ language, rows, want string }{
		{"fr", "1 L' DET _; 2 eau NOUN; 3-4 du _; 3 de ADP; 4 le DET; 5 lac NOUN", "l'/DET eau/NOUN du/ADP+DET lac/NOUN"},
		{"en", "1 I PRON; 2-3 don't _; 2 do AUX; 3 n't PART; 4 owe VERB; 5 1,200 NUM", "i/PRON do/AUX n't/PART owe/VERB <num>/NUM"},
		{"en", "1 a DET; 2 well ADV _; 3 - PUNCT _; 4 known ADJ; 5 cat NOUN", "a/DET well-known/ADJ cat/NOUN"},
		{"en", "1 a DET; 2 cat _", ""},
	} {
		var got []string
		eachLabelled(conllu(c.rows), c.language, func(s *text.Sentence, labels []string) {
			for i, label := range labels {
				got = append(got, string(s.Key(i))+"/"+label)
			}
		})
		if strings.Join(got, " ") != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestScoreCountsEveryWord(t *testing.T) {
	allNouns := must(tag.Open(tag.Pack([]string{"NOUN"}, nil, nil)))
	tokens, words := Score(allNouns, conllu("1 eau NOUN; 2-3 du _; 2 de ADP; 3 le DET; 4 lac NOUN _; 5 . PUNCT"), "fr")
	if tokens != (Accuracy{2, 4}) || words != (Accuracy{2, 5}) {
		t.Errorf("got %v of tokens and %v of words", tokens, words)
	}
}

func TestInducedClassesGroupLikeWords(t *testing.T) {
	tagger := must(tag.Open(must(FromText(shared.Lines(t, "data/fr-en/train/tatoeba.fr.gz")[:20_000], "fr", DefaultSize))))
	tags := func(line string) []uint8 {
		tokenizer := text.NewTokenizer("fr")
		tokenizer.Reset(line)
		tokenizer.Next()
		return new(tag.Reading).Tag(tagger, &tokenizer.Sentence, len(tokenizer.Tokens))
	}
	// Nouns fill several classes.
	var nouns []uint8
	for _, noun := range strings.Fields("voiture maison guitare robe pomme montre lettre chemise idée erreur") {
		nouns = append(nouns, tags("Il veut acheter une " + noun + ".")[4])
	}
	known, unknown := tags("Il veut acheter une voiture."), tags("Il veut blorguer une flimpature.")
	if unknown[2] != known[2] || !slices.Contains(nouns, unknown[4]) || slices.Contains(nouns, known[2]) || slices.Contains(nouns, known[3]) {
		t.Errorf("known words have the classes %v, unknown ones %v, and nouns %v", known, unknown, nouns)
	}
}

func BenchmarkTag(b *testing.B) {
	tagger := must(tag.Open(must(FromTreebank(treebank(b, "en-ewt/train"), "en", DefaultSize))))
	var sentences []*text.Sentence
	tokens := 0
	for _, s := range treebank(b, "en-ewt/dev") {
		tokenizer := text.NewTokenizer("en")
		if tokenizer.Reset(s.Text); tokenizer.Next() {
			sentences, tokens = append(sentences, &tokenizer.Sentence), tokens+len(tokenizer.Tokens)
		}
	}
	var reading tag.Reading
	for b.Loop() {
		for _, s := range sentences {
			reading.Tag(tagger, s, len(s.Tokens))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*tokens), "ns/token")
}
