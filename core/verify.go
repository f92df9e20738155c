package core

import (
	"errors"
	"slices"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tuple"
)

// Verify checks all of a model at once: also its optional blobs, and the rules that Open leaves until they apply.
func Verify(read func(name string) ([]byte, error)) error {
	t, err := Open(read)
	if err != nil {
		return err
	}
	if data, absent := read(BestBlob); absent == nil {
		if err := t.OpenBest(data); err != nil {
			return err
		}
	}
	if data, absent := read(TreesBlob); absent == nil {
		if err := t.OpenTrees(data); err != nil {
			return err
		}
	}
	return t.model.Verify()
}

var errNewerBlob = errors.New("the model needs it, but it is from a newer Treeling")

// checkExtras refuses a model that needs a blob which this version would ignore, and so mistranslate without.
func checkExtras(model *decoder.Model) error {
	known := []string{crf.BlobName, decoder.OrientationBlob, guess.BlobName, memory.BlobName, order.BlobName, tag.BlobName, tuple.RulesBlob}
	for _, name := range model.ExtraNames {
		if !slices.Contains(known, name) {
			return &decoder.BlobError{Name: name, Err: errNewerBlob}
		}
	}
	return nil
}
