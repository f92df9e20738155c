package align

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/core/lines"
)

// ReadLinks reads the links of every pair of the corpus in the Pharaoh format, possible ones included.
func (c Corpus) ReadLinks(r io.Reader) ([][]Link, error) {
	gold, err := ReadGold(r)
	if err != nil {
		return nil, err
	}
	all := make([][]Link, len(c.Source))
	for i := range max(len(gold), len(all)) {
		if i >= len(gold) && len(c.Source[i])+len(c.Target[i]) > 0 || i >= len(all) && len(gold[i]) > 0 {
			return nil, fmt.Errorf("has %d lines for a text of %d: a pair without links needs an empty line", len(gold), len(all))
		}
		if i >= min(len(gold), len(all)) {
			continue
		}
		all[i] = slices.SortedFunc(maps.Keys(gold[i]), func(a, b Link) int {
			return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
		})
		for _, link := range all[i] {
			if err := link.Check(len(c.Source[i]), len(c.Target[i])); err != nil {
				return nil, &lines.Error{Line: i + 1, Err: err}
			}
		}
	}
	return all, nil
}

// Check makes sure that the link lies inside a pair of sentences of these lengths.
func (l Link) Check(sourceWords, targetWords int) error {
	if int(l.Source) < sourceWords && int(l.Target) < targetWords {
		return nil
	}
	return fmt.Errorf("the link %d-%d lies outside the pair, which has %d and %d words (positions count from 0, source first)",
		l.Source, l.Target, sourceWords, targetWords)
}
