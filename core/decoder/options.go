package decoder

import (
	"math"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/search"
)

// Options steer a Decoder. Start from DefaultOptions.
type Options struct {
	// Beam is the most hypotheses that are tried for one span; the search's score
	// thresholds widen with it. Unbounded builds the exact product.
	Beam int
	// Goal is the label of a derivation that the grammar makes of the whole input.
	Goal string
	// MaxSpan is the most words that a rule of the grammar covers, gaps included.
	MaxSpan int
	// Glue lets any sequence of pieces cover the input.
	Glue bool
	// PassThrough lets any word stand for itself.
	PassThrough bool
}

// Unbounded is the Beam that prunes nothing.
const Unbounded = 0

// DefaultOptions are cdec's conventions, with a beam that makes few search errors.
func DefaultOptions() Options {
	return Options{Beam: 100, Goal: "S", MaxSpan: 10, Glue: true, PassThrough: true}
}

func (o Options) chart() chart.Options {
	return chart.Options{Goal: o.Goal, MaxSpan: o.MaxSpan, Glue: o.Glue, PassThrough: o.PassThrough}
}

var Slack, Width = 4.0, 2.5

// beam turns the one knob into the search's three. The thresholds are in units of
// the n-gram models' weight, since their joins are all that the forest cannot foresee.
func (o Options) beam(models []search.Model) search.Beam {
	if o.Beam == Unbounded {
		return search.Exact
	}
	var unit float64
	for _, m := range models {
		unit += math.Abs(m.Weight)
	}
	if unit == 0 {
		return search.Beam{Pops: math.MaxInt, Slack: math.Inf(1), Width: math.Inf(1)}
	}
	return search.Beam{Pops: o.Beam, Slack: Slack * unit, Width: Width * unit}
}
