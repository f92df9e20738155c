package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/internal/textmodel"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/pack"
)

// textModel names the files of a model in the formats of cdec, Joshua or Moses.
type textModel struct {
	textmodel.Files
	cmd *cobra.Command // for notes
}

func textModelFlags(cmd *cobra.Command) *textModel {
	t, flags := &textModel{cmd: cmd}, cmd.Flags()
	flags.StringArrayVar(&t.Grammars, "grammar", nil, "`file` of rules; may be repeated")
	flags.StringVar(&t.LM, "lm", "", "ARPA `file` of the target language")
	flags.StringVar(&t.Weights, "weights", "", "`file` of feature weights")
	flags.StringVar(&t.Config, "config", "", "a Joshua configuration or a moses.ini: the `file` that names all of these")
	flags.StringVar((*string)(&t.Format), "format", "", "`name` of the rules' format: cdec, cfg, joshua or moses (default: by their shape and the weights)")
	return t
}

// name is what messages call the model. It is empty if none was given.
func (t *textModel) name() string { return cmp.Or(t.Config, strings.Join(t.Grammars, ", ")) }

func (t *textModel) blobs(o pack.Options) (map[string][]byte, error) {
	m, notes, err := textmodel.Load(t.Files)
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		t.cmd.PrintErrln("note:", note)
	}
	blobs, err := pack.Blobs(m, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.name(), err)
	}
	return blobs, nil
}

func init() {
	var out string
	var options pack.Options
	cmd := &cobra.Command{
		Use:   "pack (--grammar FILE --lm FILE --weights FILE | --config FILE) --out DIR",
		Short: "Pack a grammar, a language model and weights into a model folder",
		Args:  cobra.NoArgs,
	}
	model := textModelFlags(cmd)
	cmd.Flags().StringVar(&out, "out", "", "the model's `folder`")
	cmd.Flags().BoolVar(&options.Lossless, "lossless", false, "round no score")
	cmd.Flags().BoolVar(&options.Features, "features", false, "keep each rule's features, for n-best lists")
	cmd.MarkFlagsOneRequired("grammar", "config")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := folder.Check(out); err != nil {
			return err
		}
		blobs, err := model.blobs(options)
		if err != nil {
			return err
		}
		if err := folder.Write(out, folder.Manifest{Kind: "hiero"}, blobs); err != nil {
			return err
		}
		cmd.PrintErrf("wrote %s: %d bytes to download\n", out, folder.DownloadSize(blobs))
		return nil
	}
	root.AddCommand(cmd)
}
