package order

import (
	"math"
	"slices"
)

// Padding is how many words of edge stand on either side in Reading.Words and Reading.Vectors.
const Padding = 2

// A Reading is a network's view of one sentence. It reuses its memory, and is for one goroutine.
//
// Every product is rounded by a conversion, so that no machine fuses it with a sum.
type Reading struct {
	Words   []Word
	Vectors []Vector
	network *Network
	places  [][Roles]Layer
}

// Read starts on a sentence.
func (r *Reading) Read(n *Network, words []Word) {
	before, after := WordOf("<s>"), WordOf("</s>")
	r.network, r.Vectors = n, r.Vectors[:0]
	r.Words = append(append(append(r.Words[:0], before, before), words...), after, after)
	for _, word := range r.Words {
		a, b, c := n.Row(word[0]), n.Row(word[1]), n.Row(word[2])
		var v Vector
		for i := range v {
			v[i] = a[i] + b[i] + c[i]
		}
		r.Vectors = append(r.Vectors, v)
	}
	r.places = slices.Grow(r.places[:0], len(words)+1)[:len(words)+1]
	var left, right Layer
	for place := range r.places {
		parts := &r.places[place]
		*parts = [Roles]Layer{Left: left, Right: right}
		for k, input := range &Inputs {
			parts[input.Role].addProduct(&n.Matrices[k], &r.Vectors[Padding+place+input.Offset])
		}
		left, right = parts[Left], parts[Right]
		for i := range Hidden {
			parts[From][i] -= left[i]
			parts[Mid][i] += left[i] - right[i]
			parts[To][i] += right[i]
		}
	}
}

func (l *Layer) addProduct(matrix *[Hidden]Vector, v *Vector) {
	v0, v1, v2, v3, v4, v5, v6, v7 := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
	for i := range l {
		m := &matrix[i]
		l[i] += (float32(m[0]*v0) + float32(m[1]*v1)) + (float32(m[2]*v2) + float32(m[3]*v3)) +
			((float32(m[4]*v4) + float32(m[5]*v5)) + (float32(m[6]*v6) + float32(m[7]*v7)))
	}
}

// Swap returns the natural log odds that words [from, mid) and [mid, to) swap, and fills in the hidden layer.
func (r *Reading) Swap(hidden *Layer, from, mid, to int) float32 {
	a, b, c, bias := &r.places[from][From], &r.places[mid][Mid], &r.places[to][To], &r.network.Lengths[mid-from][to-mid]
	for i := range hidden {
		hidden[i] = (a[i] + b[i]) + (c[i] + bias[i])
	}
	return hidden.output(&r.network.Swap) + r.network.Biases[0]
}

// Cut returns the natural log odds that nothing crosses the place before word at, and fills in the hidden layer.
func (r *Reading) Cut(hidden *Layer, at int) float32 {
	for i := range hidden {
		hidden[i] = r.places[at][Cut][i] + r.network.Lengths[0][0][i]
	}
	return hidden.output(&r.network.Cut) + r.network.Biases[1]
}

// output rectifies the units, as (x + |x|)/2 to spare a branch, and weighs them.
func (l *Layer) output(weights *Layer) float32 {
	var sum float64
	for i, x := range l {
		sum += float64((float64(x) + math.Abs(float64(x))) * float64(weights[i]))
	}
	return float32(sum / 2)
}
