package main

import "github.com/spf13/cobra"

var scfgCommand = group(&cobra.Command{
	Use:   "scfg",
	Short: "Extract and binarize synchronous context-free grammars",
})

func init() { root.AddCommand(scfgCommand) }
