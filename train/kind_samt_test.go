package train_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

// parsed gives the English of madeUp its trees.
func parsed(c corpus.Corpus) corpus.Corpus {
	phrase := func(words []string) *tree.Tree {
		np := tree.New("NP")
		for i, word := range words {
			np.Children = append(np.Children, tree.New([]string{"NN", "MOD", "DT"}[len(words)-1-i], tree.New(word)))
		}
		return np
	}
	for _, pair := range c.Pairs {
		words := strings.Fields(strings.TrimSuffix(pair.Target, "."))
		verb := slices.IndexFunc(words, func(word string) bool { return strings.Contains(" sees has seeks wants ", " "+word+" ") })
		vp := tree.New("VP", tree.New("VBZ", tree.New(words[verb])), phrase(words[verb+1:]))
		c.Trees = append(c.Trees, corpus.Trees{Target: tree.New("S", phrase(words[:verb]), vp, tree.New(".", tree.New(".")))})
	}
	return c
}

func TestSAMTLearnsAToyLanguage(t *testing.T) {
	o := train.Options{Kind: "samt", From: "es", To: "en", MaxSize: 1e6}
	if _, err := train.Train([]corpus.Corpus{madeUp(1, 10)}, o); err == nil || !strings.Contains(err.Error(), "x.en.conllu") {
		t.Errorf("without trees: %v", err)
	}
	// The second corpus has no trees, and the tuning set is held out.
	translator := open(t, mustTrain(t, o, parsed(madeUp(1, 1200)), madeUp(2, 300)))
	const source = "El caballo lento busca un zorblat rojo. Este gato tiene 731 casas."
	got, err := translator.Translate(source, core.Options{})
	if want := "The slow horse seeks a red zorblat. This cat has 731 houses."; got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	if explained, _ := translator.Explain(source, 1, core.Options{}); !strings.Contains(fmt.Sprint(explained), "[NP] |||") {
		t.Errorf("no labelled rule is used: %v", explained)
	}
}

func TestInvertedGlueIsTunedAndStored(t *testing.T) {
	// Each word has one translation and the order is reversed, over far more words than a rule can span.
	reversed := func(pairs, length int) (c corpus.Corpus) {
		for i := range pairs {
			var source, target []string
			for j := range length {
				letter := string(rune('a' + (i*7+j*(1+i%3))%26))
				source, target = append(source, "ka"+letter), append([]string{"mo" + letter}, target...)
			}
			c.Pairs = append(c.Pairs, corpus.Pair{Source: strings.Join(source, " "), Target: strings.Join(target, " ")})
		}
		return c
	}
	o := train.Options{From: "es", To: "en", MaxSize: 1e6, InvertedGlue: true, Dev: []corpus.Corpus{reversed(20, 14)}}
	translator := open(t, mustTrain(t, o, reversed(26, 1), reversed(78, 2)))
	if !slices.Contains(translator.FeatureNames(), decoder.InvertedGlue) {
		t.Errorf("the features are %v", translator.FeatureNames())
	}
	pair := reversed(25, 24).Pairs[24]
	if got, err := translator.Translate(pair.Source, core.Options{}); got != pair.Target {
		t.Errorf("got %q (%v), want %q", got, err, pair.Target)
	}
}
