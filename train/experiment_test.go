package train_test

import (
	"reflect"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func TestAnExperimentsModelsOweNothingToEachOther(t *testing.T) {
	corpora, o := []corpus.Corpus{madeUp(1, 300)}, train.Options{From: "es", To: "en", MaxSize: 1e6}
	experiment, err := train.NewExperiment(corpora, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, o.Kind = range []train.Kind{"crf", "tuple", "hiero", "crf"} {
		if got, err := experiment.Train(o); err != nil || !reflect.DeepEqual(got.Blobs, mustTrain(t, o, corpora...).Blobs) {
			t.Errorf("%s differs from a model that is trained alone: %v", o.Kind, err)
		}
	}
}

func TestOraclesUnfoldHeldOutPairs(t *testing.T) {
	held := []corpus.Pair{{Source: "Un gato rojo ve el perro.", Target: "A red cat sees the dog."}, {Source: "Un gato."}}
	got := train.Oracles([]corpus.Corpus{madeUp(1, 300)}, held, train.Options{From: "es", To: "en"})
	want := map[corpus.Pair]core.Oracle{held[0]: {Order: []int{0, 2, 1, 3, 4, 5, 6}, Ends: []bool{true, true, true, true, true, true, true}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
