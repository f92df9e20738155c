package hiero

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/align"
)

func TestStrictDropsFragmentsAndLostWords(t *testing.T) {
	sources := append(slices.Repeat([]string{"tengo # años", "no sé"}, 60), "no otorga")
	targets := append(slices.Repeat([]string{"am # old", "not know"}, 60), "grants")
	c := Corpus{Corpus: align.NewCorpus(sources, targets)}
	diagonal := []align.Link{{}, {Source: 1, Target: 1}, {Source: 2, Target: 2}}
	c.Links = append(slices.Repeat([][]align.Link{diagonal, diagonal[:2]}, 60), []align.Link{{Source: 1}})
	for _, strict := range []bool{false, true} {
		o := everything()
		o.Strict = strict
		table := extract(t, c, o)
		has := func(rule string) bool {
			return slices.ContainsFunc(table.Rules, func(r grammar.Rule) bool { return spelling(table, r) == rule })
		}
		if has("tengo # ||| am #") == strict || has("no otorga ||| grants") == strict {
			t.Errorf("strict %v: the doubtful rules are wrongly kept or dropped", strict)
		}
		if !has("tengo # años ||| am # old") || !has("otorga ||| grants") {
			t.Errorf("strict %v: a sound rule is missing", strict)
		}
	}
}
