package decoder_test

import (
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/train/pack"
)

type placeless struct{}

func (placeless) Read(*lattice.Lattice)                 {}
func (placeless) Place([]float64, []int32, int32) bool  { return false }
func (placeless) AddFeatures([]float64, []int32, int32) {}

func TestAChainDropsWordsOnlyFromLongerSentences(t *testing.T) {
	rules := &grammar.Table{Labels: []string{"X"}, SourceWords: []string{"de"}, TargetWords: []string{"of"}, Rules: []grammar.Rule{
		{Source: []int32{0}}, {Source: []int32{0}, Target: []forest.Symbol{0}},
	}}
	blobs, err := pack.Blobs(pack.Model{Grammar: rules, Weights: map[string]float64{"WordPenalty": 1}}, pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	d := decoder.New(m, decoder.DefaultOptions())
	d.Chain(placeless{})
	word, _ := m.Words([]byte("de"))
	var l lattice.Lattice
	for i, want := range []int{1, 2, 3, 0} {
		l.Add(lattice.Arc{From: int32(i), To: int32(i + 1), Place: int32(i), Word: word, Copy: lattice.None})
		if !d.Decode(&l, 1) {
			t.Fatalf("%d words have no translation", i+1)
		}
		if best, _ := d.Next(); len(best.Words) != want {
			t.Errorf("%d words give %d, want %d", i+1, len(best.Words), want)
		}
	}
}
