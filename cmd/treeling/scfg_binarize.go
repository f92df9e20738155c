package main

import (
	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() {
	scfgCommand.AddCommand(&cobra.Command{
		Use:   "binarize [FILE]",
		Short: "Rewrite a grammar with at most two gaps a rule, and report the rules that have no such form",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			table, err := files.Parse(append(paths, files.Stdin)[0], scfg.Read)
			if err != nil {
				return err
			}
			binary, kept := scfg.Binarize(table)
			if err := scfg.Write(cmd.OutOrStdout(), binary); err != nil {
				return err
			}
			for _, i := range kept {
				cmd.PrintErrf("rule %d cannot be binarized: %s\n", i+1, scfg.AppendRule(nil, table, &table.Rules[i]))
			}
			cmd.PrintErrf("%d rules became %d; %d kept more than two gaps\n", len(table.Rules), len(binary.Rules), len(kept))
			return nil
		},
	})
}
