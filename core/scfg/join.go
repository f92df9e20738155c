package scfg

import (
	"slices"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
)

// Join returns one table with the rules of all, in their order. It takes the tables' memory over.
func Join(tables ...*grammar.Table) *grammar.Table {
	if len(tables) == 1 {
		return tables[0]
	}
	var p parser
	for _, t := range tables {
		labels, source := p.labels.idsOf(t.Labels), p.source.idsOf(t.SourceWords)
		target, features := p.target.idsOf(t.TargetWords), p.features.idsOf(t.Features)
		p.rules = slices.Grow(p.rules, len(t.Rules))
		for _, r := range t.Rules {
			r.Label = labels[r.Label]
			for i, symbol := range r.Source {
				if symbol < 0 {
					r.Source[i] = grammar.Gap(labels[grammar.Gap(symbol)])
				} else {
					r.Source[i] = source[symbol]
				}
			}
			for i, symbol := range r.Target {
				if symbol.IsWord() {
					r.Target[i] = forest.Symbol(target[symbol])
				}
			}
			for i, f := range r.Features {
				r.Features[i].ID = features[f.ID]
			}
			p.rules = append(p.rules, r)
		}
	}
	return p.table()
}

func (n *names) idsOf(all []string) []int32 {
	ids := make([]int32, len(all))
	for i, name := range all {
		ids[i] = n.id([]byte(name))
	}
	return ids
}
