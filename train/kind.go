package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
	"samt":  {usesTrees: true, check: checkSAMT, estimate: estimateSAMT},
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

// accepts refuses a corpus or options that the kind cannot learn from.
func (k Kind) accepts(data *dataset, o Options) error {
	if check := k.recipe().check; check != nil {
		return check(data, o)
	}
	return k.Check()
}

func (k Kind) recipe() recipe {
	if k == "" {
		k = "hiero"
	}
	return recipes[k]
}
