// Package tagger trains the tagger of package core/tag, on a treebank or on induced word classes.
package tagger

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/core/tag"
)

var (
	Epochs          = 8
	Margin  float32 = 12
	Dropout         = 0.2
	Step            = 3.0
	Least           = 2
)

// An example is a token's features, given the right tags before it, and its own tag.
type example struct {
	features tag.Features
	tag      uint8
}

type weights [tag.MaxTags]float32

// A perceptron has the averaged weights of each feature.
type perceptron struct {
	names   []string
	keys    []int32 // ascending; the first stands for all that are too rare
	weights []weights
	counts  []int
}

// learn trains an averaged perceptron with a margin. It renumbers the examples' features.
func learn(names []string, examples []example) *perceptron {
	p := &perceptron{names: names}
	p.number(examples)
	p.weights = make([]weights, len(p.keys))
	late := make([]weights, len(p.keys)) // each update, times the share of training that it missed
	random := rand.New(rand.NewPCG(1, 2))
	for epoch := range Epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for i := range examples {
			e := &examples[i]
			features := e.features[:]
			if random.Float64() < Dropout { // so that the other features learn to tag unknown words
				features = features[tag.Lexical:]
			}
			rival, wrong := p.rival(features, e.tag)
			if !wrong {
				continue
			}
			missed := float32(epoch*len(examples)+i) / float32(Epochs*len(examples))
			for _, f := range features {
				if f != 0 {
					p.weights[f][e.tag]++
					p.weights[f][rival]--
					late[f][e.tag] += missed
					late[f][rival] -= missed
				}
			}
		}
	}
	for f := range p.weights {
		for t := range names {
			p.weights[f][t] -= late[f][t]
		}
	}
	return p
}

// number replaces the examples' keys by their places in p.keys.
func (p *perceptron) number(examples []example) {
	var all []uint32
	for i := range examples {
		all = append(all, examples[i].features[:]...)
	}
	places := make([]uint32, slices.Max(all)+1)
	for _, key := range all {
		places[key]++
	}
	p.keys, p.counts = []int32{0}, []int{0}
	for key, count := range places {
		if places[key] = 0; int(count) >= Least {
			places[key] = uint32(len(p.keys))
			p.keys, p.counts = append(p.keys, int32(key)), append(p.counts, int(count))
		}
	}
	for i := range examples {
		for j, key := range examples[i].features {
			examples[i].features[j] = places[key]
		}
	}
}

// rival returns the best of the wrong tags, and whether the right one fails to beat it by the margin.
func (p *perceptron) rival(features []uint32, right uint8) (rival uint8, near bool) {
	var all weights
	sums := all[:len(p.names)]
	for _, f := range features {
		for t, weight := range p.weights[f][:len(sums)] {
			sums[t] += weight
		}
	}
	sums[right] -= Margin
	rival = uint8(slices.Index(sums, slices.Max(sums)))
	return rival, rival != right
}

// pack rounds the weights, and keeps the features that matter most, up to a number.
func (p *perceptron) pack(most int) []byte {
	const zero = tag.MaxWeight / 2
	rows, worths := make([][]byte, len(p.keys)), make([]float64, len(p.keys))
	for f := range rows {
		for _, weight := range p.weights[f][:len(p.names)] {
			level := max(-zero, min(int(math.Round(float64(weight)/Step)), tag.MaxWeight-zero))
			rows[f] = append(rows[f], byte(zero+level))
			worths[f] += float64(level * level)
		}
		worths[f] *= math.Sqrt(float64(p.counts[f]))
	}
	least := slices.Sorted(slices.Values(worths))[max(0, len(worths)-1-min(most, tag.MaxFeatures))]
	var keys []int32
	var kept []byte
	for f, worth := range worths {
		if worth > least {
			keys, kept = append(keys, p.keys[f]), append(kept, rows[f]...)
		}
	}
	return tag.Pack(p.names, keys, kept)
}
