package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
)

func init() {
	var from, to, dir string
	var options core.Options
	cmd := &cobra.Command{
		Use:     "translate [--from es --to en | --model DIR] [FILE...]",
		Short:   "Translate text files, or standard input, line for line",
		Example: "  echo '¿Dónde está la estación?' | treeling translate\n  treeling translate --from en --to es notes.txt",
	}
	cmd.Flags().StringVar(&from, "from", "", "the text's `language` (default es; en with --to es)")
	cmd.Flags().StringVar(&to, "to", "", "the translation's `language` (default en; es with --from en)")
	cmd.Flags().StringVar(&dir, "model", "", "a model's `folder`, in place of a built-in model")
	cmd.MarkFlagsMutuallyExclusive("model", "from")
	cmd.MarkFlagsMutuallyExclusive("model", "to")
	cmd.Flags().IntVar(&options.Beam, "beam", 0, "the width of the search, in place of the default: wider is slower")
	engine := engineFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if err := engine.check(); err != nil {
			return err
		}
		var model blobSource
		if cmd.Flags().Changed("model") {
			model, err = folderBlobs(dir)
		} else {
			model, err = builtInBlobs(completePair(from, to))
		}
		if err != nil {
			return err
		}
		workers, err := engine.translators(model, options)
		if err != nil {
			return err
		}
		return streamLines(cmd.OutOrStdout(), paths, workers)
	}
	root.AddCommand(cmd)
}

// completePair fills in a language that was not named: English, unless the other one is.
func completePair(from, to string) (string, string) {
	counterpart := func(tag string) string {
		if primary, _, _ := strings.Cut(tag, "-"); tag == "" || strings.EqualFold(primary, "en") {
			return "es"
		}
		return "en"
	}
	if from == "" {
		from = counterpart(to)
	}
	if to == "" {
		to = counterpart(from)
	}
	return from, to
}
