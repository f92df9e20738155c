package train_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

// bracketed gives two verbs of madeUp an English particle that follows their object, and both sides their trees.
func bracketed(c corpus.Corpus) corpus.Corpus {
	leaves := func(tag string, words []string) (nodes []*tree.Tree) {
		for _, word := range words {
			nodes = append(nodes, tree.New(tag, tree.New(word)))
		}
		return nodes
	}
	parse := func(sentence string, particle []string) *tree.Tree {
		words := strings.Fields(strings.TrimSuffix(sentence, "."))
		verb := slices.IndexFunc(words, func(word string) bool {
			return strings.Contains(" sees has seeks wants ve tiene busca quiere ", " "+word+" ")
		})
		object := tree.New("NP", leaves("N", words[verb+1:])...)
		vp := tree.New("VP", slices.Concat(leaves("V", words[verb:verb+1]), []*tree.Tree{object}, leaves("PRT", particle))...)
		return tree.New("S", tree.New("NP", leaves("N", words[:verb])...), vp, tree.New(".", tree.New(".")))
	}
	for i, pair := range c.Pairs {
		var particle []string
		if strings.Contains(pair.Target, "seeks") {
			particle = []string{"out"}
		} else if strings.Contains(pair.Target, "wants") {
			particle = []string{"back"}
		}
		target := parse(pair.Target, particle)
		c.Trees = append(c.Trees, corpus.Trees{Source: parse(pair.Source, nil), Target: target})
		c.Pairs[i].Target = strings.TrimSuffix(strings.Join(target.Yield(), " "), " .") + "."
	}
	return c
}

func usesFragments(step core.Step) bool {
	return step.Discontiguous() || slices.ContainsFunc(step.Children, usesFragments)
}

func TestMBOTLearnsAVerbBracket(t *testing.T) {
	for _, fragments := range []int{0, 1} {
		o := train.Options{Kind: "mbot", Fragments: fragments, From: "es", To: "en", MaxSize: 1e6}
		// The second corpus has no trees.
		model := mustTrain(t, o, bracketed(madeUp(1, 900)), corpus.Corpus{Pairs: bracketed(madeUp(2, 100)).Pairs})
		translator := open(t, model)
		if err := translator.OpenTrees(model.Blobs[core.TreesBlob]); err != nil {
			t.Fatal(err)
		}
		split := 0
		for _, pair := range bracketed(madeUp(3, 100)).Pairs {
			explained, err := translator.Explain(pair.Source, 1, core.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if explained.Translation != pair.Target {
				t.Errorf("%d fragments: got %q, want %q", fragments, explained.Translation, pair.Target)
			}
			if usesFragments(explained.Sentences[0].Derivation) {
				split++
			}
		}
		if (split > 0) != (fragments != 1) {
			t.Errorf("%d fragments: %d sentences use a discontiguous rule", fragments, split)
		}
	}
}

func TestMBOTKeepsFragmentsAroundAnything(t *testing.T) {
	translator := open(t, mustTrain(t, train.Options{Kind: "mbot", From: "es", To: "en", MaxSize: 1e6}, bracketed(madeUp(1, 900))))
	terms, err := glossary.Read("es", "en", "gato montés,wildcat")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"El perro busca un zorblat rojo.":          "The dog seeks a red zorblat out.",
		"El perro quiere 731 casas.":               "The dog wants 731 houses back.",
		"El perro busca un gato montés.":           "The dog seeks a wildcat out.",
		"El perro busca <b>un coche rojo</b>.":     "The dog seeks <b>a red car</b> out.",
		"El gato tiene un libro (busca un coche).": "The cat has a book (seeks a car out).",
		"Xyzzy plugh": "Xyzzy plugh",
	} {
		if got, err := translator.Translate(source, core.Options{Glossary: terms, Format: core.HTML}); got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func TestMBOTRefusesWhatItCannotLearn(t *testing.T) {
	for _, c := range []struct {
		corpus  corpus.Corpus
		options train.Options
		want    string
	}{
		{parsed(madeUp(1, 10)), train.Options{}, "trees of both languages"},
		{bracketed(madeUp(1, 10)), train.Options{Fragments: -1}, "at least 1"},
		{bracketed(madeUp(1, 10)), train.Options{Best: true}, "--quality best"},
	} {
		c.options.Kind, c.options.From, c.options.To = "mbot", "es", "en"
		if _, err := train.Train([]corpus.Corpus{c.corpus}, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
