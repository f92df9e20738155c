package train

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/pack"
)

// A Kind is a family of models. The zero value is "hiero".
type Kind string

// A recipe is all that differs between kinds. Reading, aligning, tuning and packing are the same for all.
type recipe struct {
	usesTrees, usesTags bool
	// check, if not nil, refuses a corpus before any time is spent on it.
	check func(*dataset, Options) error
	// estimate returns a model of about the right size, with weights that are not yet tuned.
	estimate func(*dataset, Options) (*model, error)
}

var recipes = map[Kind]recipe{
	"crf":   {usesTags: true, check: checkCRF, estimate: estimateCRF},
	"hiero": {estimate: estimateHiero},
	"mbot":  {usesTrees: true, check: checkMBOT, estimate: estimateMBOT},
	"samt":  {usesTrees: true, check: needTargetTrees, estimate: estimateSAMT},
	"tuple": {usesTags: true, check: checkTuple, estimate: estimateTuple},
}

// Kinds lists the names of all kinds.
func Kinds() (names []string) {
	for _, kind := range slices.Sorted(maps.Keys(recipes)) {
		names = append(names, string(kind))
	}
	return names
}

// Check refuses a kind that there is no recipe for.
func (k Kind) Check() error {
	if k.recipe().estimate == nil {
		return fmt.Errorf("--kind %s: the kinds are: %s", k, strings.Join(Kinds(), ", "))
	}
	return nil
}

// UsesTrees reports whether the kind learns from parse trees, as corpus.ReadWithTrees gives them.
func (k Kind) UsesTrees() bool { return k.recipe().usesTrees }

// UsesTags reports whether the kind tags its source, and so learns from Options.Treebank.
func (k Kind) UsesTags() bool { return k.recipe().usesTags }

func (k Kind) recipe() recipe {
	if k == "" {
		k = "hiero"
	}
	return recipes[k]
}

// A small corpus yields several rules a word, of which all but the worthiest only cost time and bytes.
const (
	rulesPerWord   = 3
	leastRuleLimit = 50_000
)

func estimateHiero(data *dataset, o Options) (*model, error) {
	c, options := data.extraction(o)
	options.MaxRules = min(options.MaxRules, max(leastRuleLimit, rulesPerWord*length(data.Source)))
	rules, err := hiero.Extract(c, options, o.Progress)
	if err != nil {
		return nil, err
	}
	m, err := generalise(rules, data, o)
	if err != nil {
		return nil, err
	}
	return m, m.fit(data, o)
}

// extraction returns what hierarchical rules are taken from, and their restrictions.
func (d *dataset) extraction(o Options) (hiero.Corpus, hiero.Options) {
	options := hiero.DefaultOptions(length(d.Source))
	options.MaxRules = int(o.MaxSize / leastRuleBytes)
	return hiero.Corpus{
		Corpus: d.Corpus, Links: d.links, Weights: d.weights, Origins: d.origins, Conserved: text.Conserved, Encloses: text.Encloses,
	}, options
}

// generalise makes a model of rules, with the parts that reach beyond them: for unknown words, and for word order.
func generalise(rules *grammar.Table, data *dataset, o Options) (*model, error) {
	m, err := withGuesses(rules, o)
	if err == nil {
		m.learnContext(data, o)
	}
	return m, err
}

// withGuesses makes a model of rules and what they teach about unknown words.
func withGuesses(rules *grammar.Table, o Options) (*model, error) {
	if len(rules.Rules) == 0 {
		return nil, errors.New("no rule could be learnt: check that the two sides translate each other line by line")
	}
	m := &model{Model: pack.Model{From: o.From, To: o.To, Grammar: rules, Weights: startingWeights(o)}}
	m.learnGuesses(o)
	return m, nil
}
