package decoder_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
)

func TestInvertedGlue(t *testing.T) {
	for name, test := range map[string]struct {
		weights map[string]float64
		zones   [3]int32
		want    map[string]float64
	}{
		"own feature":     {weights: map[string]float64{"Glue": -1, "InvertedGlue": -3}, want: map[string]float64{"abc": -2, "bac": -4, "cab": -4, "cba": -6}},
		"counted as glue": {weights: map[string]float64{"Glue": -1}, want: map[string]float64{"abc": -2, "bac": -2, "cab": -2, "cba": -2}},
		"inside brackets": {weights: map[string]float64{"Glue": -1}, zones: [3]int32{0, 1, 0}, want: map[string]float64{"abc": -2}},
	} {
		options := decoder.DefaultOptions()
		options.InvertedGlue = true
		d := decoder.New(open(t, packRules(t, "[X] ||| unused ||| w0", test.weights)), options)
		var l lattice.Lattice
		for i, zone := range test.zones {
			l.Add(lattice.Arc{From: int32(i), To: int32(i) + 1, Word: lattice.None, Zone: zone})
		}
		d.Decode(&l, 100)
		got := map[string]float64{}
		for translation, ok := d.Next(); ok; translation, ok = d.Next() {
			var text strings.Builder
			for _, word := range translation.Words {
				text.WriteByte("abc"[word.Arc])
			}
			got[text.String()] += translation.Score
			_, weights := d.Weights()
			sum := 0.0
			for i, value := range d.Features(nil) {
				sum += weights[i] * value
			}
			if math.Abs(sum-translation.Score) > 1e-9 {
				t.Errorf("%s: the features of %s weigh %g, not %g", name, &text, sum, translation.Score)
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
