package irtg

import (
	"math"

	"github.com/treeling-mt/treeling/core/forest"
)

const (
	// maxNewton is the most nodes of a cycle that are solved together, in cubic time.
	maxNewton = 500
	// maxIterated is how many edges are visited before the sum over a larger cycle is given up.
	maxIterated = 1 << 26
	// rounding is the relative change of a weight that counts as none.
	rounding = 1e-13
)

// A solution has, by node, the inside weight and, for forest.Viterbi, the best edge.
type solution struct {
	inside []float64
	best   []int32
}

// solve fills in a solution, or returns the nodes of a cycle on which the weights have no bound.
func (s *sorted) solve(semiring forest.Semiring, dst *solution) (divergent []int32) {
	inside, best := resized(dst.inside, int(s.edges.Nodes())), resized(dst.best, int(s.edges.Nodes()))
	*dst = solution{inside, best}
	for node := range inside {
		inside[node], best[node] = logZero, none
	}
	cycles := s.cycles
	for node := int32(0); node < s.edges.Nodes(); node++ {
		switch {
		case len(cycles) > 0 && cycles[0].first == node:
			c := cycles[0]
			if !s.maximise(c, inside, best) || semiring == forest.Log && !s.sum(c, inside) {
				for member := c.first; member < c.end; member++ {
					divergent = append(divergent, member)
				}
				return divergent
			}
			cycles, node = cycles[1:], c.end-1
		case semiring == forest.Log:
			inside[node] = s.sumEdges(node, inside)
		default:
			top, first := logZero, int32(none)
			for edge, end := s.edges.Incoming(node); edge < end; edge++ {
				if weight := s.edges.Below(&s.edges.Edges[edge], inside); weight > top {
					top, first = weight, edge
				}
			}
			inside[node], best[node] = top, first
		}
	}
	return nil
}

// improve moves a node to its best edge, if that gains more than rounding.
func (s *sorted) improve(node int32, inside []float64, best []int32) (moved bool) {
	for edge, end := s.edges.Incoming(node); edge < end; edge++ {
		weight := s.edges.Below(&s.edges.Edges[edge], inside)
		if weight > inside[node] && weight-inside[node] > rounding*(1+math.Abs(weight)) {
			inside[node], best[node], moved = weight, edge, true
		}
	}
	return moved
}

// maximise is Bellman and Ford's algorithm. As only a real gain moves a node, the best edges form no cycle.
func (s *sorted) maximise(c cycle, inside []float64, best []int32) (bounded bool) {
	for range c.end - c.first + 1 {
		moved := false
		for node := c.first; node < c.end; node++ {
			moved = s.improve(node, inside, best) || moved
			moved = s.improve(c.end-1-(node-c.first), inside, best) || moved // both ways, for long chains
			if inside[node] > math.MaxFloat32 {
				return false
			}
		}
		if !moved {
			return true
		}
	}
	return false
}

func (s *sorted) sumEdges(node int32, inside []float64) float64 {
	top, sum := logZero, 0.0
	for edge, end := s.edges.Incoming(node); edge < end; edge++ {
		if weight := s.edges.Below(&s.edges.Edges[edge], inside); weight > top {
			top, sum = weight, float64(sum*math.Exp(top-weight))+1
		} else if weight != logZero {
			sum += math.Exp(weight - top)
		}
	}
	return top + math.Log(sum)
}

// sum raises a cycle's Viterbi weights to the least solution of its equations.
func (s *sorted) sum(c cycle, inside []float64) (converges bool) {
	if c.end-c.first <= maxNewton {
		return s.newton(c, inside)
	}
	first, _ := s.edges.Incoming(c.first)
	_, end := s.edges.Incoming(c.end - 1)
	for range max(200, maxIterated/(end-first)) {
		moved := false
		for node := c.first; node < c.end; node++ {
			weight := s.sumEdges(node, inside)
			if weight > math.MaxFloat32 {
				return false
			}
			moved = moved || weight-inside[node] > rounding*(1+math.Abs(weight))
			inside[node] = weight
		}
		if !moved {
			return true
		}
	}
	return false
}

// newton solves x = f(x) from 0 (Etessami and Yannakakis 2009), and so converges even on a critical
// grammar, where iteration crawls. Each x is a multiple of its Viterbi weight, so none underflows.
func (s *sorted) newton(c cycle, inside []float64) (converges bool) {
	x := make([]float64, c.end-c.first)
	rows := make([][]float64, len(x)) // of I - f'(x), and then f(x) - x
	for i := range rows {
		rows[i] = make([]float64, len(x)+1)
	}
	residual := 0.0
	for range 100 {
		residual = 0
		for i, row := range rows {
			if value := s.linearise(c, int32(i), inside, x, row); value > 0 {
				residual = max(residual, math.Abs(value-x[i])/value)
			}
		}
		if residual < 1e-15 || !eliminate(rows) {
			break
		}
		for i, row := range rows {
			x[i] += row[len(x)]
		}
		if residual < rounding {
			break
		}
	}
	for i := range x {
		inside[int(c.first)+i] += math.Log(x[i])
	}
	return residual < 1e-10
}

// linearise fills in the row of a cycle's i-th node, and returns its f(x).
func (s *sorted) linearise(c cycle, i int32, viterbi, x, row []float64) (value float64) {
	clear(row)
	row[i] = 1
	node := c.first + i
	if viterbi[node] == logZero {
		return 0
	}
	for edge, end := s.edges.Incoming(node); edge < end; edge++ {
		e := &s.edges.Edges[edge]
		coefficient, tails := math.Exp(s.edges.Below(e, viterbi)-viterbi[node]), s.edges.Tails(e)
		without := func(skipped int) float64 {
			product := coefficient
			for t, tail := range tails {
				if t != skipped && tail >= c.first {
					product *= x[tail-c.first]
				}
			}
			return product
		}
		value += without(none)
		for t, tail := range tails {
			if tail >= c.first {
				row[tail-c.first] -= without(t)
			}
		}
	}
	row[len(x)] = value - x[i]
	return value
}

// eliminate solves the equations in place, into their last column. Without exchanging rows,
// all pivots are positive just if the series that the solution stands for converges.
func eliminate(rows [][]float64) bool {
	for i, row := range rows {
		pivot := row[i]
		if !(pivot > 1e-12) {
			return false
		}
		for j := i; j < len(row); j++ {
			row[j] /= pivot
		}
		for k, other := range rows {
			if factor := other[i]; k != i && factor != 0 {
				for j := i; j < len(row); j++ {
					other[j] -= float64(factor * row[j])
				}
			}
		}
	}
	return true
}
