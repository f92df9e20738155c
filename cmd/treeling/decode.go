package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/internal/stream"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/pack"
)

const maxNBest = 100_000

func init() {
	var dir string
	var nbest int
	var noGlue, noPassThrough bool
	options := decoder.DefaultOptions()
	cmd := &cobra.Command{
		Use:   "decode (--grammar FILE [--lm FILE] --weights FILE | --config FILE | --model DIR) [FILE...]",
		Short: "Decode tokenised lines, and print id ||| translation ||| features ||| score",
	}
	text, runner := textModelFlags(cmd), engineFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&dir, "model", "", "a packed model's `folder`")
	flags.IntVar(&options.Beam, "beam", options.Beam, "the most hypotheses to try for a span; 0 builds the exact product")
	flags.IntVar(&nbest, "nbest", 1, "how many derivations to print for a line")
	flags.StringVar(&options.Goal, "goal", options.Goal, "the `label` of a whole derivation")
	flags.IntVar(&options.MaxSpan, "max-span", options.MaxSpan, "the most words that a rule covers")
	flags.BoolVar(&noGlue, "no-glue", false, "do not join pieces with glue rules")
	flags.BoolVar(&options.InvertedGlue, "inverted-glue", false, "also let a piece go before all earlier ones")
	flags.BoolVar(&noPassThrough, "no-pass-through", false, "do not let words stand for themselves")
	study := studyFlags(cmd)
	cmd.MarkFlagsOneRequired("grammar", "config", "model")
	for _, name := range []string{"grammar", "lm", "weights", "config", "format"} {
		cmd.MarkFlagsMutuallyExclusive("model", name)
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case options.Beam < 0:
			return errors.New("--beam cannot be negative")
		case options.MaxSpan < 1:
			return errors.New("--max-span must be at least 1")
		case nbest < 1 || nbest > maxNBest:
			return fmt.Errorf("--nbest must be from 1 to %d", maxNBest)
		}
		if err := runner.Check(); err != nil {
			return err
		}
		options.Glue, options.PassThrough = !noGlue, !noPassThrough
		options.Goal = strings.Trim(options.Goal, "[]")
		model, err := decodingBlobs(dir, text)
		if err != nil {
			return err
		}
		native, err := model.Open()
		if err != nil {
			return err
		}
		if err := followConventions(cmd, native.Conventions()); err != nil {
			return err
		}
		asked, err := study.options(cmd, runner, options.Goal)
		if err != nil {
			return err
		}
		workers, err := runner.Decoders(model, native, options, asked, nbest)
		if err != nil {
			return err
		}
		words, start := countWords(workers), time.Now()
		if err := stream.Lines(cmd.OutOrStdout(), paths, workers); err != nil {
			return err
		}
		cmd.PrintErrf("decoded %d words in %.3f s\n", words.Load(), time.Since(start).Seconds())
		return nil
	}
	root.AddCommand(cmd)
}

func decodingBlobs(dir string, text *textModel) (engine.Model, error) {
	if text.name() == "" {
		return engine.InFolder(dir)
	}
	blobs, err := text.blobs(pack.Options{Lossless: true, Features: true})
	debug.FreeOSMemory() // the tables are many times the size of their blobs
	return engine.Model{Name: text.name(), Read: folder.InMemory(blobs)}, err
}

// followConventions sets the flags that were not given to what the model's configuration said.
func followConventions(cmd *cobra.Command, c *decoder.Conventions) (err error) {
	flags := cmd.Flags()
	if c.Framed && (flags.Changed("no-glue") || flags.Changed("inverted-glue")) {
		return errors.New("--no-glue and --inverted-glue do not apply to a model with a glue grammar of its own")
	}
	o := c.Options()
	set := func(name string, value any) {
		if !flags.Changed(name) {
			err = errors.Join(err, flags.Lookup(name).Value.Set(fmt.Sprint(value)))
		}
	}
	set("goal", o.Goal)
	set("max-span", o.MaxSpan)
	set("nbest", min(max(c.NBest, 1), maxNBest))
	set("distinct", c.Distinct && flags.Lookup("nbest").Value.String() != "1")
	if flags.Lookup("engine").Value.String() == "wasm" && !flags.Changed("distinct") && flags.Lookup("distinct").Value.String() == "true" {
		return errors.New("the model asks for distinct strings, which --engine wasm cannot list: add --distinct=false")
	}
	return err
}

// countWords makes the workers count the words, or arcs, that they are given. Faults are theirs to report.
func countWords(workers []stream.Worker) *atomic.Int64 {
	var words atomic.Int64
	for i, worker := range workers {
		var input plf.Input
		workers[i] = func(dst []byte, id int, line string) ([]byte, error) {
			if split, err := plf.Split(strings.TrimRight(line, "\r\n"), id); err == nil && input.Read(split.Source) == nil {
				words.Add(int64(len(input.Arcs)))
			}
			return worker(dst, id, line)
		}
	}
	return &words
}
