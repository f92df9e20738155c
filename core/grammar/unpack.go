package grammar

import "slices"

// Table lists the rules by their numbers, and so undoes Pack. Call Verify first. They have no features: see Score.
func (g *Grammar) Table() *Table {
	t := &Table{Labels: g.Labels, SourceWords: g.Source.words.All(), TargetWords: g.Target.words.All(), Rules: make([]Rule, g.Len())}
	g.walk(0, make([]int32, 0, MaxSource), func(source []int32, first, end int32) {
		source = slices.Clone(source)
		for rule := first; rule < end; rule++ {
			t.Rules[rule] = g.rule(rule, source)
		}
	})
	return t
}

// walk visits each source side below a node that has rules. The slice is valid during the visit.
func (g *Grammar) walk(node int32, source []int32, visit func(source []int32, first, end int32)) {
	if first, end := g.rules[node], g.rules[node+1]; first < end {
		visit(source, first, end)
	}
	for child := g.children[node]; child < g.children[node+1]; child++ {
		symbol := g.symbols.At(child) - int32(len(g.Labels))
		if symbol < 0 {
			symbol = Gap(g.symbols.At(child))
		}
		g.walk(child, append(source, symbol), visit)
	}
}

func (g *Grammar) rule(id int32, source []int32) Rule {
	r := Rule{Label: g.label(id), Source: source, Target: g.Output(nil, id, 0)}
	r.Links = make([]int8, len(r.Target))
	for position := range r.Links {
		r.Links[position] = int8(g.Link(id, position))
	}
	for stream := 1; stream < g.Streams(); stream++ {
		r.Streams = append(r.Streams, g.Output(nil, id, stream))
	}
	return r
}
