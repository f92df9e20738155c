package grammar

import "slices"

// Table lists the rules by their numbers, and so undoes Pack. They have no features: see Score.
func (g *Grammar) Table() *Table {
	t := &Table{Labels: g.Labels, SourceWords: g.Source.words.All(), TargetWords: g.Target.words.All(), Rules: make([]Rule, g.Len())}
	sides := make([][]int32, g.symbols.Len())
	for node := range int32(len(sides)) {
		for rule := g.rules[node]; rule < g.rules[node+1]; rule++ {
			t.Rules[rule] = g.rule(rule, sides[node])
		}
		for child := g.children[node]; child < g.children[node+1]; child++ {
			symbol := g.symbols.At(child) - int32(len(g.Labels))
			if symbol < 0 {
				symbol = Gap(g.symbols.At(child))
			}
			sides[child] = slices.Concat(sides[node], []int32{symbol})
		}
	}
	return t
}

func (g *Grammar) rule(id int32, source []int32) Rule {
	r := Rule{Source: source, Target: g.Output(nil, id, 0)}
	r.Label, _ = g.Group(id, id+1)
	r.Links = make([]int8, len(r.Target))
	for position := range r.Links {
		r.Links[position] = int8(g.Link(id, position))
	}
	for stream := 1; stream < g.Streams(); stream++ {
		r.Streams = append(r.Streams, g.Output(nil, id, stream))
	}
	return r
}
