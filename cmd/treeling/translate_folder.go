package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/internal/mirror"
	"github.com/treeling-mt/treeling/internal/stream"
)

// planFolder returns nil if files are to be translated, and not a folder.
func (t *translation) planFolder(cmd *cobra.Command, paths []string) (*mirror.Plan, error) {
	if !cmd.Flags().Changed("out") {
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				return nil, fmt.Errorf("%s is a folder: say where its translated copy goes with --out", path)
			}
		}
		return nil, nil
	} else if len(paths) != 1 || t.out == "" {
		return nil, errors.New("--out copies one folder: treeling translate FOLDER --out DIR")
	} else if t.options.Format != "" && t.options.Format != core.HTML {
		return nil, fmt.Errorf("--out translates a folder's HTML, not %s", t.options.Format)
	}
	t.options.Format = core.HTML
	return mirror.New(paths[0], t.out)
}

func (t *translation) translateFolder(cmd *cobra.Command, site *mirror.Plan, workers []stream.Worker) error {
	failures, err := site.Write(engine.Pages(t.documents, workers))
	for _, failure := range failures {
		cmd.PrintErrln("treeling:", failure)
	}
	if len(failures) > 0 {
		return fmt.Errorf("%s has all but the %d named above", t.out, len(failures))
	}
	return err
}
