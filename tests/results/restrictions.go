package main

import (
	"io"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/treerules"
)

func init() { experiments["restrictions"] = countRestrictedRules }

// countRestrictedRules counts the distinct rules of each class, and under each restriction, in the SMULTRON sample.
func countRestrictedRules() error {
	pairs, err := readSmultron()
	if err != nil {
		return err
	}
	heading("class", "restriction", "minimal rules", "of several fragments", "with composed rules, up to 3", "of several fragments")
	for _, o := range []treerules.Options{
		{Class: mbot.STSG},
		{Class: mbot.MBOT, Restriction: treerules.FinitelyCollapsing},
		{Class: mbot.MBOT, Restriction: treerules.FiniteSynchronization},
		{Class: mbot.MBOT, Restriction: treerules.CopyFree},
		{Class: mbot.MBOT},
		{Class: mbot.STSSG},
	} {
		cells := []any{o.Class, treerules.Restrictions()[o.Restriction]}
		for _, o.Compose = range []int{1, 3} {
			table, err := treerules.Extract(pairs, o)
			if err != nil {
				return err
			}
			several := 0
			for _, rule := range table.Grammar().Rules {
				if len(rule.Input) > 1 || len(rule.Output) > 1 {
					several++
				}
			}
			cells = append(cells, table.Len(), several)
		}
		row(cells...)
	}
	return nil
}

func readSmultron() (pairs []treerules.Pair, err error) {
	path := func(name string) string { return dataPath("trees", "smultron-de-en", "gold."+name+".gz") }
	var trees [2][]tree.Parsed
	for side, name := range []string{"de.penn", "en.penn"} {
		if trees[side], err = files.Parse(path(name), tree.Read); err != nil {
			return nil, err
		}
	}
	if pairs, err = treerules.NewPairs(trees[0], trees[1]); err != nil {
		return nil, err
	}
	return pairs, files.Read(path("align"), func(r io.Reader) error { return treerules.ReadLinks(pairs, r) })
}
