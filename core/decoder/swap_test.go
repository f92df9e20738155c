package decoder_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
)

// A swapProblem is a sentence of copied words, with swaps, joints and a weight for each word written.
type swapProblem struct {
	swaps  map[[3]int32]float64
	joints map[int32]float64
}

// pieces enumerates what covers a span as one piece, and sequences what covers it as any number.
func (p swapProblem) pieces(from, to int32) (all []output) {
	if to == from+1 {
		return []output{{[]string{fmt.Sprint(from)}, toyWeights["PassThrough"]}}
	}
	for mid := from + 1; mid < to; mid++ {
		if value, ok := p.swaps[[3]int32{from, mid, to}]; ok {
			all = append(all, concatenations(p.sequences(mid, to, nil), p.sequences(from, mid, nil), value)...)
		}
	}
	return all
}

func (p swapProblem) sequences(from, to int32, joints map[int32]float64) []output {
	all := p.pieces(from, to)
	for mid := from + 1; mid < to; mid++ {
		all = append(all, concatenations(p.sequences(from, mid, joints), p.pieces(mid, to), toyWeights["Glue"]+joints[mid])...)
	}
	return all
}

func concatenations(first, second []output, score float64) (all []output) {
	for _, a := range first {
		for _, b := range second {
			all = append(all, output{slices.Concat(a.words, b.words), a.score + b.score + score})
		}
	}
	return all
}

func TestSwapsAgainstEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	m := open(t, packRules(t, "[X] ||| unused ||| w0", map[string]float64{"Glue": toyWeights["Glue"], "PassThrough": toyWeights["PassThrough"], "Path": 1}))
	path, _ := m.Feature("Path")
	options := decoder.DefaultOptions()
	options.MaxSpan = 2 // which binds no swap
	d := decoder.New(m, options)
	for range 100 {
		var l lattice.Lattice
		p, length := swapProblem{map[[3]int32]float64{}, map[int32]float64{}}, 2+r.Int32N(5)
		feature := func() lattice.Feature { return lattice.Feature{ID: path, Value: float32(r.NormFloat64())} }
		for i := range length {
			l.Add(lattice.Arc{From: i, To: i + 1, Word: lattice.None})
			f := feature()
			l.AddJoint(i, f)
			p.joints[i] = float64(f.Value)
		}
		for range 8 {
			at, f := [3]int32{r.Int32N(length + 1), r.Int32N(length + 1), r.Int32N(length + 1)}, feature()
			slices.Sort(at[:])
			if _, seen := p.swaps[at]; !seen && at[0] < at[1] && at[1] < at[2] {
				l.AddSwap(at[0], at[1], at[2], f)
				p.swaps[at] = float64(f.Value)
			}
		}
		l.EachWord = append(l.EachWord, feature())

		want := p.sequences(0, length, p.joints)
		slices.SortFunc(want, func(a, b output) int { return cmp.Compare(b.score, a.score) })
		d.Decode(&l, len(want)+1)
		for _, o := range want {
			translation, ok := d.Next()
			if !ok {
				t.Fatalf("too few derivations with %v", p.swaps)
			}
			var words []string
			for _, word := range translation.Words {
				words = append(words, fmt.Sprint(word.Arc))
			}
			score, sum := o.score+float64(length)*float64(l.EachWord[0].Value), 0.0
			for f, value := range d.Features(nil)[:len(m.Weights)] {
				sum += m.Weights[f] * value
			}
			if !slices.Equal(words, o.words) || math.Abs(translation.Score-score) > 1e-5 || math.Abs(sum-score) > 1e-5 {
				t.Fatalf("got %v at %f, with features of %f; want %v at %f", words, translation.Score, sum, o.words, score)
			}
		}
		if _, ok := d.Next(); ok {
			t.Fatalf("too many derivations with %v", p.swaps)
		}
	}
}
