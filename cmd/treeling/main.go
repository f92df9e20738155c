// Treeling translates text, and trains, packs and inspects the models that do it.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// Each command adds itself to root, from its own file.
var root = &cobra.Command{
	Use:           "treeling",
	Short:         "A small, fast translator and the tools that train it",
	SilenceUsage:  true,
	SilenceErrors: true,
}

// group makes cmd a parent of subcommands. Without these two fields, a misspelt one would be no error.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return cmd
}

func main() {
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "treeling:", err)
		os.Exit(1)
	}
}
