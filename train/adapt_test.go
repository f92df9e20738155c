package train_test

import (
	"bytes"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/pack"
)

// toyBase has enough text for every part of a model, and too much for a translation memory.
var toyBase = sync.OnceValues(func() (*train.Result, error) {
	return train.Hiero([]corpus.Corpus{madeUp(1, 5000)}, train.Options{From: "es", To: "en", MaxSize: 4e5, Dev: []corpus.Corpus{madeUp(2, 30)}})
})

func base(t *testing.T) *train.Result {
	t.Helper()
	model, err := toyBase()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// atSea is a domain of the toy language, with a new word and another sense of an old one.
func atSea(pairs int) corpus.Corpus {
	c := madeUp(3, pairs)
	source, target := strings.NewReplacer("caballo", "timón"), strings.NewReplacer("horse", "rudder", "boat", "vessel")
	for i, pair := range c.Pairs {
		c.Pairs[i] = corpus.Pair{Source: source.Replace(pair.Source), Target: target.Replace(pair.Target)}
	}
	return c
}

func pairsOf(sides ...string) (c corpus.Corpus) {
	for pair := range slices.Chunk(sides, 2) {
		c.Pairs = append(c.Pairs, corpus.Pair{Source: pair[0], Target: pair[1]})
	}
	return c
}

func mustAdapt(t *testing.T, from *train.Result, o train.Options, corpora ...corpus.Corpus) *train.Result {
	t.Helper()
	o.From, o.To = "es", "en"
	result, err := train.Adapt(from.Blobs, corpora, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func expect(t *testing.T, translator *core.Translator, o core.Options, sides ...string) {
	t.Helper()
	for _, pair := range pairsOf(sides...).Pairs {
		if got, err := translator.Translate(pair.Source, o); got != pair.Target {
			t.Errorf("%q: got %q (%v), want %q", pair.Source, got, err, pair.Target)
		}
	}
}

func TestUnpackingLosesNothing(t *testing.T) {
	before := base(t)
	packed, err := decoder.Open(folder.InMemory(before.Blobs))
	if err != nil || len(packed.NGrams) < 2 || len(packed.Extras) == 0 {
		t.Fatalf("the base lacks a class model or extra blobs (%v)", err)
	}
	blobs, err := pack.Blobs(pack.Unpack(packed), pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range before.Blobs {
		if name != decoder.GrammarBlob && !bytes.Equal(blobs[name], data) {
			t.Errorf("%s differs", name)
		}
	}
	old, repacked := open(t, before), open(t, &train.Result{Blobs: blobs})
	for _, pair := range atSea(100).Pairs {
		want, got := old.Candidates(pair.Source, 10), repacked.Candidates(pair.Source, 10)
		if !slices.EqualFunc(got, want, func(a, b core.Candidate) bool { return a.Text == b.Text && a.Score == b.Score }) {
			t.Fatalf("%s: got %v, want %v", pair.Source, got, want)
		}
	}
}

func TestAdaptingLearnsAndKeeps(t *testing.T) {
	for name, test := range map[string]struct {
		pairs int
		dev   []corpus.Corpus
		tuned bool
	}{
		"a handful": {pairs: 20},
		"untuned":   {pairs: 200},
		"with dev":  {pairs: 200, dev: []corpus.Corpus{{Pairs: atSea(240).Pairs[200:]}}, tuned: true},
		"held out":  {pairs: 1500, tuned: true},
	} {
		t.Run(name, func(t *testing.T) {
			model := mustAdapt(t, base(t), train.Options{Dev: test.dev}, atSea(test.pairs))
			if model.Pairs != test.pairs || test.tuned != (model.TunedOn > 0) {
				t.Errorf("learnt from %d pairs and tuned on %d", model.Pairs, model.TunedOn)
			}
			expect(t, open(t, model), core.Options{},
				"Este timón tiene 731 casas.", "This rudder has 731 houses.",
				"El caballo lento busca 731 casas.", "The slow horse seeks 731 houses.")
			if test.pairs > 20 {
				expect(t, open(t, model), core.Options{}, "Un barco rojo tiene 731 casas.", "A red vessel has 731 houses.")
			}
		})
	}
}

func TestAdaptingAgain(t *testing.T) {
	first := mustAdapt(t, base(t), train.Options{}, atSea(200), pairsOf("Un gato.", "One cat!", "Un perro.", "One dog!", "Un perro.", "One dog!"))
	second := mustAdapt(t, first, train.Options{}, pairsOf("Un perro.", "A hound.", "El faro.", "The lighthouse."))
	expect(t, open(t, second), core.Options{},
		"Un gato. Un perro.", "One cat! A hound.", "El faro busca este timón.", "The lighthouse seeks this rudder.")
	if got, want := slices.Sorted(maps.Keys(second.Blobs)), slices.Sorted(maps.Keys(first.Blobs)); !slices.Equal(got, want) || second.Blobs[memory.BlobName] == nil {
		t.Errorf("got the blobs %v, want %v", got, want)
	}
}

func TestAdaptingKeepsToTheSize(t *testing.T) {
	from := base(t)
	limit := mustAdapt(t, from, train.Options{}, atSea(200)).Size - 100
	model := mustAdapt(t, from, train.Options{MaxSize: limit}, atSea(200))
	if size := folder.DownloadSize(model.Blobs); size > limit || size != model.Size || model.Rules < from.Rules {
		t.Errorf("%d rules in %d bytes, from %d rules and a limit of %d", model.Rules, size, from.Rules, limit)
	}
	for _, size := range []int64{from.Size - 1, from.Size + 100} {
		_, err := train.Adapt(from.Blobs, []corpus.Corpus{atSea(200)}, train.Options{From: "es", To: "en", MaxSize: size})
		if err == nil || !strings.Contains(err.Error(), "no adapted model fits") {
			t.Errorf("in %d bytes: got %v", size, err)
		}
	}
}

func TestAdaptingGivesTheSameBytes(t *testing.T) {
	a, b, o := atSea(100), madeUp(4, 50), train.Options{Dev: []corpus.Corpus{atSea(20)}}
	want := mustAdapt(t, base(t), o, a, b)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	if !reflect.DeepEqual(mustAdapt(t, base(t), o, b, a), want) {
		t.Error("the model depends on the files' order or the number of cores")
	}
}
