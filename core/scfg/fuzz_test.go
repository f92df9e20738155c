package scfg

import (
	"strings"
	"testing"
)

// FuzzRead tries a text as a configuration and as a table in each format. A table must survive being written.
func FuzzRead(f *testing.F) {
	f.Add("[X] ||| a [X,1] [Y,2] [Z] ||| [3] A [X,1] [2] ||| F=1 2 ||| 0-1\n[X] ||| b ||| B")
	f.Add("[S] ||| [X] b ||| F=1\n[X] ||| a")
	f.Add("a b ||| B A ||| 0.5 1 ||| 0-1 1-0 ||| 1 1 ||| s 2")
	f.Add("a [X][A] [X] ||| [X][A] b [S] ||| 0.5 ||| 1-0 0-1")
	f.Add("tm = thrax -owner pt -maxspan 9 -path g\nlm = kenlm 2 false false 100 lm\nfeature-function = PhrasePenalty\ntop_n=2\ntm_pt_0 1")
	f.Add("[max-chart-span]\n9 # c\n[feature]\nPhraseDictionaryMemory name=T path=g table-limit=2\n[weight]\nT= 1 2")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ReadConfig(strings.NewReader(text))
		for _, format := range []Format{ByShape, CDec, CFG, Joshua, Moses} {
			table, _, err := ReadAs(strings.NewReader(text), format)
			if err != nil {
				continue
			}
			var written strings.Builder
			if binary, _ := Binarize(table); Write(&written, binary) == nil {
				if again, _, err := ReadAs(strings.NewReader(written.String()), CDec); err != nil || len(again.Rules) != len(binary.Rules) {
					t.Fatalf("%q is read again with the error %v, or with other rules", written.String(), err)
				}
			}
		}
	})
}
