package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/models/folder"
)

func init() {
	cmd := &cobra.Command{
		Use:   "inspect [DIR | --from es --to en]",
		Short: "Verify a model, and show its sizes, weights and credits",
		Args:  cobra.MaximumNArgs(1),
	}
	from := cmd.Flags().String("from", "es", "source `language` of a built-in model")
	to := cmd.Flags().String("to", "en", "target `language` of a built-in model")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var f *folder.Folder
		switch {
		case len(args) == 0:
			f, err = engine.BuiltInFolder(*from, *to)
		case cmd.Flags().Changed("from") || cmd.Flags().Changed("to"):
			err = errors.New("name a folder or a pair of languages, not both")
		default:
			f, err = folder.Open(args[0])
		}
		if err != nil {
			return err
		}
		return inspect(cmd.OutOrStdout(), f)
	}
	root.AddCommand(cmd)
}

func inspect(out io.Writer, f *folder.Folder) error {
	blobs, err := f.ReadAll()
	if err != nil {
		return err
	}
	model, err := decoder.Open(f.Read)
	if err == nil {
		err = core.Verify(folder.InMemory(blobs))
	}
	if err != nil {
		return engine.WithPath(f.Path(""), err)
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if model.From != "" {
		fmt.Fprintf(w, "languages\t%s to %s\n", model.From, model.To)
	}
	fmt.Fprintf(w, "kind\t%s\nformat\t%d\n", f.Kind, f.Format)
	if f.Licence != "" {
		fmt.Fprintf(w, "licence\t%s\n", f.Licence)
	}
	g := model.Grammar
	fmt.Fprintf(w, "rules\t%d, with labels %s\n", g.Len(), strings.Join(g.Labels, " "))
	fmt.Fprintf(w, "words\t%d source, %d target\n", g.Source.Len(), g.Target.Len())
	for _, factor := range model.NGrams {
		fmt.Fprintf(w, "n-grams\t%d, of order %d\n", factor.NGrams.Len(), factor.NGrams.Order())
	}
	sizes := folder.GzippedSizes(blobs)
	fmt.Fprintf(w, "download\t%d bytes\n", folder.NeededSize(sizes))

	fmt.Fprint(w, "\nblob\tbytes\tgzipped\tchecksum\n")
	for _, name := range f.Names() {
		zipped, state := "-", "absent"
		if size, present := sizes[name]; present {
			zipped, state = fmt.Sprint(size), "ok"
		}
		if f.Blobs[name].Optional {
			state += " (optional)"
		}
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\n", name, f.Blobs[name].Size, zipped, state)
	}
	fmt.Fprint(w, "\nfeature\tweight\n")
	for i, name := range model.Features {
		fmt.Fprintf(w, "%s\t%.6g\n", name, model.Weights[i])
	}
	if len(f.Credits) > 0 {
		fmt.Fprint(w, "\ncredits\n")
	}
	for _, credit := range f.Credits {
		fmt.Fprintf(w, "%s\t%s (%s)\n", credit.Corpus, credit.Credit, credit.Licence)
	}
	return w.Flush()
}
