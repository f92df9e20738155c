package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/internal/files"
)

// productFlags say which n-gram model scores which interpretation.
type productFlags struct {
	arpa, table, component string
	limit                  int
}

func addProductFlags(cmd *cobra.Command) *productFlags {
	f := new(productFlags)
	cmd.Flags().StringVar(&f.arpa, "lm", "", "n-gram model, an ARPA `file`")
	cmd.Flags().StringVar(&f.table, "ngrams", "", "plain n-gram model, a `file` of lines w1 ... wn<TAB>weight")
	cmd.Flags().StringVar(&f.component, "component", "", "`name` of the interpretation that the model scores")
	cmd.Flags().IntVar(&f.limit, "limit", irtg.DefaultLimit, "refuse a product of more rules than this")
	return f
}

// model returns nil if the flags name none.
func (f *productFlags) model() (irtg.NGrams, error) {
	switch {
	case f.limit < 1:
		return nil, fmt.Errorf("--limit is at least 1, not %d", f.limit)
	case f.arpa != "" && f.table != "":
		return nil, errors.New("give --lm or --ngrams, not both")
	case f.arpa != "":
		return files.Parse(f.arpa, irtg.ReadARPA)
	case f.table != "":
		return files.Parse(f.table, irtg.ReadNGrams)
	}
	return nil, nil
}

var errZeroProduct = errors.New("the n-gram model gives every derivation the weight 0")

func irtgProductCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "product GRAMMAR --component NAME (--lm FILE | --ngrams FILE) [--input NAME=VALUE]...",
		Short: "Multiply one interpretation by an n-gram model, and print the grammar that results",
		Args:  cobra.MaximumNArgs(1),
	}
	flags, inputFlags := addProductFlags(cmd), irtgInputFlag(cmd)
	cmd.MarkFlagsOneRequired("lm", "ngrams")
	return onIRTG(cmd, func(g irtgFile, _ []string) error {
		component, err := g.choose("--component", flags.component)
		if err != nil {
			return err
		}
		model, err := flags.model()
		if err != nil {
			return err
		} else if model == nil {
			return errors.New("--lm or --ngrams must name a file")
		}
		chart, err := g.chart(*inputFlags)
		if err != nil {
			return err
		}
		product, err := chart.Product(component.Name, model, flags.limit)
		if err != nil {
			return g.blame(err)
		} else if len(product.Final) == 0 {
			return errZeroProduct
		}
		return g.write(product, cmd.OutOrStdout())
	})
}

// chart returns the part of the grammar that derives the inputs, if there are any.
func (g irtgFile) chart(inputFlags []string) (*irtg.Grammar, error) {
	inputs, err := g.inputs(inputFlags)
	if err != nil || len(inputs) == 0 {
		return g.Grammar, err
	}
	chart, err := g.Parse(inputs)
	if err == nil && len(chart.Final) == 0 {
		return nil, g.noDerivation(inputs)
	}
	return chart, g.blame(err)
}
