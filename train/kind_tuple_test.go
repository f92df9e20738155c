package train_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/pack"
)

func tupleOptions() train.Options {
	return train.Options{Kind: "tuple", From: "es", To: "en", MaxSize: 1e6}
}

func TestTuplesLearnAToyLanguage(t *testing.T) {
	for _, order := range []int{2, 3} {
		o := tupleOptions()
		o.TupleOrder, o.Best = order, order == 3
		model := mustTrain(t, o, madeUp(1, 1500))
		if ngrams, err := ngram.Open(model.Blobs[decoder.NGramBlob(1)]); err != nil || ngrams.Order() != order {
			t.Fatalf("the tuple model is not of order %d (%v)", order, err)
		}
		translator, quality := open(t, model), core.Fast
		if o.Best {
			if quality = core.Best; translator.OpenBest(model.Blobs[core.BestBlob]) != nil {
				t.Fatal("the blob for the quality best does not open")
			}
		}
		got, err := translator.Translate("El caballo lento busca un zorblat. Este gato (un libro rojo) tiene 731 casas.", core.Options{Quality: quality})
		if want := "The slow horse seeks a zorblat. This cat (a red book) has 731 houses."; got != want {
			t.Errorf("order %d: got %q (%v), want %q", order, got, err, want)
		}
	}
}

func TestAChainReportsWhatItsPlacesScore(t *testing.T) {
	blobs := mustTrain(t, tupleOptions(), madeUp(1, 300)).Blobs
	packed, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	exact := &train.Result{}
	if exact.Blobs, err = pack.Blobs(pack.Unpack(packed), pack.Options{Lossless: true, Features: true}); err != nil {
		t.Fatal(err)
	}
	translator := open(t, exact)
	names, weights := translator.FeatureNames(), packed.NamedWeights()
	weights[pack.Folded] = 1
	jumped := false
	for _, c := range translator.Candidates("El caballo lento busca un zorblat rojo.", 200) {
		sum := 0.0
		for i, value := range c.Features {
			sum += value * weights[names[i]]
		}
		if math.Abs(sum-c.Score) > 1e-3 {
			t.Fatalf("%q scores %v, but its features %v", c.Text, c.Score, sum)
		}
		jumped = jumped || c.Features[slices.Index(names, decoder.OrientationFeatures[1])] != 0
	}
	if !jumped {
		t.Error("no candidate jumps back")
	}
}

func TestTuplesFromTinyCorporaCoverAnySentence(t *testing.T) {
	for _, pairs := range []int{1, 2, 10} {
		model := mustTrain(t, tupleOptions(), madeUp(1, pairs))
		if again := mustTrain(t, tupleOptions(), madeUp(1, pairs)); !reflect.DeepEqual(model.Blobs, again.Blobs) {
			t.Errorf("%d pairs give other bytes the second time", pairs)
		}
		got, err := open(t, model).Translate(strings.Repeat("rojo perro-gato) «Xqzzy» el ", 100), core.Options{})
		if err != nil || strings.Count(got, "Xqzzy") != 100 {
			t.Errorf("from %d pairs: %q (%v)", pairs, got, err)
		}
	}
}

func TestTuplesRefuseWhatTheyCannotDo(t *testing.T) {
	corpora := []corpus.Corpus{madeUp(1, 10)}
	longer, inverted := tupleOptions(), tupleOptions()
	longer.TupleOrder, inverted.InvertedGlue = 4, true
	for want, o := range map[string]train.Options{"--tuple-order is 2 or 3": longer, "no --inverted-glue": inverted} {
		if _, err := train.Train(corpora, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := train.Adapt(mustTrain(t, tupleOptions(), corpora...).Blobs, corpora, train.Options{From: "es", To: "en"})
	if err == nil || !strings.Contains(err.Error(), "only a hiero model") {
		t.Errorf("adapting: %v", err)
	}
}
