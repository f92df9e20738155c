package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() { mbotCommand.AddCommand(mbotTrainCommand()) }

func mbotTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train GRAMMAR (PAIRS | INPUT-TREES OUTPUT-TREES)",
		Short: "Print the grammar with weights that fit pairs of trees, by EM",
		Long: "Print the grammar with weights that fit pairs of trees, by EM.\n" +
			"PAIRS has lines of input => output. Two files are treebanks, in Penn brackets or CoNLL-U.",
		Args: cobra.RangeArgs(2, 3),
	}
	o := mbot.Training{Report: func(step int, logLikelihood float64) {
		cmd.PrintErrf("iteration %d: log-likelihood %.6f\n", step, logLikelihood)
	}}
	cmd.Flags().IntVar(&o.Steps, "iterations", 100, "the most steps of EM")
	cmd.Flags().Float64Var(&o.Threshold, "threshold", 1e-6, "stop when a step raises the log-likelihood by no more than this")
	cmd.Flags().BoolVar(&o.Uniform, "uniform", false, "start EM from equal weights, not from the grammar's")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.Steps < 1 {
			return fmt.Errorf("--iterations is at least 1, not %d", o.Steps)
		}
		g, err := readMBOT(args[0])
		if err != nil {
			return err
		}
		pairs, err := readTrainingPairs(args[1:])
		if err != nil {
			return err
		}
		trained, skipped, err := g.Train(pairs, o)
		switch {
		case err != nil && len(skipped) == len(pairs):
			return fmt.Errorf("%s: none of its %d pairs has a derivation in %s", files.Name(args[1]), len(pairs), files.Name(args[0]))
		case err != nil:
			return blameMBOT(args[1], err)
		case len(skipped) > 0:
			cmd.PrintErrf("left out %d of %d pairs that have no derivation, the first on line %d\n", len(skipped), len(pairs), skipped[0].Line)
		}
		return trained.Write(cmd.OutOrStdout())
	}
	return cmd
}

func readTrainingPairs(paths []string) (pairs []mbot.Pair, err error) {
	if len(paths) == 1 {
		return files.Parse(paths[0], mbot.ReadPairs)
	}
	var sides [2][]tree.Parsed
	for i, path := range paths {
		if sides[i], err = files.Parse(path, tree.Read); err != nil {
			return nil, err
		}
	}
	if len(sides[0]) != len(sides[1]) {
		return nil, fmt.Errorf("%s has %d trees, but %s has %d", files.Name(paths[0]), len(sides[0]), files.Name(paths[1]), len(sides[1]))
	}
	for i, input := range sides[0] {
		if output := sides[1][i]; input.Tree != nil && output.Tree != nil {
			pairs = append(pairs, mbot.Pair{Input: []*tree.Tree{input.Tree}, Output: []*tree.Tree{output.Tree}, Line: input.Line})
		}
	}
	return pairs, nil
}
