package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/internal/files"
)

func irtgTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train GRAMMAR [CORPUS...]",
		Short: "Print the grammar with weights that fit a corpus: relative frequencies if it is annotated, else by EM",
	}
	steps := cmd.Flags().Int("iterations", 100, "the most steps of EM")
	threshold := cmd.Flags().Float64("threshold", 1e-6, "stop when a step raises the log-likelihood by no more than this")
	uniform := cmd.Flags().Bool("uniform", false, "start EM from equal weights, not from the grammar's")
	return onIRTG(cmd, func(g irtgFile, paths []string) error {
		if *steps < 1 {
			return fmt.Errorf("--iterations is at least 1, not %d", *steps)
		} else if len(paths) == 0 && g.path == files.Stdin {
			return errors.New("name a grammar and a corpus: only one can come from standard input")
		}
		var trainer *irtg.Trainer
		err := readEach(paths, func(r io.Reader) error {
			corpus, err := g.ReadCorpus(r)
			if err != nil {
				return err
			}
			if trainer == nil {
				trainer = irtg.NewTrainer(g.Grammar, *uniform || corpus[0].Derivation != nil)
			}
			skipped, err := trainer.Add(corpus)
			if err == nil && len(skipped) == len(corpus) {
				return fmt.Errorf("none of its %d instances has a derivation in %s", len(corpus), files.Name(g.path))
			} else if err == nil && len(skipped) > 0 {
				cmd.PrintErrf("left out %d of %d instances that have no derivation, the first on line %d\n", len(skipped), len(corpus), skipped[0].Line)
			}
			return err
		})
		if err != nil {
			return err
		}
		err = trainer.Train(*steps, *threshold, func(step int, logLikelihood float64) {
			cmd.PrintErrf("iteration %d: log-likelihood %.6f\n", step, logLikelihood)
		})
		if err != nil {
			return g.blame(err)
		}
		return g.write(trainer.Grammar, cmd.OutOrStdout())
	})
}
