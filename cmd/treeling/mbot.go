package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/internal/files"
)

var mbotCommand = group(&cobra.Command{
	Use:   "mbot",
	Short: "Apply, transform, extract and train multi bottom-up tree transducers",
	Long: "Apply, transform, extract and train multi bottom-up tree transducers.\n" +
		"A GRAMMAR is in Treeling's text format, Alto's .irtg or Tiburon's .xr, as its extension says; - is standard input.",
})

func init() {
	mbotCommand.AddCommand(mbotConvertCommand())
	root.AddCommand(mbotCommand)
}

func readMBOT(path string) (*mbot.Grammar, error) {
	switch files.Extension(path) {
	case ".irtg":
		return files.Parse(path, mbot.ReadAlto)
	case ".xr":
		return files.Parse(path, mbot.ReadTiburon)
	}
	return files.Parse(path, mbot.Read)
}

// blameMBOT names a grammar's file in an error that names one of its lines.
func blameMBOT(path string, err error) error { return irtgFile{path: path}.blame(err) }

func mbotConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert GRAMMAR [--to mbot|irtg] [--inverse] [--half input|output]",
		Short: "Print a grammar in another format, inverted, or as one of the two MBOTs that make it up",
		Args:  cobra.ExactArgs(1),
	}
	to := cmd.Flags().String("to", "mbot", "the `format` to print: mbot, or Alto's irtg")
	inverse := cmd.Flags().Bool("inverse", false, "exchange input and output")
	half := cmd.Flags().String("half", "", "print the MBOT from the grammar's derivations to this `side`: input or output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write := map[string]func(*mbot.Grammar, io.Writer) error{"mbot": (*mbot.Grammar).Write, "irtg": (*mbot.Grammar).WriteAlto}[*to]
		if write == nil {
			return fmt.Errorf("--to is mbot or irtg, not %q", *to)
		}
		g, err := readMBOT(args[0])
		if err != nil {
			return err
		}
		if *inverse {
			g = g.Inverse()
		}
		switch *half {
		case "":
		case "input":
			g, _ = g.Decompose()
		case "output":
			_, g = g.Decompose()
		default:
			return fmt.Errorf("--half is input or output, not %q", *half)
		}
		return blameMBOT(args[0], write(g, cmd.OutOrStdout()))
	}
	return cmd
}
