package decoder

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/search"
)

var errLargeReference = errors.New("the reference is past the limit of " + strconv.Itoa(forest.MaxStates) + " states")

// parse returns the forest to be searched: the chart's, or one that has an edge for each rule.
func (s *Study) parse(l *lattice.Lattice) (*forest.Forest, search.Rules, error) {
	s.lattice, s.left = l, 0
	if s.chart.Parse(l); s.chartErr() != nil {
		return nil, nil, s.chartErr()
	}
	if !s.constrained && s.options.Forest == nil {
		return &s.chart.Forest, s.chart, nil
	}
	var arcs []forest.Arc
	for _, arc := range s.reference.Arcs {
		arcs = append(arcs, forest.Arc{From: arc.From, To: arc.To, Word: s.intern([]byte(arc.Word))})
	}
	f, ok := s.expand(forest.Symbol(len(s.texts)))
	if ok && s.constrained {
		acceptor, small := forest.NewAcceptor(arcs, s.reference.Last)
		if !small {
			return nil, nil, errLargeReference
		}
		f, ok = s.intersect(f, acceptor)
	}
	if !ok {
		return nil, nil, errTooLarge
	}
	return f, singleRules{s.chart, f}, nil
}

// singleRules are those of a forest whose edges have no alternatives.
type singleRules struct {
	search.Rules
	forest *forest.Forest
}

func (r singleRules) Alternatives(edge int32) int32 { return r.forest.Edges[edge].Label + 1 }

// expand gives each rule at each edge of the chart an edge of its own. With a reference, whose words are
// the first to be numbered, it leaves out the rules that write others, and so may leave nodes without edges.
func (s *Study) expand(referenceWords forest.Symbol) (f *forest.Forest, ok bool) {
	parsed, f := &s.chart.Forest, &forest.Forest{}
	renumber := make([]int32, parsed.Nodes())
	var tails []int32
	var output []forest.Symbol
	for node, reached := range parsed.Reached() {
		if !reached {
			continue
		}
		for edge, end := parsed.Incoming(int32(node)); edge < end; edge++ {
			e := &parsed.Edges[edge]
			tails = tails[:0]
			for _, tail := range parsed.Tails(e) {
				tails = append(tails, renumber[tail])
			}
			for rule := e.Label; rule < s.chart.Alternatives(edge); rule++ {
				if s.constrained {
					if output = s.output(output[:0], edge, rule); !allBelow(output, referenceWords) {
						continue
					}
				}
				f.AddEdge(rule, e.Weight+s.chart.Score(rule)-s.chart.Score(e.Label), tails...)
				s.chartEdges = append(s.chartEdges, edge)
			}
			if len(f.Edges) > forest.MaxSize {
				return nil, false
			}
		}
		renumber[node] = f.AddNode()
	}
	return f, true
}

func allBelow(symbols []forest.Symbol, limit forest.Symbol) bool {
	for _, symbol := range symbols {
		if symbol >= limit {
			return false
		}
	}
	return true
}

func (s *Study) intersect(f *forest.Forest, acceptor *forest.Acceptor) (*forest.Forest, bool) {
	both, ok := f.Intersect(func(dst []forest.Symbol, edge int32) []forest.Symbol {
		return s.output(dst, s.chartEdges[edge], f.Edges[edge].Label)
	}, acceptor)
	if !ok {
		return nil, false
	}
	chartEdges := make([]int32, len(both.Edges))
	for i := range both.Edges {
		e := &both.Edges[i]
		chartEdges[i], e.Label = s.chartEdges[e.Label], f.Edges[e.Label].Label
	}
	s.chartEdges = chartEdges
	return both, true
}
