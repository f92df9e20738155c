package train

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/internal/syntax"
)

// defaultFragments is the most output trees of one rule.
const defaultFragments = 4

func checkMBOT(data *dataset, o Options) error {
	if o.Fragments < 0 {
		return fmt.Errorf("--fragments %d: a rule needs at least 1", o.Fragments)
	}
	if o.Best && o.Fragments != 1 {
		return errors.New("--kind mbot takes no --quality best: the neural model reads each rule's output as one piece")
	}
	if !slices.ContainsFunc(data.trees, func(t corpus.Trees) bool { return t.Source != nil && t.Target != nil }) {
		return fmt.Errorf("--kind mbot needs parse trees of both languages, in files named like x.%s.conllu and x.%s.conllu, with their HEAD columns, or .penn", o.From, o.To)
	}
	return nil
}

// estimateMBOT composes the minimal rules of the tree pairs. The decoder has no parser, so a rule reads
// the yield of its input tree. Rules of single words, and glue, cover what such rules do not.
func estimateMBOT(data *dataset, o Options) (*model, error) {
	c, options := data.extraction(o)
	c.Syntax = syntax.New(data.treePairs(o), cmp.Or(o.Fragments, defaultFragments))
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	m, err := generalise(rules, data, o)
	if err != nil {
		return nil, err
	}
	for name, weight := range hiero.SyntaxWeights() {
		if slices.Contains(rules.Features, name) {
			m.Weights[name] = weight
		}
	}
	return m, m.fit(data, o)
}
