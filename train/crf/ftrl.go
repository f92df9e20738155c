package crf

import "math"

// An optimiser is FTRL-Proximal (McMahan et al. 2013): AdaGrad's steps, with an L1 term that leaves most weights at exactly 0.
type optimiser struct {
	rate, l1, l2 float32
	// L1 applies to the weights below this index. The others are few, and chosen by their counts.
	sparse int32

	weights []float32
	states  []state
	touched []int32
}

type state struct {
	pending float32 // the batch's gradient
	sum     float32 // of the gradients, less the pull towards each earlier weight
	root    float32 // of the sum of their squares
}

// add puts terms into the batch's gradient.
func (o *optimiser) add(terms []Term) {
	for _, t := range terms {
		s := &o.states[t.Index]
		if s.pending == 0 {
			o.touched = append(o.touched, t.Index)
		}
		s.pending += t.Value
	}
}

// step ends a batch, and tells moved of each weight that it changes.
func (o *optimiser) step(moved func(index int32, weight float32)) {
	for _, i := range o.touched {
		s := &o.states[i]
		g := s.pending
		root := float32(math.Sqrt(float64(s.root*s.root + g*g)))
		*s = state{0, s.sum + g - (root-s.root)/o.rate*o.weights[i], root}
		pull := s.sum
		if i < o.sparse {
			pull -= max(-o.l1, min(pull, o.l1))
		}
		if weight := -pull / ((1+root)/o.rate + o.l2); weight != o.weights[i] {
			o.weights[i] = weight
			moved(i, weight)
		}
	}
	o.touched = o.touched[:0]
}
