package train_test

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/crf"
)

func TestCRFLearnsAToyLanguage(t *testing.T) {
	for _, options := range []crf.Options{{}, {Plain: true, Features: "trs,ctx,trg"}} {
		result := mustTrain(t, train.Options{Kind: "crf", CRF: options, From: "es", To: "en", MaxSize: 1e6}, madeUp(1, 1500))
		translator := open(t, result)
		const source = "El caballo lento busca un gato rojo. Este gato tiene 731 casas."
		expect(t, translator, core.Options{}, source, "The slow horse seeks a red cat. This cat has 731 houses.")
		explained, err := translator.Explain(source, 1, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		weight := func(name string) float64 { return explained.Weights[slices.Index(explained.Features, name)] }
		if slices.Contains(explained.Features, "LanguageModel") != options.UsesLM() || options.Plain && weight("CRFContext") != weight("CRFBigram") {
			t.Errorf("%+v has %v, weighing %v", options, explained.Features, explained.Weights)
		}
	}
}
