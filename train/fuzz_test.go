package train_test

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

// oddCorpora are pairs of texts, each with a sentence a line.
var oddCorpora = [][2]string{
	{"El perro ve un gato.", "The dog sees a cat."}, // one pair
	{"a", "b"}, // one word
	{"a b c d\na b c d\na b c d", ".\n7\n( ("},                       // no links
	{"1 2\n3,5\n2020", "2 1\n3.5\n1999"},                             // only numbers
	{"uno dos\nhttp://a.b/c {x} %s", "uno dos\nhttp://a.b/c {x} %s"}, // identical sides
	{strings.Repeat("a ", 40) + "\n" + strings.Repeat("b ", 256) + "\n" + strings.Repeat("c", 300), strings.Repeat("x ", 40) + "\ny\n" + strings.Repeat("z", 300)}, // long lines
	{"<s> [X] ||| </s> <unk>\n\x00 \ufffc \xff\n猫。犬。", "[X,1] <unk> </s> <s> |||\n\u2028 a \u200b\nCat. Dog."},                                                     // reserved words
	{" \n", "\n\u00a0"}, // nothing
}

// flatTree has a phrase for every two words.
func flatTree(sentence string) *tree.Tree {
	root := tree.New("S")
	for i, word := range strings.Fields(sentence) {
		if i%2 == 0 {
			root.Children = append(root.Children, tree.New("P"))
		}
		root.Children[i/2].Children = append(root.Children[i/2].Children, tree.New("W", tree.New(word)))
	}
	return root
}

// FuzzTrain expects of every kind, and of adapting, an error or a model that translates.
func FuzzTrain(f *testing.F) {
	const (
		tuned = 1 << iota
		best
		small
		unspaced
	)
	kinds := train.Kinds()
	for kind := range uint8(len(kinds) + 1) {
		for _, sides := range oddCorpora {
			f.Add(kind, uint8(0), sides[0], sides[1])
		}
		f.Add(kind, uint8(tuned|best|unspaced), "a b c d\nb c", "w x y z\nx y")
	}
	adapted, err := train.Train([]corpus.Corpus{madeUp(1, 5)}, train.Options{From: "es", To: "en", MaxSize: 1e5})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, kind, flags uint8, source, target string) {
		var c corpus.Corpus
		sources, targets := strings.Split(source, "\n"), strings.Split(target, "\n")
		for i := range min(len(sources), len(targets)) {
			c.Pairs = append(c.Pairs, corpus.Pair{Source: sources[i], Target: targets[i]})
			c.Trees = append(c.Trees, corpus.Trees{Source: flatTree(sources[i]), Target: flatTree(targets[i])})
		}
		o := train.Options{From: "es", To: "en", MaxSize: 1e5, TuningRounds: 1, Best: flags&best != 0}
		if flags&tuned != 0 {
			o.Dev = []corpus.Corpus{{Pairs: c.Pairs[:1]}}
		}
		if flags&small != 0 {
			o.MaxSize = int64(flags>>4) * 200
		}
		if flags&unspaced != 0 {
			o.From, o.To = "de", "ja"
		}
		var model *train.Result
		var err error
		if k := int(kind) % (len(kinds) + 1); k < len(kinds) {
			o.Kind = train.Kind(kinds[k])
			model, err = train.Train([]corpus.Corpus{c}, o)
		} else {
			model, err = train.Adapt(adapted.Blobs, []corpus.Corpus{c}, o)
		}
		if err != nil {
			if !isClear(err) {
				t.Fatalf("%q does not tell a user what is wrong", err)
			}
			return
		}
		if _, err := open(t, model).Translate(strings.ToValidUTF8(sources[0], "?"), core.Options{}); err != nil {
			t.Fatal(err)
		}
	})
}

func isClear(err error) bool {
	for _, cause := range []string{"no pair", "no rule could be learnt", " fits in ", "quality best"} {
		if strings.Contains(err.Error(), cause) {
			return true
		}
	}
	return false
}
