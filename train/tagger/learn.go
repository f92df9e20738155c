// Package tagger trains the tagger of package core/tag, on a treebank or on induced word classes.
package tagger

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/core/tag"
)

// Chosen on the dev set of the English Web Treebank.
const (
	epochs  = 8
	margin  = 20  // in updates: by how much the right tag must win
	step    = 3   // in updates: the grid that weights are rounded to
	dropout = 0.1 // the share of tokens that are shown as unknown words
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
	keys    []int32 // ascending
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
	for epoch := range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for i := range examples {
			e := &examples[i]
			features := e.features[:]
			if random.Float64() < dropout { // so that the other features learn to tag unknown words
				features = features[tag.Lexical:]
			}
			rival, wrong := p.rival(features, e.tag)
			if !wrong {
				continue
			}
			missed := float32(epoch*len(examples)+i) / float32(epochs*len(examples))
			for _, f := range features {
				p.weights[f][e.tag]++
				p.weights[f][rival]--
				late[f][e.tag] += missed
				late[f][rival] -= missed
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
	places := make([]uint32, 1<<tag.KeyBits)
	for i := range examples {
		for _, key := range examples[i].features {
			places[key]++
		}
	}
	for key, count := range places {
		if count > 0 {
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
	sums[right] -= margin
	rival = uint8(slices.Index(sums, slices.Max(sums)))
	return rival, rival != right
}

// pack rounds the weights, and keeps the features that matter most, in about size bytes gzipped.
func (p *perceptron) pack(size int) []byte {
	const zero = tag.MaxWeight / 2
	tags := len(p.names)
	rows, worths := make([]byte, 0, len(p.keys)*tags), make([]float64, len(p.keys))
	greatest := float32(1)
	for f := range p.weights {
		greatest = max(greatest, slices.Max(p.weights[f][:]))
	}
	grid := min(step, float64(greatest)/float64(zero)) // finer where a few updates settled everything
	var useful []int
	for f := range p.keys {
		for _, weight := range p.weights[f][:tags] {
			level := max(-zero, min(int(math.Round(float64(weight)/grid)), tag.MaxWeight-zero))
			rows = append(rows, byte(zero+level))
			worths[f] += float64(level * level)
		}
		if worths[f] *= math.Sqrt(float64(p.counts[f])); worths[f] > 0 {
			useful = append(useful, f)
		}
	}
	slices.SortStableFunc(useful, func(a, b int) int { return cmp.Compare(worths[b], worths[a]) })
	var keys []int32
	var kept []byte
	for _, f := range slices.Sorted(slices.Values(useful[:min(len(useful), size/featureBytes, tag.MaxFeatures)])) {
		keys, kept = append(keys, p.keys[f]), append(kept, rows[f*tags:][:tags]...)
	}
	return tag.Pack(p.names, keys, kept)
}
