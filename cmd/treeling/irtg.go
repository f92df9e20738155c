package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/files"
)

func init() {
	cmd := group(&cobra.Command{
		Use:   "irtg",
		Short: "Decode, multiply, train and draw interpreted regular tree grammars",
		Long:  "Decode, multiply, train and draw interpreted regular tree grammars.\nA GRAMMAR is in Alto's .irtg or .scfg format, or in Tiburon's .rtg; - is standard input.",
	})
	cmd.AddCommand(irtgDecodeCommand(), irtgProductCommand(), irtgTrainCommand(), irtgDrawCommand())
	cmd.PersistentFlags().String("format", "", "the grammar's format: irtg, scfg or rtg (default: its extension, or irtg)")
	root.AddCommand(cmd)
}

// An irtgFile is a grammar, with what is needed to write others in its format.
type irtgFile struct {
	*irtg.Grammar
	path  string
	write func(*irtg.Grammar, io.Writer) error
}

// onIRTG makes cmd read the grammar that its first argument names, and hand it to run with the other arguments.
func onIRTG(cmd *cobra.Command, run func(g irtgFile, args []string) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{files.Stdin}
		}
		g, err := readIRTG(args[0], cmd.Flag("format").Value.String())
		if err != nil {
			return err
		}
		return run(g, args[1:])
	}
	return cmd
}

// readIRTG reads a grammar in a format, or for "" in that of its extension.
func readIRTG(path, format string) (g irtgFile, err error) {
	g, read := irtgFile{path: path, write: (*irtg.Grammar).WriteAlto}, irtg.ReadAlto
	switch cmp.Or(format, strings.TrimPrefix(files.Extension(path), ".")) {
	case "irtg":
	case "scfg":
		read = irtg.ReadAltoSCFG
	case "rtg":
		read, g.write = irtg.ReadTiburon, (*irtg.Grammar).WriteTiburon
	default:
		if format != "" {
			return g, fmt.Errorf("--format is irtg, scfg or rtg, not %q", format)
		}
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // nearly all that reading makes is kept
	g.Grammar, err = files.Parse(path, read)
	return g, err
}

// blame names the grammar's file in an error that names one of its lines.
func (g irtgFile) blame(err error) error {
	if at := new(lines.Error); errors.As(err, &at) {
		return fmt.Errorf("%s: %w", files.Name(g.path), err)
	}
	return err
}

// choose returns the interpretation that a flag names. It need not name the only one.
func (g irtgFile) choose(flag, name string) (*irtg.Interpretation, error) {
	if name == "" && len(g.Interpretations) == 1 {
		return &g.Interpretations[0], nil
	} else if name == "" {
		var names []string
		for _, in := range g.Interpretations {
			names = append(names, in.Name)
		}
		return nil, fmt.Errorf("%s must name one of the interpretations %s", flag, strings.Join(names, ", "))
	}
	in, err := g.Interpretation(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return in, nil
}

func irtgInputFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("input", nil, "`NAME=VALUE` to parse in an interpretation; several must hold at once")
}

func (g irtgFile) inputs(flags []string) (map[string]irtg.Value, error) {
	inputs := map[string]irtg.Value{}
	for _, flag := range flags {
		name, text, found := strings.Cut(flag, "=")
		if !found {
			return nil, fmt.Errorf("--input takes NAME=VALUE, not %.40q", flag)
		}
		in, err := g.choose("--input", strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if _, twice := inputs[in.Name]; twice {
			return nil, fmt.Errorf("--input gives %s twice", in.Name)
		}
		if inputs[in.Name], err = in.Algebra.ReadValue(text); err != nil {
			return nil, fmt.Errorf("--input %s: %w", in.Name, err)
		}
	}
	return inputs, nil
}

// noDerivation says why a search found nothing.
func (g irtgFile) noDerivation(inputs map[string]irtg.Value) error {
	if len(inputs) == 0 {
		return fmt.Errorf("%s has no derivation that weighs more than 0", files.Name(g.path))
	}
	for _, in := range g.Interpretations {
		if word, found := in.UnknownWord(inputs[in.Name]); found {
			return fmt.Errorf("no parse: no rule of %s has the word %q in %s", files.Name(g.path), word, in.Name)
		}
	}
	return fmt.Errorf("no parse: %s has no derivation of the input that weighs more than 0", files.Name(g.path))
}
