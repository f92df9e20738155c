package folder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// A Credit names a corpus that the model learnt from.
type Credit struct {
	Corpus  string `json:"corpus"`
	Credit  string `json:"credit"`
	Licence string `json:"licence"`
}

// ReadCredits takes the licence, and the credits of some corpora, from JSON that must list them all.
func (m *Manifest) ReadCredits(r io.Reader, corpora []string) error {
	var listed Manifest
	if err := json.NewDecoder(r).Decode(&listed); err != nil {
		return err
	}
	for _, name := range corpora {
		if !slices.ContainsFunc(listed.Credits, func(c Credit) bool { return c.Corpus == name }) {
			return fmt.Errorf("no credit for the corpus %q", name)
		}
	}
	m.Licence = listed.Licence
	m.Credits = slices.DeleteFunc(listed.Credits, func(c Credit) bool { return !slices.Contains(corpora, c.Corpus) })
	return nil
}

// Inherit adds the licence and credits of the model that m's was adapted from.
func (m *Manifest) Inherit(base Manifest) {
	if base.Licence != "" && m.Licence != "" && m.Licence != base.Licence {
		m.Licence = base.Licence + "; additions: " + m.Licence
	} else {
		m.Licence = cmp.Or(base.Licence, m.Licence)
	}
	own := slices.DeleteFunc(m.Credits, func(c Credit) bool { return slices.Contains(base.Credits, c) })
	m.Credits = slices.Concat(base.Credits, own)
}
