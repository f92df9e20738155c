package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() {
	mbotCommand.AddCommand(mbotBinarizeCommand(), mbotComposeCommand(), mbotBackwardCommand())
}

func mbotBinarizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "binarize GRAMMAR [--join LABEL]",
		Short: "Rewrite a grammar with at most two states a rule, and the same weights",
		Args:  cobra.ExactArgs(1),
	}
	join := cmd.Flags().String("join", "", "group the children of a flat input node under this `label`, which changes the input trees but not their words")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		g, err := readMBOT(paths[0])
		if err != nil {
			return err
		}
		binary, err := mbot.Binarize(g, *join)
		if err != nil {
			return fmt.Errorf("%s: %w", files.Name(paths[0]), err)
		}
		if err := binary.Write(cmd.OutOrStdout()); err != nil {
			return err
		}
		cmd.PrintErrf("%d rules became %d\n", len(g.Rules), len(binary.Rules))
		if g.Class() != mbot.STSSG && binary.Class() == mbot.STSSG {
			cmd.PrintErrln("an input node has states below more than two children, so new states read several siblings; --join gives an MBOT")
		}
		return nil
	}
	return cmd
}

func mbotComposeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "compose FIRST SECOND [NEXT]...",
		Short: "Write the one MBOT that does what several do in turn, with the same weights",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			stages, err := readMBOTs(paths)
			if err != nil {
				return err
			}
			g := stages[0]
			for i, next := range stages[1:] {
				if g, err = mbot.Compose(g, next); err != nil {
					return blameOperand(err, paths[i:])
				} else if len(g.Rules) == 0 {
					return fmt.Errorf("the composition is empty: %s reads no tree that it gets from %s", files.Name(paths[i+1]), files.Name(paths[i]))
				}
			}
			return g.Write(cmd.OutOrStdout())
		},
	}
}

func mbotBackwardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backward GRAMMAR (--tree TREE | --language FILE)",
		Short: "Write as Tiburon's .rtg the inputs that give one tree, or any of a regular tree language",
		Args:  cobra.ExactArgs(1),
	}
	text := cmd.Flags().String("tree", "", "the output `tree`, as f(a, b) or (f a b)")
	language := languageFlags(cmd, "output")
	cmd.MarkFlagsOneRequired("tree", "language")
	cmd.MarkFlagsMutuallyExclusive("tree", "language")
	backward := func(g *mbot.Grammar) (*irtg.Grammar, error) {
		if language.path == "" {
			output, err := irtg.Trees.ReadValue(*text)
			if err != nil {
				return nil, fmt.Errorf("--tree: %w", err)
			}
			return mbot.BackwardTree(g, output.Trees[0])
		}
		trees, in, err := language.read()
		if err != nil {
			return nil, err
		}
		return mbot.Backward(g, trees, in)
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		g, err := readMBOT(paths[0])
		if err != nil {
			return err
		}
		inputs, err := backward(g)
		if err != nil {
			return blameOperand(err, []string{paths[0], language.path})
		} else if len(inputs.Rules) == 0 {
			return fmt.Errorf("%s has no input with such an output", files.Name(paths[0]))
		}
		return inputs.WriteTiburon(cmd.OutOrStdout())
	}
	return cmd
}

// cascadeOf returns the grammar of an input's ways through the grammars in some files, of which the first is read.
func cascadeOf(input irtg.Value, first *mbot.Grammar, paths []string) (*mbot.Grammar, error) {
	if len(input.Trees) != 1 {
		return nil, fmt.Errorf("a cascade starts from one tree, not %d", len(input.Trees))
	}
	rest, err := readMBOTs(paths[1:])
	if err != nil {
		return nil, err
	}
	g, err := mbot.Cascade(input.Trees[0], append([]*mbot.Grammar{first}, rest...)...)
	return g, blameOperand(err, paths)
}

func readMBOTs(paths []string) ([]*mbot.Grammar, error) {
	grammars := make([]*mbot.Grammar, len(paths))
	for i, path := range paths {
		var err error
		if grammars[i], err = readMBOT(path); err != nil {
			return nil, err
		}
	}
	return grammars, nil
}

// blameOperand names the file of the grammar that an operation refused.
func blameOperand(err error, paths []string) error {
	if at := new(mbot.OperandError); errors.As(err, &at) {
		return fmt.Errorf("%s: %w", files.Name(paths[at.Operand]), err)
	}
	return err
}
