package train_test

import (
	"slices"
	"strings"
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

// Both verbs become "seeks", so only the source tells which "banco" is meant.
func TestCRFReadsTheSourceContext(t *testing.T) {
	c := madeUp(1, 600)
	for i, pair := range c.Pairs[:200] {
		sense := [][2]string{{"ocupa", "bench"}, {"atraca", "bank"}}[i%2]
		c.Pairs[i].Source = strings.TrimSuffix(pair.Source, ".") + " y " + sense[0] + " un banco."
		c.Pairs[i].Target = strings.TrimSuffix(pair.Target, ".") + " and seeks a " + sense[1] + "."
	}
	const limit = 20_000
	for features, differ := range map[string]bool{"trs,ctx": true, "trs,trg,lm": false} {
		o := train.Options{Kind: "crf", CRF: crf.Options{Plain: true, Features: features}, From: "es", To: "en", MaxSize: limit, TuningRounds: 1}
		result := mustTrain(t, o, c)
		got, err := open(t, result).Translate("Este gato ocupa un banco. Este gato atraca un banco.", core.Options{})
		if err != nil || differ != (got == "This cat seeks a bench. This cat seeks a bank.") {
			t.Errorf("with %s: %q, %v", features, got, err)
		}
		if result.Size > limit || result.Features == 0 {
			t.Errorf("with %s: %d weights in %d bytes", features, result.Features, result.Size)
		}
	}
}
