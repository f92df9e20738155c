package main

import (
	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/internal/engine"
)

func engineFlags(cmd *cobra.Command) *engine.Engine {
	var e engine.Engine
	cmd.Flags().StringVar(&e.Name, "engine", "native", "`native` code, or wasm: the module that browsers load")
	cmd.Flags().IntVar(&e.Threads, "threads", 0, "how many lines to work on at once (default: one a core)")
	return &e
}
