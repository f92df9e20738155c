package align

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func FuzzLinks(f *testing.F) {
	f.Add("a b c\nd", "x y\nz", "0-0 2?1 1p1\r\n0-0\n")
	f.Add("a\n", "x\n", "0-65536\n\n\n")
	f.Fuzz(func(t *testing.T, source, target, text string) {
		sources, targets := strings.Split(source, "\n"), strings.Split(target, "\n")
		pairs := min(len(sources), len(targets))
		c := NewCorpus(sources[:pairs], targets[:pairs])
		if gold, err := ReadGold(strings.NewReader(text)); err == nil {
			_ = c.CheckGold(gold)
		}
		all, err := c.ReadLinks(strings.NewReader(text))
		if err != nil {
			return
		}
		var written []byte
		for _, links := range all {
			written = AppendLinks(written, links)
		}
		if again, err := c.ReadLinks(bytes.NewReader(written)); err != nil || !slices.EqualFunc(again, all, slices.Equal) {
			t.Fatalf("%v is read back as %v (%v)", all, again, err)
		}
	})
}
