package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/dot"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/internal/files"
)

func irtgDrawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draw GRAMMAR [--input NAME=VALUE]... [--best | --derivation TREE]",
		Short: "Print the grammar, the forest of the inputs, or a derivation with its values, in Graphviz's DOT",
		Args:  cobra.MaximumNArgs(1),
	}
	inputFlags := irtgInputFlag(cmd)
	best := cmd.Flags().Bool("best", false, "draw the best derivation")
	derivation := cmd.Flags().String("derivation", "", "draw this derivation, a `tree` such as r1(r2,r3)")
	cmd.MarkFlagsMutuallyExclusive("derivation", "best")
	cmd.MarkFlagsMutuallyExclusive("derivation", "input")
	return onIRTG(cmd, func(g irtgFile, _ []string) (err error) {
		var drawing string
		switch {
		case *derivation != "":
			drawing, err = g.drawDerivation(*derivation)
		case *best:
			drawing, err = g.drawBest(*inputFlags)
		default:
			drawing, err = g.drawChart(*inputFlags)
		}
		if err == nil {
			_, err = io.WriteString(cmd.OutOrStdout(), drawing)
		}
		return err
	})
}

func (g irtgFile) drawChart(inputFlags []string) (string, error) {
	chart, err := g.chart(inputFlags)
	if err != nil {
		return "", err
	}
	return dot.Grammar(chart), nil
}

func (g irtgFile) drawBest(inputFlags []string) (string, error) {
	inputs, err := g.inputs(inputFlags)
	if err != nil {
		return "", err
	}
	best, err := irtgDecoding{irtgFile: g, values: inputs, search: irtg.Search{K: 1}}.best()
	if err != nil {
		return "", g.blame(err)
	}
	return dot.Derivation(g.Grammar, best[0].Tree)
}

func (g irtgFile) drawDerivation(text string) (string, error) {
	value, err := irtg.Trees.ReadValue(text)
	if err != nil {
		return "", fmt.Errorf("--derivation: %w", err)
	}
	if derives, err := g.Derives(value.Trees[0]); !derives {
		return "", cmp.Or(g.blame(err), fmt.Errorf("--derivation: %s does not derive this tree", files.Name(g.path)))
	}
	return dot.Derivation(g.Grammar, value.Trees[0])
}
