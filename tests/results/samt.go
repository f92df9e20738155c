package main

import (
	"github.com/treeling-mt/treeling/train"
)

func init() { experiments["samt"] = compareLabels }

// compareLabels sets Hiero against SAMT, from German to English.
func compareLabels() error {
	t, err := readTask("trees/tatoeba-de-en", "de", "en", ".conllu.gz")
	if err != nil {
		return err
	}
	systemHeading("kind")
	for _, kind := range []train.Kind{"hiero", "samt"} {
		s, err := t.run(train.Options{Kind: kind})
		if err != nil {
			return err
		}
		s.row(kind)
	}
	return nil
}
