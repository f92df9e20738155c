package main

import (
	"github.com/treeling-mt/treeling/train"
)

func init() { experiments["glue"] = compareGlue }

// compareGlue sets Hiero with inverted glue against Hiero without, between English and Japanese.
func compareGlue() error {
	systemHeading("direction", "glue")
	for _, pair := range [][2]string{{"en", "ja"}, {"ja", "en"}} {
		t, err := readTask("enja", pair[0], pair[1], ".gz")
		if err != nil {
			return err
		}
		for _, glue := range []string{"straight", "also inverted"} {
			s, err := t.run(train.Options{InvertedGlue: glue != "straight"})
			if err != nil {
				return err
			}
			s.row(t.from+"→"+t.to, glue)
		}
	}
	return nil
}
