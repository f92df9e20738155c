package decoder

import (
	"cmp"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/blob"
)

// Conventions are the ways in which a model from another decoder departs from cdec's. The zero value is cdec's.
type Conventions struct {
	// Framed says that the grammar has its own glue, which reads <s> before the input and </s> after it.
	Framed bool
	// Goal and MaxSpan replace those of DefaultOptions, and NBest and Distinct say what is printed by default.
	Goal           string
	MaxSpan, NBest int
	Distinct       bool
	// MaxWords, unless 0, cuts a line of tokens short.
	MaxWords int
	// CopyLabel is that of pass-through rules, if not X. They write CopySuffix after the word.
	CopyLabel, CopySuffix string
	// ArcFeature, unless empty, is the sum of a lattice's unnamed values, or of their logarithms if they are ArcProbabilities.
	ArcFeature       string
	ArcProbabilities bool
	// Conversions report the decoder's own features by the other's names and units.
	Conversions []Conversion
}

// A Conversion reports each unit of one feature as Factor units of another.
type Conversion struct {
	From, To string
	Factor   float64
}

// Options returns DefaultOptions as the conventions change them.
func (c *Conventions) Options() Options {
	o := DefaultOptions()
	o.Goal, o.MaxSpan = cmp.Or(c.Goal, o.Goal), cmp.Or(c.MaxSpan, o.MaxSpan)
	return o
}

const conventionsSection = "conventions"

func (c *Conventions) fields() ([]*string, []*int, []*bool) {
	return []*string{&c.Goal, &c.CopyLabel, &c.CopySuffix, &c.ArcFeature},
		[]*int{&c.MaxSpan, &c.NBest, &c.MaxWords}, []*bool{&c.Framed, &c.Distinct, &c.ArcProbabilities}
}

func (c *Conventions) write(w *blob.Writer) {
	var all []string
	set := len(c.Conversions) > 0
	texts, numbers, flags := c.fields()
	for _, text := range texts {
		all, set = append(all, *text), set || *text != ""
	}
	for _, number := range numbers {
		all, set = append(all, strconv.Itoa(*number)), set || *number != 0
	}
	for _, flag := range flags {
		all, set = append(all, strconv.FormatBool(*flag)), set || *flag
	}
	for _, conversion := range c.Conversions {
		all = append(all, conversion.From, conversion.To, strconv.FormatFloat(conversion.Factor, 'g', -1, 64))
	}
	if set {
		w.Strings(conventionsSection, all)
	}
}

func readConventions(r *blob.Reader) (c Conventions) {
	if !r.Has(conventionsSection) {
		return c
	}
	section := r.Strings(conventionsSection)
	all := section.All()
	next := func() (text string) {
		if r.Require(len(all) > 0, conventionsSection) {
			text, all = all[0], all[1:]
		}
		return text
	}
	texts, numbers, flags := c.fields()
	for _, text := range texts {
		*text = next()
	}
	for _, number := range numbers {
		var err error
		*number, err = strconv.Atoi(next())
		r.Require(err == nil && *number >= 0, conventionsSection)
	}
	for _, flag := range flags {
		*flag = next() == "true"
	}
	for len(all) > 0 && r.Err() == nil {
		from, to := next(), next()
		factor, err := strconv.ParseFloat(next(), 64)
		r.Require(err == nil && math.Abs(factor) <= math.MaxFloat32, conventionsSection)
		c.Conversions = append(c.Conversions, Conversion{from, to, factor})
	}
	return c
}

// convert applies the Conversions to values that Decoder.Features gave.
func (m *Model) convert(values []float64) []float64 {
	for _, c := range m.Conventions.Conversions {
		from, hasFrom := m.Feature(c.From)
		if to, hasTo := m.Feature(c.To); hasFrom && hasTo {
			values[to] += float64(values[from] * c.Factor)
		}
	}
	for _, c := range m.Conventions.Conversions {
		if from, ok := m.Feature(c.From); ok {
			values[from] = 0
		}
	}
	return values
}
