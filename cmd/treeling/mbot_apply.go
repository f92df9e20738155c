package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
)

func init() { mbotCommand.AddCommand(mbotApplyCommand()) }

func mbotApplyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "apply GRAMMAR TREE [--then GRAMMAR]... [--nbest K] [--words] [--lm FILE | --ngrams FILE]",
		Short: "Print the outputs of a tree's best derivations, as weight<TAB>output",
		Args:  cobra.ExactArgs(2),
	}
	product, search := addProductFlags(cmd), irtg.Search{}
	_ = cmd.Flags().MarkHidden("component") // it is always the output
	cmd.Flags().IntVar(&search.K, "nbest", 1, "number of derivations")
	cmd.Flags().IntVar(&search.Beam, "beam", 0, "with an n-gram model, keep this many hypotheses for each state (default: search exactly)")
	words := cmd.Flags().Bool("words", false, "print the output's words, not its tree")
	then := cmd.Flags().StringArray("then", nil, "`grammar` to take the outputs through next; several make a longer cascade")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkNBest(search.K); err != nil {
			return err
		} else if search.Beam < 0 {
			return fmt.Errorf("--beam cannot be %d", search.Beam)
		} else if product.component != "" {
			return errors.New("the model scores the output, so there is no --component")
		}
		g, err := readMBOT(args[0])
		if err != nil {
			return err
		}
		input, err := irtg.TreeTuples.ReadValue(args[1])
		if err != nil {
			return fmt.Errorf("the input tree: %w", err)
		}
		if len(*then) > 0 {
			if g, err = cascadeOf(input, g, append(args[:1:1], *then...)); err != nil {
				return err
			}
		}
		model, err := product.model()
		if err != nil {
			return err
		}
		known := mbot.Known{mbot.InputTrees: input}
		best, err := g.Parse(known, search.K)
		if err == nil && len(best) == 0 {
			return irtgFile{Grammar: g.IRTG(), path: args[0]}.noDerivation(known)
		} else if err == nil && model != nil {
			search.Limit = product.limit
			if best, err = g.Decode(known, model, search); err == nil && len(best) == 0 {
				err = errZeroProduct
			}
		}
		if err != nil {
			return blameMBOT(args[0], err)
		}
		return printResults(cmd.OutOrStdout(), best, func(r mbot.Result) string { return formatSide(r.Output, *words) })
	}
	return cmd
}

func printResults(w io.Writer, results []mbot.Result, columns func(mbot.Result) string) error {
	out := bufio.NewWriter(w)
	for _, result := range results {
		fmt.Fprintf(out, "%s\t%s\n", formatLogWeight(result.LogWeight), columns(result))
	}
	return out.Flush()
}

// formatSide writes trees or their words, in square brackets if there are several.
func formatSide(trees []*tree.Tree, words bool) string {
	value, single := mbot.Trees(trees...), irtg.Trees
	if words {
		value, single = mbot.Words(), irtg.Strings
		for _, t := range trees {
			value.Strings = append(value.Strings, t.Yield())
		}
	}
	if len(trees) == 1 {
		value.Algebra = single
	}
	return value.String()
}
