package crf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/crf"
)

// Options say which CRF to train. The zero value is the best one.
type Options struct {
	// Features lists those in use by their names, with commas between. If it is empty, all are.
	Features string
	// Plain keeps to the model of Lavergne et al. (2011): minimal tuples, indicator features only, and one weight for the whole field.
	Plain bool
}

// familyNames are those of the families, by crf.Family, and then that of the target language model.
var familyNames = [...]string{
	crf.Context: "ctx", crf.Affix: "ix", crf.Segmentation: "seg", crf.Order: "ord", crf.Translation: "trs", crf.Bigram: "trg",
	languageModel: "lm",
}

const languageModel = crf.Bigram + 1

// Check refuses a list of features that names an unknown one, or no family.
func (o Options) Check() error {
	all := strings.Join(familyNames[:], ", ")
	for _, name := range o.listed() {
		if !slices.Contains(familyNames[:], name) {
			return fmt.Errorf("--features %s: the features are: %s", name, all)
		}
	}
	if o.Families()&^(1<<languageModel) == 0 {
		return fmt.Errorf("--features %s: name at least one of: %s", o.Features, strings.Join(familyNames[:languageModel], ", "))
	}
	return nil
}

func (o Options) listed() []string {
	if o.Features == "" {
		return familyNames[:]
	}
	return strings.Fields(strings.ToLower(strings.ReplaceAll(o.Features, ",", " ")))
}

// Families returns those in use.
func (o Options) Families() (set crf.Families) {
	for _, name := range o.listed() {
		if family := slices.Index(familyNames[:], name); family >= 0 {
			set |= 1 << family
		}
	}
	return set
}

// UsesLM reports whether the target language model joins at decoding.
func (o Options) UsesLM() bool { return o.Families().Has(languageModel) }
