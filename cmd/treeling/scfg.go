package main

import "github.com/spf13/cobra"

var scfgCommand = &cobra.Command{
	Use:   "scfg",
	Short: "Extract and binarize synchronous context-free grammars",
	Args:  cobra.NoArgs,
	RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
}

func init() { root.AddCommand(scfgCommand) }
