package main

import (
	"errors"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/train/pack"
)

const maxNBest = 100_000

func init() {
	var dir string
	var nbest int
	var noGlue, noPassThrough bool
	options := decoder.DefaultOptions()
	cmd := &cobra.Command{
		Use:   "decode (--grammar FILE [--lm FILE] --weights FILE | --model DIR) [FILE...]",
		Short: "Decode tokenised lines, and print id ||| translation ||| features ||| score",
	}
	text, engine := textModelFlags(cmd), engineFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&dir, "model", "", "a packed model's `folder`")
	flags.IntVar(&options.Beam, "beam", options.Beam, "the most hypotheses to try for a span; 0 builds the exact product")
	flags.IntVar(&nbest, "nbest", 1, "how many derivations to print for a line")
	flags.StringVar(&options.Goal, "goal", options.Goal, "the `label` of a whole derivation")
	flags.IntVar(&options.MaxSpan, "max-span", options.MaxSpan, "the most words that a rule covers")
	flags.BoolVar(&noGlue, "no-glue", false, "do not join pieces with glue rules")
	flags.BoolVar(&options.InvertedGlue, "inverted-glue", false, "also let a piece go before all earlier ones")
	flags.BoolVar(&noPassThrough, "no-pass-through", false, "do not let words stand for themselves")
	cmd.MarkFlagsOneRequired("grammar", "model")
	cmd.MarkFlagsMutuallyExclusive("model", "grammar")
	cmd.MarkFlagsMutuallyExclusive("model", "lm")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case options.Beam < 0:
			return errors.New("--beam cannot be negative")
		case options.MaxSpan < 1:
			return errors.New("--max-span must be at least 1")
		case nbest < 1 || nbest > maxNBest:
			return errors.New("--nbest must be from 1 to 100000")
		}
		if err := engine.check(); err != nil {
			return err
		}
		options.Glue, options.PassThrough = !noGlue, !noPassThrough
		options.Goal = strings.Trim(options.Goal, "[]")
		model, err := decodingBlobs(dir, text)
		if err != nil {
			return err
		}
		workers, err := engine.decoders(model, options, nbest)
		if err != nil {
			return err
		}
		words, start := countWords(workers), time.Now()
		if err := streamLines(cmd.OutOrStdout(), paths, workers); err != nil {
			return err
		}
		cmd.PrintErrf("decoded %d words in %.3f s\n", words.Load(), time.Since(start).Seconds())
		return nil
	}
	root.AddCommand(cmd)
}

func decodingBlobs(dir string, text *textModel) (blobSource, error) {
	if text.grammar == "" {
		return folderBlobs(dir)
	}
	blobs, err := text.blobs(pack.Options{Lossless: true, Features: true})
	debug.FreeOSMemory() // the tables are many times the size of their blobs
	return memoryBlobs(text.grammar, blobs), err
}

// countWords makes the workers count the words that they are given.
func countWords(workers []lineWorker) *atomic.Int64 {
	var words atomic.Int64
	for i, worker := range workers {
		var fields []string
		workers[i] = func(dst []byte, id int, line string) ([]byte, error) {
			fields = lines.Fields(fields[:0], strings.TrimRight(line, "\r\n"))
			words.Add(int64(len(fields)))
			return worker(dst, id, line)
		}
	}
	return &words
}
