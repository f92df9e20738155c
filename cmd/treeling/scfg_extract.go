package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/hiero"
)

func init() { scfgCommand.AddCommand(scfgExtractCommand()) }

type extraction struct {
	hiero.TextbookOptions
	links, trees string
	noUnary      bool
}

func scfgExtractCommand() *cobra.Command {
	var e extraction
	command := &cobra.Command{
		Use:   "extract [SOURCE TARGET | PAIRS]",
		Short: "Extract a Hiero or SAMT grammar from tokenised parallel text",
		Long: `Extract every rule that the restrictions allow, and write it in cdec's format. The text is two
files that match line by line, or one (by default standard input) with lines of "source ||| target".
A limit of -1 is no limit.`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if e.MaxSpan == 0 || e.MaxTargetSpan == 0 || e.MaxSymbols == 0 {
				return errors.New("no rule has a span or a length of 0: use -1 for no limit")
			}
			if e.Limit < 1 {
				return errors.New("--limit must be at least 1")
			}
			return e.run(args, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	flags, chiang := command.Flags(), hiero.Chiang()
	flags.StringVar(&e.links, "links", "", "`FILE` of word links such as 0-0 1-2, a line a pair (default: align the text)")
	flags.StringVar(&e.trees, "trees", "", "`FILE` of Penn or CoNLL-U trees of the target, for SAMT labels")
	flags.BoolVar(&e.Loose, "loose", false, "also take phrases with unaligned words at their edges")
	flags.IntVar(&e.MaxSpan, "max-span", chiang.MaxSpan, "most source words of the phrase that a rule is made from")
	flags.IntVar(&e.MaxTargetSpan, "max-target-span", chiang.MaxTargetSpan, "most target words of that phrase")
	flags.IntVar(&e.MaxSymbols, "max-symbols", chiang.MaxSymbols, "most words and non-terminals on the source side")
	flags.IntVar(&e.MaxRank, "max-rank", chiang.MaxRank, "most non-terminals")
	flags.BoolVar(&e.AdjacentGaps, "adjacent", false, "allow non-terminals side by side in the source")
	flags.BoolVar(&e.Unaligned, "unaligned", false, "allow rules without an aligned word")
	flags.BoolVar(&e.WholeCounts, "whole-counts", false, "count each rule of a phrase as 1, instead of sharing 1 among them")
	flags.BoolVar(&e.noUnary, "no-unary", false, "with --trees, leave out the rules that turn each label into X for the glue")
	flags.IntVar(&e.Limit, "limit", hiero.DefaultRuleLimit, "refuse a grammar of more rules")
	return command
}

func (e *extraction) run(paths []string, stdout, stderr io.Writer) error {
	if len(paths) == 0 {
		paths = []string{files.Stdin}
	}
	corpus, err := e.readCorpus(paths)
	if err != nil {
		return err
	}
	for i := range corpus.Source {
		if max(len(corpus.Source[i]), len(corpus.Target[i])) > hiero.MaxWords {
			fmt.Fprintf(stderr, "line %d gives no rules: it is longer than the limit of %d words\n", i+1, hiero.MaxWords)
		}
	}
	rules, err := hiero.NewTextbook(corpus, e.TextbookOptions, showProgress)
	if err != nil {
		return fmt.Errorf("%s: %w", files.Name(paths[0]), err)
	}
	if rules.Len() == 0 {
		return fmt.Errorf("%s: no rules: no pair has a linked phrase within the restrictions", files.Name(paths[0]))
	}
	out := bufio.NewWriterSize(stdout, 1<<16)
	for table := range rules.Tables() {
		if err := scfg.Write(out, table); err != nil {
			return err
		}
	}
	if e.noUnary {
		return nil
	}
	return scfg.Write(out, rules.Unlabelling())
}

func (e *extraction) readCorpus(paths []string) (c hiero.Corpus, err error) {
	sources, targets, err := readAlignInput(paths)
	if err != nil {
		return c, err
	}
	c.Corpus = align.NewCorpus(sources, targets)
	if err := checkWritable(c.Corpus, paths); err != nil {
		return c, err
	}
	if e.trees != "" {
		c.Spans, err = files.Parse(e.trees, func(r io.Reader) ([][]tree.Span, error) {
			trees, err := tree.Read(r)
			if err != nil {
				return nil, err
			}
			return tree.Match(trees, targets)
		})
		if err != nil {
			return c, err
		}
	}
	if e.links == "" {
		c.Links = align.Align(c.Corpus, align.Options{}, showProgress)
	} else {
		c.Links, err = files.Parse(e.links, c.ReadLinks)
	}
	return c, err
}

// checkWritable finds a word that rules cannot hold, such as [1], before the work is done and while its line is known.
func checkWritable(c align.Corpus, paths []string) error {
	table := grammar.Table{Labels: []string{grammar.PieceLabel}, SourceWords: c.SourceWords, TargetWords: c.TargetWords}
	nowhere := bufio.NewWriter(io.Discard)
	for i := range c.Source {
		sides := []grammar.Rule{{Source: c.Source[i]}, {}}
		for _, word := range c.Target[i] {
			sides[1].Target = append(sides[1].Target, forest.Symbol(word))
		}
		for side := range sides {
			table.Rules = sides[side : side+1]
			if err := scfg.Write(nowhere, &table); err != nil {
				return fmt.Errorf("%s: %w", files.Name(paths[min(side, len(paths)-1)]), &lines.Error{Line: i + 1, Err: err})
			}
		}
	}
	return nil
}
