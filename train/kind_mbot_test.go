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

// bracketed gives most verbs of madeUp a particle, which English puts after the object, and both sides their trees.
func bracketed(c corpus.Corpus) corpus.Corpus {
	phrase := func(label, tag string, words ...string) *tree.Tree {
		node := tree.New(label)
		for _, word := range words {
			node.Children = append(node.Children, tree.New(tag, tree.New(word)))
		}
		return node
	}
	parse := func(sentence, before, after string) (*tree.Tree, string) {
		words := strings.Fields(strings.TrimSuffix(sentence, "."))
		at := slices.IndexFunc(words, func(word string) bool {
			return strings.Contains(" sees has seeks wants ve tiene busca quiere ", " "+word+" ")
		})
		vp := tree.New("VP", phrase("VG", "V", strings.Fields(before+" "+words[at])...), phrase("NP", "N", words[at+1:]...))
		vp.Children = append(vp.Children, phrase("", "PRT", strings.Fields(after)...).Children...)
		clause := tree.New("S", phrase("NP", "N", words[:at]...), vp)
		return tree.New("ROOT", clause, tree.New(".", tree.New("."))), strings.Join(clause.Yield(), " ") + "."
	}
	c.Trees = make([]corpus.Trees, len(c.Pairs))
	for i, pair := range c.Pairs {
		c.Trees[i].Source, c.Pairs[i].Source = parse(pair.Source, []string{"", "fuera", "atrás"}[i%3], "")
		c.Trees[i].Target, c.Pairs[i].Target = parse(pair.Target, "", []string{"", "out", "back"}[i%3])
	}
	return c
}

// particles is a word list, without trees. In so regular a language the aligner would not risk their long jump.
func particles() corpus.Corpus {
	return corpus.Corpus{Pairs: slices.Repeat([]corpus.Pair{{Source: "fuera", Target: "out"}, {Source: "atrás", Target: "back"}}, 900)}
}

func usesFragments(step core.Step) bool {
	return step.Discontiguous() || slices.ContainsFunc(step.Children, usesFragments)
}

func TestMBOTLearnsAVerbBracket(t *testing.T) {
	for _, fragments := range []int{0, 1} {
		o := train.Options{Kind: "mbot", Fragments: fragments, From: "es", To: "en", MaxSize: 1e6}
		model := mustTrain(t, o, bracketed(madeUp(1, 900)), particles())
		translator := open(t, model)
		if err := translator.OpenTrees(model.Blobs[core.TreesBlob]); err != nil {
			t.Fatal(err)
		}
		right, split := 0, 0
		for _, pair := range bracketed(madeUp(3, 100)).Pairs {
			explained, err := translator.Explain(pair.Source, 1, core.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if explained.Translation == pair.Target {
				right++
			}
			s := explained.Sentences[0]
			if !usesFragments(s.Derivation) {
				continue
			}
			if split++; !strings.Contains(s.SourceTree.String(), "(V ") || !strings.Contains(s.TargetTree.String(), "(V ") {
				t.Errorf("the trees are %v and %v", s.SourceTree, s.TargetTree)
			}
		}
		if right < 85 || (split > 0) != (fragments != 1) {
			t.Errorf("%d fragments: of 100 sentences, %d are right and %d use a discontiguous rule", fragments, right, split)
		}
	}
}

func TestMBOTKeepsFragmentsAroundAnything(t *testing.T) {
	translator := open(t, mustTrain(t, train.Options{Kind: "mbot", From: "es", To: "en", MaxSize: 1e6}, bracketed(madeUp(1, 900)), particles()))
	terms, err := glossary.Read("es", "en", "gato montés,wildcat")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"El perro fuera busca un zorblat.":               "The dog seeks a zorblat out.",
		"El perro atrás quiere 731 casas.":               "The dog wants 731 houses back.",
		"El perro fuera busca un gato montés.":           "The dog seeks a wildcat out.",
		"El perro fuera busca <b>un coche</b>.":          "The dog seeks <b>a car</b> out.",
		"El gato tiene un libro (fuera busca un coche).": "The cat has a book (seeks a car out).",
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
