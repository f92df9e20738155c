// Package textmodel loads a model from the text files of cdec, Joshua or Moses, with their conventions.
package textmodel

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/pack"
)

// Files name a model. Grammars, LM and Weights replace what Config says of them.
type Files struct {
	Config   string
	Grammars []string
	LM       string
	Weights  string
	Format   scfg.Format
}

// A table is a file of rules that has been read.
type table struct {
	scfg.Component
	*grammar.Table
	format scfg.Format
}

// A loader gathers a model.
type loader struct {
	*scfg.Config
	tables []table
	model  pack.Model
}

// Load returns the model, and notes on whatever the user may not expect of it.
func Load(f Files) (m pack.Model, notes []string, err error) {
	if err := f.Format.Check(); err != nil {
		return m, nil, err
	}
	var l loader
	if l.Config, err = readConfigs(f); err != nil {
		return m, nil, err
	}
	if f.Format != scfg.ByShape {
		l.System = f.Format
	}
	if err := l.readFiles(f); err != nil {
		return m, nil, err
	}
	l.model.Weights, l.model.Conventions, l.model.RulesPerSource = l.Weights, l.Conventions, l.RulesPerSource
	l.nameFeatures()
	if err := l.checkWeights(); err != nil {
		return m, nil, fmt.Errorf("%s: %w", cmp.Or(f.Weights, f.Config), err)
	}
	if err := l.followSystem(); err != nil {
		return m, nil, err
	}
	var tables []*grammar.Table
	for _, t := range l.tables {
		tables = append(tables, t.Table)
	}
	l.model.Grammar = scfg.Join(tables...)
	for _, model := range l.model.NGrams {
		matchAccents(model.Table, l.model.Grammar.TargetWords)
	}
	return l.model, l.Notes, nil
}

func readConfigs(f Files) (*scfg.Config, error) {
	if f.Config == "" && f.Weights == "" {
		return nil, errors.New("a grammar needs --weights, or a --config")
	}
	path := cmp.Or(f.Config, f.Weights)
	c, err := files.Parse(path, scfg.ReadConfig)
	if err != nil {
		return nil, err
	}
	for _, components := range [][]scfg.Component{c.Tables, c.LanguageModels} {
		for i := range components {
			components[i].Path = locate(path, components[i].Path)
		}
	}
	for i := range c.WeightFiles {
		c.WeightFiles[i] = locate(path, c.WeightFiles[i])
	}
	if f.Config != "" && f.Weights != "" {
		c.Weights, c.WeightFiles = scfg.Weights{}, []string{f.Weights}
	}
	own := maps.Clone(c.Weights)
	for _, file := range c.WeightFiles {
		more, err := files.Parse(file, scfg.ReadConfig)
		if err != nil {
			return nil, err
		}
		maps.Copy(c.Weights, more.Weights)
	}
	maps.Copy(c.Weights, own)
	return c, nil
}

// locate finds a file that a configuration names: from the configuration's folder, as it is
// written, or by its name alone beside the configuration, for a set-up that has been moved.
func locate(config, path string) string {
	dir := filepath.Dir(config)
	for _, candidate := range []string{filepath.Join(dir, path), path, filepath.Join(dir, filepath.Base(path))} {
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	return path
}

// withPaths gives components other files, in their order. Further ones get their names later.
func withPaths(components []scfg.Component, paths ...string) []scfg.Component {
	components = slices.Clone(components)
	for i, path := range paths {
		if i == len(components) {
			components = append(components, scfg.Component{})
		}
		components[i].Path = path
	}
	return components
}

func (l *loader) readFiles(f Files) error {
	if l.Tables = withPaths(l.Tables, f.Grammars...); len(l.Tables) == 0 {
		return fmt.Errorf("%s names no rule table: give one with --grammar", cmp.Or(f.Config, f.Weights))
	}
	if f.LM != "" {
		l.LanguageModels = withPaths(l.LanguageModels, f.LM)
	}
	l.tables, l.model.NGrams = make([]table, len(l.Tables)), make([]pack.NGram, len(l.LanguageModels))
	faults := make([]error, len(l.Tables)+len(l.LanguageModels)) // so that the first is always the same
	var group errgroup.Group
	for i, c := range l.Tables {
		group.Go(func() error {
			t := &l.tables[i]
			t.Component = c
			faults[i] = files.Read(c.Path, func(r io.Reader) (err error) {
				t.Table, t.format, err = scfg.ReadAs(r, l.System)
				return err
			})
			return faults[i]
		})
	}
	for i, c := range l.LanguageModels {
		group.Go(func() error {
			fault := &faults[len(l.Tables)+i]
			l.model.NGrams[i].Table, *fault = files.Parse(c.Path, arpa.Read)
			return *fault
		})
	}
	if group.Wait() != nil {
		return cmp.Or(faults...)
	}
	return nil
}
