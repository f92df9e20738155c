package forest

import (
	"math"
	"slices"
)

// Count is the number of derivations: exact up to 2^53, and +Inf past the range of a float64.
func (f *Forest) Count() float64 {
	counts, total := make([]float64, f.Nodes()), 0.0
	for node := range f.Nodes() {
		total = 0
		for edge, end := f.Incoming(node); edge < end; edge++ {
			product := 1.0
			for _, tail := range f.Tails(&f.Edges[edge]) {
				product *= counts[tail]
			}
			total += product
		}
		counts[node] = total
	}
	return total
}

// LogCount is the natural logarithm of Count, in a forest that has derivations. It does not overflow.
func (f *Forest) LogCount() float64 {
	unweighted := Forest{slices.Clone(f.Edges), f.ends, f.tails}
	for i := range unweighted.Edges {
		unweighted.Edges[i].Weight = 0
	}
	return unweighted.Inside(Log, nil)[f.Goal()]
}

// Posteriors returns how often each edge is expected in a derivation, when a derivation's
// probability goes with the exponential of its weight, and the logarithm of the sum of those.
func (f *Forest) Posteriors() (byEdge []float64, logTotal float64) {
	if f.Nodes() == 0 {
		return nil, impossible
	}
	inside := f.Inside(Log, nil)
	outside := f.Outside(Log, inside, impossible, nil)
	byEdge, logTotal = make([]float64, len(f.Edges)), inside[f.Goal()]
	for node := range f.Nodes() {
		for edge, end := f.Incoming(node); edge < end && logTotal > impossible; edge++ {
			byEdge[edge] = math.Exp(outside[node] + f.Below(&f.Edges[edge], inside) - logTotal)
		}
	}
	return byEdge, logTotal
}

// Reached tells by node whether the goal leads to it.
func (f *Forest) Reached() []bool {
	reached := make([]bool, f.Nodes())
	for node := f.Goal(); node >= 0; node-- {
		reached[node] = reached[node] || node == f.Goal()
		for edge, end := f.Incoming(node); edge < end && reached[node]; edge++ {
			for _, tail := range f.Tails(&f.Edges[edge]) {
				reached[tail] = true
			}
		}
	}
	return reached
}

// Trim drops the nodes that the goal does not lead to.
func (f *Forest) Trim() {
	var trimmed Forest
	var tails []int32
	renumber := make([]int32, f.Nodes())
	for node, reached := range f.Reached() {
		if !reached {
			continue
		}
		for edge, end := f.Incoming(int32(node)); edge < end; edge++ {
			e := &f.Edges[edge]
			tails = tails[:0]
			for _, tail := range f.Tails(e) {
				tails = append(tails, renumber[tail])
			}
			trimmed.AddEdge(e.Label, e.Weight, tails...)
		}
		renumber[node] = trimmed.AddNode()
	}
	*f = trimmed
}
