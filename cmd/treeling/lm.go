package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/lm"
)

// maxOrder bounds the memory that one long line can take.
const maxOrder = 32

func init() {
	cmd := group(&cobra.Command{
		Use:   "lm",
		Short: "Build and query n-gram language models",
	})
	cmd.AddCommand(lmBuildCommand(), lmScoreCommand())
	root.AddCommand(cmd)
}

func lmBuildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [--order N] [--max-ngrams N] [FILE...]",
		Short: "Estimate a Kneser-Ney model from tokenised text, and print it in ARPA format",
	}
	order := cmd.Flags().Int("order", 4, "length of the longest n-grams")
	limit := cmd.Flags().Int("max-ngrams", 0, "prune to this many n-grams of all orders together")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *order < 1 || *order > maxOrder {
			return fmt.Errorf("--order is from 1 to %d, not %d", maxOrder, *order)
		}
		if *limit < 0 {
			return fmt.Errorf("--max-ngrams cannot be %d", *limit)
		}
		var corpus lm.Corpus
		if err := readEach(paths, corpus.Read); err != nil {
			return err
		}
		if len(corpus.Sentences) == 0 {
			return fmt.Errorf("%s: no sentences to learn from", files.Name(append(paths, files.Stdin)[0]))
		}
		counts := lm.Count(corpus, *order)
		size := cmp.Or(*limit, counts.Len())
		table := counts.Pruned(size)
		if len(table.Words) > size {
			return fmt.Errorf("--max-ngrams %d leaves no room for the %d words of the vocabulary", size, len(table.Words))
		}
		return arpa.Write(cmd.OutOrStdout(), table)
	}
	return cmd
}

func lmScoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score --lm FILE [FILE...]",
		Short: "Print each tokenised line's log10 probability and its number of unknown words",
	}
	path := cmd.Flags().String("lm", "", "ARPA `file`")
	cobra.CheckErr(cmd.MarkFlagRequired("lm"))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		scorer, err := files.Parse(*path, func(r io.Reader) (*lm.Scorer, error) {
			table, err := arpa.Read(r)
			if err != nil {
				return nil, err
			}
			return lm.NewScorer(table)
		})
		if err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		err = readEach(paths, func(r io.Reader) error {
			return lm.EachSentence(r, func(words [][]byte) error {
				score, unknown := scorer.Score(words)
				_, err := fmt.Fprintf(out, "%.4f\t%d\n", score, unknown)
				return err
			})
		})
		if err := cmp.Or(out.Flush(), err); err != nil {
			return err
		}
		if scorer.Predictions > 0 {
			cmd.PrintErrf("perplexity %.2f over %d words and sentence ends, %d of them unknown\n",
				scorer.Perplexity(), scorer.Predictions, scorer.Unknown)
		}
		return nil
	}
	return cmd
}

// readEach hands each file to use, or standard input if there are none.
func readEach(paths []string, use func(io.Reader) error) error {
	if len(paths) == 0 {
		return files.Read(files.Stdin, use)
	}
	for _, path := range paths {
		if err := files.Read(path, use); err != nil {
			return err
		}
	}
	return nil
}
