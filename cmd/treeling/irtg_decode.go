package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/irtg"
)

const maxDerivations = 1_000_000

func checkNBest(k int) error {
	if k < 1 || k > maxDerivations {
		return fmt.Errorf("--nbest is from 1 to %d, not %d", maxDerivations, k)
	}
	return nil
}

func irtgDecodeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decode GRAMMAR [--input NAME=VALUE]... [--output NAME]... [--nbest K | --inside] [--lm FILE | --ngrams FILE]",
		Short: "Print the best derivations of the inputs, or of the whole grammar, as weight<TAB>value",
		Args:  cobra.MaximumNArgs(1),
	}
	flags, inputFlags := addProductFlags(cmd), irtgInputFlag(cmd)
	outputNames := cmd.Flags().StringArray("output", nil, "`name` of the interpretation to print, or derivation (the default); several give columns")
	k := cmd.Flags().Int("nbest", 1, "number of derivations")
	beam := cmd.Flags().Int("beam", 0, "with an n-gram model, keep this many hypotheses for each state (default: search exactly)")
	inside := cmd.Flags().Bool("inside", false, "print only the sum of all derivations' weights")
	cmd.MarkFlagsMutuallyExclusive("inside", "nbest")
	cmd.MarkFlagsMutuallyExclusive("inside", "beam")
	return onIRTG(cmd, func(g irtgFile, _ []string) error {
		if err := checkNBest(*k); err != nil {
			return err
		} else if *beam < 0 {
			return fmt.Errorf("--beam cannot be %d", *beam)
		}
		inputs, err := g.inputs(*inputFlags)
		if err != nil {
			return err
		}
		outputs, err := g.outputs(*outputNames)
		if err != nil {
			return err
		}
		model, err := flags.model()
		if err != nil {
			return err
		}
		d := irtgDecoding{irtgFile: g, values: inputs, model: model, search: irtg.Search{K: *k, Beam: *beam, Limit: flags.limit}}
		if model != nil {
			for _, in := range outputs {
				if in != nil {
					flags.component = cmp.Or(flags.component, in.Name)
				}
			}
			if d.component, err = g.choose("--component", flags.component); err != nil {
				return err
			}
		} else if flags.component != "" {
			return errors.New("--component needs --lm or --ngrams")
		}
		if *inside {
			return g.blame(d.printInside(cmd.OutOrStdout()))
		}
		return g.blame(d.printBest(cmd.OutOrStdout(), outputs))
	})
}

// outputs returns the named interpretations, in which nil stands for the derivation.
func (g irtgFile) outputs(names []string) (outputs []*irtg.Interpretation, err error) {
	if len(names) == 0 {
		return []*irtg.Interpretation{nil}, nil
	}
	for _, name := range names {
		in, err := g.choose("--output", name)
		if err != nil && name != "derivation" {
			return nil, err
		}
		outputs = append(outputs, in)
	}
	return outputs, nil
}

type irtgDecoding struct {
	irtgFile
	values    map[string]irtg.Value
	model     irtg.NGrams // may be nil
	component *irtg.Interpretation
	search    irtg.Search
}

func (d irtgDecoding) best() ([]irtg.Derivation, error) {
	if d.model != nil {
		if best, err := d.Decode(d.values, d.component.Name, d.model, d.search); err != nil || len(best) > 0 {
			return best, err
		}
	}
	chart, err := d.ParseForest(d.values)
	if err != nil {
		return nil, err
	}
	best, err := chart.Best(d.search.K)
	switch {
	case err != nil:
		return nil, err
	case len(best) == 0:
		return nil, d.noDerivation(d.values)
	case d.model != nil && d.search.Beam > 0:
		return nil, fmt.Errorf("%w, as far as --beam %d reaches", errZeroProduct, d.search.Beam)
	case d.model != nil:
		return nil, errZeroProduct
	}
	return best, nil
}

func (d irtgDecoding) printBest(w io.Writer, outputs []*irtg.Interpretation) error {
	best, err := d.best()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, derivation := range best {
		line := formatLogWeight(derivation.LogWeight)
		for _, in := range outputs {
			var value fmt.Stringer = derivation.Tree
			if in != nil {
				if value, err = in.Evaluate(derivation.Tree); err != nil {
					return cmp.Or(out.Flush(), err)
				}
			}
			line += "\t" + value.String()
		}
		fmt.Fprintln(out, line)
	}
	return out.Flush()
}

func (d irtgDecoding) printInside(w io.Writer) error {
	chart, err := d.ParseForest(d.values)
	if err != nil {
		return err
	} else if chart.Empty() {
		return d.noDerivation(d.values)
	}
	if d.model != nil {
		g, err := chart.Grammar()
		if err == nil {
			g, err = g.Product(d.component.Name, d.model, d.search.Limit)
		}
		if err != nil {
			return err
		}
		chart = g.Forest()
	}
	total, err := chart.Total(forest.Log)
	if err == nil {
		_, err = fmt.Fprintln(w, formatLogWeight(total))
	}
	return err
}

// formatLogWeight prints a weight, given its natural logarithm, even if no float64 can hold it.
func formatLogWeight(logWeight float64) string {
	if math.Abs(logWeight) < 700 || math.IsInf(logWeight, 0) {
		return strconv.FormatFloat(math.Exp(logWeight), 'g', 12, 64)
	}
	exponent := math.Floor(logWeight/math.Ln10 + 1e-10)
	return fmt.Sprintf("%.9ge%+.0f", math.Exp(logWeight-exponent*math.Ln10), exponent)
}
