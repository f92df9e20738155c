package search

import "math"

// A Beam says how much of the product is built.
type Beam struct {
	// Pops is the most hypotheses that are evaluated at one node.
	Pops int
	// Width drops the hypotheses that are this far behind their node's best. Nodes that
	// are themselves behind the forest's best derivation get less of it, and fewer Pops.
	Width float64
	// Unit is the score of one power of ten in the n-gram models: the scale of what joins may gain.
	Unit float64
}

// Exact builds the whole product.
var Exact = Beam{Pops: math.MaxInt, Width: math.Inf(1)}

// How the search spends its pops, chosen for the best score in a given time on Multi30k's validation set.
const (
	extraSlack     = 0.4  // units by which an edge may be further behind than Width, before any join is known
	narrowing      = 0.7  // what a node loses of Width for being behind
	thinning       = 1.6  // a node that is one unit behind gets 1/(1+thinning) of Pops
	keptShare      = 0.9  // of its node's width, within which an evaluated hypothesis is kept
	inheritedGain  = 0.35 // a successor shares all but one part with its predecessor, and so some of its gain
	outdoneSetback = 0.8  // units; when another hypothesis has the same margins and is better, so are its successors
)

// NewBeam returns the Beam with the given pops, or Exact for 0, and a width to match.
func NewBeam(pops int, models []Model) Beam {
	if pops <= 0 {
		return Exact
	}
	var unit float64
	for _, m := range models {
		unit += math.Abs(m.Weight)
	}
	if unit == 0 {
		// The forest's weights are all there is: its best derivation is the answer.
		return Beam{Pops: math.MaxInt, Width: rounding}
	}
	// Square roots, unlike logarithms, are the same to the bit on every machine.
	return Beam{pops, unit * math.Sqrt(math.Sqrt(float64(pops))), unit}
}

// rounding is more than sums of scores lose by the order in which they are taken.
const rounding = 1e-6

// Covers reports whether derivations that are this far behind the best are safe from the thresholds.
func (b Beam) Covers(behind float64) bool { return behind <= b.Width/2 }

// WithoutThresholds limits only the pops, equally at every node.
func (b Beam) WithoutThresholds() Beam { return Beam{Pops: b.Pops, Width: math.Inf(1)} }

// slack is how far behind the forest's best derivation an edge may be.
func (b Beam) slack() float64 { return b.Width + float64(extraSlack*b.Unit) }

// at returns the limits for a node whose best derivation is behind the forest's best.
func (b Beam) at(behind float64) (pops int, width float64) {
	if b.Unit == 0 {
		return b.Pops, b.Width
	}
	share := 1 / (1 + float64(thinning*max(behind, 0)/b.Unit))
	return 1 + int(min(float64(b.Pops-1)*share, math.MaxInt32)), max(0, b.Width-float64(narrowing*behind))
}
