package forest

import (
	"math"
	"slices"
)

// A Semiring says how the weights of alternatives combine. Along a derivation they always add up.
type Semiring bool

const (
	// Viterbi takes the best alternative.
	Viterbi Semiring = false
	// Log sums the alternatives, their weights being natural logarithms.
	Log Semiring = true
)

var impossible = math.Inf(-1)

func (s Semiring) plus(a, b float64) float64 {
	if s == Log {
		return logSum(a, b)
	}
	if b > a {
		return b
	}
	return a
}

func logSum(a, b float64) float64 {
	if min(a, b) == impossible {
		return max(a, b)
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}

// Below is the weight of the derivations that start with e, given the inside weights of its tails.
func (f *Forest) Below(e *Edge, inside []float64) float64 {
	weight := e.Weight
	for _, tail := range f.Tails(e) {
		weight += inside[tail]
	}
	return weight
}

// Inside returns the weight of the derivations of each node. It reuses dst.
func (f *Forest) Inside(s Semiring, dst []float64) []float64 {
	inside := slices.Grow(dst[:0], len(f.ends))[:len(f.ends)]
	edge := int32(0)
	for node, end := range f.ends {
		total := impossible
		for ; edge < end; edge++ {
			total = s.plus(total, f.Below(&f.Edges[edge], inside))
		}
		inside[node] = total
	}
	return inside
}

// Outside returns the weight of the contexts that complete each node to the goal. It reuses dst.
//
// Edges through which the goal's derivations weigh less than floor are left out,
// so that a search can prune as it goes; -Inf keeps them all.
func (f *Forest) Outside(s Semiring, inside []float64, floor float64, dst []float64) []float64 {
	outside := slices.Grow(dst[:0], len(f.ends))[:len(f.ends)]
	for node := range outside {
		outside[node] = impossible
	}
	for node := f.Goal(); node >= 0; node-- {
		if node == f.Goal() {
			outside[node] = 0
		}
		if outside[node] == impossible {
			continue
		}
		for edge, end := f.Incoming(node); edge < end; edge++ {
			e := &f.Edges[edge]
			through := outside[node] + f.Below(e, inside)
			if through < floor || through == impossible {
				continue
			}
			for _, tail := range f.Tails(e) {
				outside[tail] = s.plus(outside[tail], through-inside[tail])
			}
		}
	}
	return outside
}
