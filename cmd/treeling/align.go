package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/metrics"
)

func init() { root.AddCommand(alignCommand()) }

func alignCommand() *cobra.Command {
	var goldPath string
	command := &cobra.Command{
		Use:   "align [SOURCE TARGET | PAIRS]",
		Short: "Link the words of tokenised parallel text",
		Long: `Link the words of tokenised parallel text: two files that match line by line, or
one (by default standard input) with lines of "source ||| target". Each pair gives
a line of links such as "0-0 1-2 2-1": positions from 0, source first.`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return runAlign(args, goldPath, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	command.Flags().StringVar(&goldPath, "gold", "", "report the error rate against a `FILE` of links for the last lines")
	return command
}

func runAlign(paths []string, goldPath string, stdout, stderr io.Writer) error {
	sources, targets, err := readAlignInput(paths)
	if err != nil {
		return err
	}
	corpus := align.NewCorpus(sources, targets)
	var gold []metrics.Gold[align.Link]
	if goldPath != "" {
		if gold, err = files.Parse(goldPath, align.ReadGold); err != nil {
			return err
		}
		if err := corpus.CheckGold(gold); err != nil {
			return fmt.Errorf("%s: %w", files.Name(goldPath), err)
		}
	}
	alignments := align.Align(corpus, align.Options{}, showProgress)
	out := bufio.NewWriter(stdout)
	for i, links := range alignments {
		if max(len(corpus.Source[i]), len(corpus.Target[i])) > align.MaxWords {
			fmt.Fprintf(stderr, "line %d has no links: it is longer than the limit of %d words\n", i+1, align.MaxWords)
		}
		if _, err := out.Write(align.AppendLinks(out.AvailableBuffer(), links)); err != nil {
			return err
		}
	}
	if gold != nil {
		score := metrics.AER(alignments[len(alignments)-len(gold):], gold)
		fmt.Fprintf(stderr, "AER %.4f (precision %.4f, recall %.4f)\n", score.ErrorRate, score.Precision, score.Recall)
	}
	return out.Flush()
}

func readAlignInput(paths []string) (sources, targets []string, err error) {
	if len(paths) == 2 {
		return readLinePairs(paths[0], paths[1])
	}
	err = files.Read(append(paths, files.Stdin)[0], func(r io.Reader) error {
		return lines.Each(r, func(line []byte) error {
			source, target, found := strings.Cut(string(line), "|||")
			if (!found && strings.TrimSpace(source) != "") || strings.Contains(target, "|||") {
				return errors.New(`expected "source ||| target"`)
			}
			sources, targets = append(sources, source), append(targets, target)
			return nil
		})
	})
	return sources, targets, err
}
