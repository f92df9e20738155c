package train_test

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func TestQualityBest(t *testing.T) {
	o, best := train.Options{From: "es", To: "en", MaxSize: 1e5, Best: true}, core.Options{Quality: core.Best}
	model := mustTrain(t, o, madeUp(1, 1500))
	blob := model.Blobs[core.BestBlob]
	if size := len(folder.Gzip(blob)); size > 1e5 || model.BestBLEU < model.BLEU {
		t.Errorf("%d bytes, and BLEU %g after %g", size, model.BestBLEU, model.BLEU)
	}
	translator := open(t, model)
	if _, err := translator.Translate("El gato.", best); !errors.Is(err, core.ErrNoBest) {
		t.Errorf("without the blob, got %v", err)
	}
	if err := translator.OpenBest(blob); err != nil {
		t.Fatal(err)
	}

	t.Run("translates", func(t *testing.T) {
		terms, _ := glossary.New("es", "en", []glossary.Term{{Source: "gato", Target: "big old tom"}})
		o := core.Options{Quality: core.Best, Format: core.HTML, Glossary: terms}
		source, want := "El <b>caballo</b> lento busca un barco rojo. Este gato ve Zork.", "The slow <b>horse</b> seeks a red boat. This big old tom sees Zork."
		var got []byte
		var err error
		if got, err = translator.Append(nil, source, o); string(got) != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
		long := strings.Repeat("el gato ve ", 200)
		if n := testing.AllocsPerRun(2, func() { got, _ = translator.Append(got[:0], long, best) }); n > 0 || len(got) < len(long) {
			t.Errorf("%g allocations for %d bytes", n, len(got))
		}
	})

	t.Run("explains", func(t *testing.T) {
		e, err := translator.Explain("El caballo lento busca un barco rojo.", 5, best)
		if err != nil || !slices.Contains(e.Features, "BestChoice") {
			t.Fatal(e, err)
		}
		var sum func(core.Step) float64
		sum = func(step core.Step) float64 {
			for _, child := range step.Children {
				step.Score += sum(child)
			}
			return step.Score
		}
		s := e.Sentences[0]
		if total := sum(s.Derivation); math.Abs(total-s.Alternatives[0].Score) > 1e-3 {
			t.Errorf("the steps add up to %g, not %g", total, s.Alternatives[0].Score)
		}
		for _, c := range s.Alternatives {
			for i, value := range c.Features {
				c.Score -= value * e.Weights[i]
			}
			if math.Abs(c.Score) > 1e-3 {
				t.Errorf("the features of %q miss its score by %g", c.Text, c.Score)
			}
		}
	})

	t.Run("is the same on any cores, and changes no other blob", func(t *testing.T) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0)%2 + 1))
		again := mustTrain(t, o, madeUp(1, 1500))
		if !reflect.DeepEqual(again, model) {
			t.Error("the model differs")
		}
		o.Best = false
		if delete(again.Blobs, core.BestBlob); !reflect.DeepEqual(again.Blobs, mustTrain(t, o, madeUp(1, 1500)).Blobs) {
			t.Error("the default model differs")
		}
	})

	t.Run("refuses", func(t *testing.T) {
		o.Best = false
		if err := open(t, mustTrain(t, o, madeUp(2, 200))).OpenBest(blob); err == nil || !strings.Contains(err.Error(), "another model") {
			t.Errorf("with another model's blob, got %v", err)
		}
		if err := translator.OpenBest(blob[:len(blob)/2]); err == nil {
			t.Error("half a blob opens")
		}
		o.Best = true
		if _, err := train.Hiero([]corpus.Corpus{madeUp(1, 200)}, o); err == nil || !strings.Contains(err.Error(), "--dev") {
			t.Errorf("with nothing to tune on, got %v", err)
		}
	})
}
