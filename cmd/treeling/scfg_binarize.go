package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() {
	scfgCommand.AddCommand(&cobra.Command{
		Use:   "binarize [FILE]",
		Short: "Rewrite a grammar with at most two gaps a rule, and report the rules that have no such form",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			table, err := files.Parse(append(paths, files.Stdin)[0], readForRewriting)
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

// readForRewriting names the scores of a Moses table as decode does, since cdec's layout no longer says whose they are.
func readForRewriting(r io.Reader) (*grammar.Table, error) {
	table, format, err := scfg.ReadAs(r, scfg.ByShape)
	for id, name := range table.Features {
		if position, isDense := strings.CutPrefix(name, scfg.DensePrefix); isDense && format == scfg.Moses {
			table.Features[id] = scfg.MosesTable + "0_" + position
		}
	}
	return table, err
}
