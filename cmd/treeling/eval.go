package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/metrics"
)

func init() { root.AddCommand(evalCommand()) }

func evalCommand() *cobra.Command {
	var referencePath, tokeniser string
	var lowercase bool
	command := &cobra.Command{
		Use:   "eval --ref FILE [TRANSLATIONS]",
		Short: "Score translations by BLEU and chrF, as sacreBLEU does",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			tokenise := map[string]metrics.Tokeniser{"13a": metrics.Tokenise13a, "none": metrics.Tokenised}[tokeniser]
			if tokenise == nil {
				return fmt.Errorf("--tokenize is 13a or none, not %q", tokeniser)
			}
			references, translations, err := readLinePairs(referencePath, append(args, files.Stdin)[0])
			if err != nil {
				return err
			}
			if len(references) == 0 {
				return errors.New(files.Name(referencePath) + ": no lines to score")
			}
			if lowercase {
				lower := cases.Lower(language.Und)
				for i := range references {
					references[i], translations[i] = lower.String(references[i]), lower.String(translations[i])
				}
			}
			stats := metrics.CorpusStats(translations, references, tokenise)
			_, err = fmt.Fprintf(command.OutOrStdout(), "BLEU %.2f (brevity penalty %.3f, %.0f words for the reference's %.0f)\nchrF %.2f\n",
				stats.BLEU(), stats.BrevityPenalty(), stats.Totals[0], stats.RefLength, metrics.ChrF(translations, references))
			return err
		},
	}
	command.Flags().StringVar(&referencePath, "ref", "", "`FILE` of reference translations, one a line")
	command.Flags().StringVar(&tokeniser, "tokenize", "13a", "how BLEU finds words: 13a, or none for tokenised text")
	command.Flags().BoolVar(&lowercase, "lowercase", false, "ignore letter case in both scores")
	cobra.CheckErr(command.MarkFlagRequired("ref"))
	return command
}

// readLinePairs reads two files that must be parallel line by line, but for
// blank lines at the end of the longer.
func readLinePairs(firstPath, secondPath string) (first, second []string, err error) {
	if first, err = files.Lines(firstPath); err != nil {
		return nil, nil, err
	}
	if second, err = files.Lines(secondPath); err != nil {
		return nil, nil, err
	}
	common := min(len(first), len(second))
	if strings.TrimSpace(strings.Join(first[common:], "")+strings.Join(second[common:], "")) != "" {
		return nil, nil, fmt.Errorf("%s has %d lines but %s has %d: they must match line by line",
			files.Name(firstPath), len(first), files.Name(secondPath), len(second))
	}
	return first[:common], second[:common], nil
}
