package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/engine"
)

// study holds the flags of decode that ask for more than the k best.
type study struct {
	decoder.StudyOptions
	forests string
}

func studyFlags(cmd *cobra.Command) *study {
	var s study
	flags := cmd.Flags()
	flags.BoolVar(&s.Distinct, "distinct", false, "print only the best derivation of each string")
	flags.BoolVar(&s.Trees, "trees", false, "print each derivation's tree, with source spans")
	flags.BoolVar(&s.Expectations, "expectations", false, "print id ||| derivations ||| expected features ||| log of the sum")
	flags.StringVar(&s.forests, "forest", "", "write each line's forest as a grammar into this `folder`")
	for _, name := range []string{"distinct", "trees", "nbest"} {
		cmd.MarkFlagsMutuallyExclusive("expectations", name)
	}
	return &s
}

// options returns what the flags ask for, and makes the folder of forests.
func (s *study) options(cmd *cobra.Command, e *engine.Engine, goal string) (decoder.StudyOptions, error) {
	o := s.StudyOptions
	o.Goal = goal
	if e.Name == "wasm" && (o.Distinct || o.Trees || o.Expectations || s.forests != "") {
		return o, errors.New("--distinct, --trees, --expectations and --forest need --engine native")
	}
	if s.forests == "" {
		return o, nil
	}
	var printing sync.Mutex
	o.Forest = func(id int, f decoder.WrittenForest) error {
		path := filepath.Join(s.forests, strconv.Itoa(id)+".scfg")
		printing.Lock()
		defer printing.Unlock()
		if err := writeNew(path, f.Grammar); err != nil {
			return err
		}
		cmd.PrintErrf("wrote %s: %d nodes, %d rules, %s derivations\n", path, f.Nodes, f.Edges, f.Derivations)
		return nil
	}
	return o, os.MkdirAll(s.forests, 0o777)
}

// writeNew replaces no file: two lines may have the same id.
func writeNew(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
