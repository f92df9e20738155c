package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/treerules"
)

func init() { mbotCommand.AddCommand(mbotExtractCommand()) }

type treeExtraction struct {
	treerules.Options
	links, class, restriction string
	passes                    int
}

func mbotExtractCommand() *cobra.Command {
	var e treeExtraction
	command := &cobra.Command{
		Use:   "extract SOURCE_TREES TARGET_TREES",
		Short: "Extract an STSG, MBOT or STSSG from pairs of trees, and train it",
		Long: `Extract rules from two files of Penn or CoNLL-U trees that match tree by tree. A rule's weight is its
probability given its state. Every pair can be derived from the result. A bound of 0 is no bound.`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if err := e.checkFlags(); err != nil {
				return err
			}
			return e.run(args, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVar(&e.links, "links", "", "`FILE` of links between leaves such as 0-0 1-2, a line a pair (default: align them)")
	flags.StringVar(&e.class, "class", "mbot", "stsg, mbot or stssg")
	flags.StringVar(&e.restriction, "restrict", "none", strings.Join(treerules.Restrictions(), ", "))
	flags.IntVar(&e.MaxFragments, "max-fragments", 0, "most trees on either side of a rule")
	flags.IntVar(&e.Compose, "compose", 1, "most minimal rules that a rule is made of")
	flags.IntVar(&e.MaxRank, "max-rank", 0, "most children of a composed rule")
	flags.IntVar(&e.MaxSymbols, "max-symbols", 0, "most words and variables in the input of a composed rule")
	flags.IntVar(&e.passes, "em", 0, "passes of inside-outside EM")
	return command
}

func (e *treeExtraction) checkFlags() error {
	classes := map[string]mbot.Class{"stsg": mbot.STSG, "mbot": mbot.MBOT, "stssg": mbot.STSSG}
	class, known := classes[strings.ToLower(e.class)]
	restriction := slices.Index(treerules.Restrictions(), strings.ToLower(e.restriction))
	switch {
	case !known:
		return fmt.Errorf("--class is stsg, mbot or stssg, not %q", e.class)
	case restriction < 0:
		return fmt.Errorf("--restrict is one of %s, not %q", strings.Join(treerules.Restrictions(), ", "), e.restriction)
	case e.Compose < 1:
		return errors.New("--compose must be at least 1")
	case min(e.MaxFragments, e.MaxRank, e.MaxSymbols, e.passes) < 0:
		return errors.New("--max-fragments, --max-rank, --max-symbols and --em cannot be negative")
	}
	e.Class, e.Restriction = class, treerules.Restriction(restriction)
	return nil
}

func (e *treeExtraction) run(paths []string, stdout, stderr io.Writer) error {
	pairs, starts, err := e.readPairs(paths, stderr)
	if err != nil {
		return err
	}
	table, err := treerules.Extract(pairs, e.Options)
	if fault, ok := errors.AsType[*treerules.PairError](err); ok {
		return fmt.Errorf("%s: line %d: %w", files.Name(paths[0]), starts[fault.Index], fault.Err)
	} else if err != nil {
		return err
	}
	if table.Len() == 0 {
		return fmt.Errorf("%s: no rules: no sentence has a tree in both files", files.Name(paths[0]))
	}
	for pass, likelihood := range table.Train(e.passes) {
		fmt.Fprintf(stderr, "pass %d: log likelihood %.3f\n", pass+1, likelihood)
	}
	return table.Grammar().Write(stdout)
}

// readPairs returns the linked pairs, and the line at which each source tree starts.
func (e *treeExtraction) readPairs(paths []string, stderr io.Writer) (pairs []treerules.Pair, starts []int, err error) {
	var trees [2][]tree.Parsed
	for side, path := range paths {
		if trees[side], err = files.Parse(path, tree.Read); err != nil {
			return nil, nil, err
		}
		for i := range trees[side] {
			parsed := &trees[side][i]
			if parsed.Tree == nil {
				fmt.Fprintf(stderr, "%s: line %d gives no rules: it has no tree\n", files.Name(path), parsed.Line)
			} else if len(parsed.Tree.Leaves(nil)) > treerules.MaxWords {
				fmt.Fprintf(stderr, "%s: line %d gives no rules: it is longer than the limit of %d words\n", files.Name(path), parsed.Line, treerules.MaxWords)
				parsed.Tree = nil
			}
			parsed.Sentence = nil
		}
	}
	if pairs, err = treerules.NewPairs(trees[0], trees[1]); err != nil {
		return nil, nil, fmt.Errorf("%s and %s: %w", files.Name(paths[0]), files.Name(paths[1]), err)
	}
	for _, parsed := range trees[0] {
		starts = append(starts, parsed.Line)
	}
	if e.links == "" {
		treerules.Align(pairs, showProgress)
		return pairs, starts, nil
	}
	return pairs, starts, files.Read(e.links, func(r io.Reader) error { return treerules.ReadLinks(pairs, r) })
}
