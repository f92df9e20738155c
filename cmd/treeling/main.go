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

func main() {
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "treeling:", err)
		os.Exit(1)
	}
}
