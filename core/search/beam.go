package search

import "math"

// A Beam says how much of the product is built. Scores are in the forest's units.
type Beam struct {
	// Pops is the most hypotheses that are evaluated at one node.
	Pops int
	// Slack drops, before the search, every edge whose best derivation is this far behind the forest's best.
	Slack float64
	// Width drops the hypotheses that are this far behind their node's best.
	Width float64
}

// Exact builds the whole product.
var Exact = Beam{math.MaxInt, math.Inf(1), math.Inf(1)}

var Narrow, NarrowPops = 0.5, 0.0

// narrowed is the beam for a node whose best derivation is behind the forest's best.
func (b Beam) narrowed(behind float64) Beam {
	b.Width = max(0, b.Width-float64(behind*Narrow))
	if NarrowPops > 0 {
		b.Pops = 1 + int(float64(b.Pops)/(1+behind*NarrowPops))
	}
	return b
}
