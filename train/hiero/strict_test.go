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

func TestStrictKeepsNegationsThoughOftenUnlinked(t *testing.T) {
	for word, dropped := range map[string]bool{"se": true, "no": false} {
		c := Corpus{Corpus: align.NewCorpus(slices.Repeat([]string{word + " va"}, 60), slices.Repeat([]string{"goes"}, 60))}
		c.Links = slices.Repeat([][]align.Link{{{Source: 1}}}, 60)
		o := everything()
		o.Strict = true
		table := extract(t, c, o)
		if slices.ContainsFunc(table.Rules, func(r grammar.Rule) bool { return spelling(table, r) == word+" va ||| goes" }) != dropped {
			t.Errorf("a rule may drop %q: want %v", word, dropped)
		}
	}
}
