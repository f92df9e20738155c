package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/pack"
)

// textModel names the files of a model in cdec's formats.
type textModel struct {
	grammar, lm, weights string
}

func textModelFlags(cmd *cobra.Command) *textModel {
	var t textModel
	cmd.Flags().StringVar(&t.grammar, "grammar", "", "`file` of rules in cdec's format")
	cmd.Flags().StringVar(&t.lm, "lm", "", "ARPA `file` of the target language")
	cmd.Flags().StringVar(&t.weights, "weights", "", "`file` of feature weights")
	cmd.MarkFlagsRequiredTogether("grammar", "weights")
	return &t
}

func (t *textModel) blobs(o pack.Options) (blobs map[string][]byte, err error) {
	var m pack.Model
	if m.Weights, err = files.Parse(t.weights, scfg.ReadWeights); err != nil {
		return nil, err
	}
	var lm errgroup.Group
	if t.lm != "" {
		lm.Go(func() error {
			table, err := files.Parse(t.lm, arpa.Read)
			m.NGrams = []pack.NGram{{Feature: "LanguageModel", Table: table}}
			return err
		})
	}
	if m.Grammar, err = files.Parse(t.grammar, scfg.Read); err != nil {
		return nil, err
	}
	if err := lm.Wait(); err != nil {
		return nil, err
	}
	if blobs, err = pack.Blobs(m, o); err != nil {
		return nil, fmt.Errorf("%s: %w", t.grammar, err)
	}
	return blobs, nil
}

func init() {
	var out string
	var options pack.Options
	cmd := &cobra.Command{
		Use:   "pack --grammar FILE --lm FILE --weights FILE --out DIR",
		Short: "Pack a grammar, a language model and weights into a model folder",
		Args:  cobra.NoArgs,
	}
	model := textModelFlags(cmd)
	cmd.Flags().StringVar(&out, "out", "", "the model's `folder`")
	cmd.Flags().BoolVar(&options.Lossless, "lossless", false, "round no score")
	cmd.Flags().BoolVar(&options.Features, "features", false, "keep each rule's features, for n-best lists")
	cobra.CheckErr(cmd.MarkFlagRequired("grammar"))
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
