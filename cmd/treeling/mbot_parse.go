package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/mbot"
)

func init() { mbotCommand.AddCommand(mbotParseCommand()) }

func mbotParseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parse GRAMMAR [--input TREE | --input-words TEXT] [--output TREE | --output-words TEXT] [--nbest K | --inside]",
		Short: "Print the best derivations with a given input, output or both, as weight<TAB>input<TAB>output",
		Args:  cobra.ExactArgs(1),
	}
	for _, side := range []string{"input", "output"} {
		cmd.Flags().String(side, "", "the "+side+" `tree`")
		cmd.Flags().String(side+"-words", "", "the `words` of the "+side)
	}
	k := cmd.Flags().Int("nbest", 1, "number of derivations")
	words := cmd.Flags().Bool("words", false, "print words, not trees")
	inside := cmd.Flags().Bool("inside", false, "print only the sum of all derivations' weights")
	cmd.MarkFlagsMutuallyExclusive("inside", "nbest")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkNBest(*k); err != nil {
			return err
		}
		g, err := readMBOT(args[0])
		if err != nil {
			return err
		}
		file := irtgFile{Grammar: g.IRTG(), path: args[0]}
		known, err := knownSides(cmd, file.Interpretations)
		if err != nil {
			return err
		} else if *inside {
			return file.blame(irtgDecoding{irtgFile: file, values: known}.printInside(cmd.OutOrStdout()))
		}
		best, err := g.Parse(known, *k)
		if err != nil {
			return file.blame(err)
		} else if len(best) == 0 {
			return file.noDerivation(known)
		}
		return printResults(cmd.OutOrStdout(), best, func(r mbot.Result) string {
			return formatSide(r.Input, *words) + "\t" + formatSide(r.Output, *words)
		})
	}
	return cmd
}

// knownSides reads the flags that are named after interpretations.
func knownSides(cmd *cobra.Command, interpretations []irtg.Interpretation) (known mbot.Known, err error) {
	known = mbot.Known{}
	for _, in := range interpretations {
		if flag := cmd.Flag(strings.ReplaceAll(in.Name, "_", "-")); flag.Changed {
			if known[in.Name], err = in.Algebra.ReadValue(flag.Value.String()); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
		}
	}
	return known, nil
}
