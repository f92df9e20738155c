package decoder

import (
	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/joint"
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
	// InvertedGlue also lets a piece go before all earlier ones. A model that was trained with it always has it.
	InvertedGlue bool
	// PassThrough lets any word stand for itself.
	PassThrough bool
	// Joint, if not nil, rescores what the search finds.
	Joint *joint.Model
}

// Unbounded is the Beam that prunes nothing.
const Unbounded = 0

// DefaultOptions are cdec's conventions, with a beam that makes few search errors.
func DefaultOptions() Options {
	return Options{Beam: 220, Goal: "S", MaxSpan: 10, Glue: true, PassThrough: true}
}

func (o Options) chart(c *Conventions) chart.Options {
	return chart.Options{Goal: o.Goal, MaxSpan: o.MaxSpan, Glue: o.Glue, InvertedGlue: o.InvertedGlue, PassThrough: o.PassThrough,
		Framed: c.Framed, Piece: c.CopyLabel}
}
