package main

import (
	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
)

// A treeLanguage is the flags that name a regular tree language.
type treeLanguage struct{ path, format, interpretation string }

func languageFlags(cmd *cobra.Command, side string) *treeLanguage {
	var l treeLanguage
	cmd.Flags().StringVar(&l.path, "language", "", "`file` with a weighted grammar of "+side+" trees, in Tiburon's .rtg or Alto's .irtg")
	cmd.Flags().StringVar(&l.format, "format", "", "the language's format: rtg or irtg (default: its extension, or irtg)")
	cmd.Flags().StringVar(&l.interpretation, "interpretation", "", "`name` of the language's interpretation, if it has several")
	return &l
}

func (l *treeLanguage) read() (*irtg.Grammar, *irtg.Interpretation, error) {
	g, err := readIRTG(l.path, l.format)
	if err != nil {
		return nil, nil, err
	}
	in, err := g.choose("--interpretation", l.interpretation)
	return g.Grammar, in, err
}
