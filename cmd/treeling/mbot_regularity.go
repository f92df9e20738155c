package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() {
	mbotCommand.AddCommand(mbotCheckCommand(), mbotPowerCommand(), mbotForwardCommand())
}

func mbotCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check GRAMMAR",
		Short: "Print a grammar's narrowest class, and whether it is finitely collapsing, has finite synchronization and is copy-free",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			g, err := readMBOT(paths[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), mbot.Regularity(g).String())
			return err
		},
	}
}

func mbotPowerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "power GRAMMAR [--k K]",
		Short: "Write the grammar whose rules each take K levels of a derivation, with the same weights",
		Args:  cobra.ExactArgs(1),
	}
	k := cmd.Flags().IntP("k", "k", 2, "the exponent")
	limit := cmd.Flags().Int("limit", mbot.DefaultPowerLimit, "most nodes of trees to build")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		g, err := readMBOT(paths[0])
		if err != nil {
			return err
		}
		power, err := mbot.Power(g, *k, *limit)
		if err != nil {
			return suggestMBOTLimit(err)
		}
		return blameMBOT(paths[0], power.Write(cmd.OutOrStdout()))
	}
	return cmd
}

func mbotForwardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forward GRAMMAR --language FILE",
		Short: "Write as Tiburon's .rtg the outputs for a regular tree language, if they are regular",
		Args:  cobra.ExactArgs(1),
	}
	language := languageFlags(cmd, "input")
	limit := cmd.Flags().Int("limit", mbot.DefaultImageLimit, "most rules to build")
	cmd.MarkFlagsOneRequired("language")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		g, err := readMBOT(paths[0])
		if err != nil {
			return err
		}
		trees, in, err := language.read()
		if err != nil {
			return err
		}
		outputs, err := mbot.Forward(g, trees, in, *limit)
		if err != nil {
			return blameOperand(suggestMBOTLimit(err), []string{paths[0], language.path})
		} else if len(outputs.Rules) == 0 {
			return fmt.Errorf("%s reads no tree of %s", files.Name(paths[0]), files.Name(language.path))
		}
		return outputs.WriteTiburon(cmd.OutOrStdout())
	}
	return cmd
}

func suggestMBOTLimit(err error) error {
	if errors.Is(err, irtg.ErrTooLarge) {
		return fmt.Errorf("%w; see --limit", err)
	}
	return err
}
