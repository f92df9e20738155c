package search

import (
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A part is a run of words or a fragment of a child. A rule's program lists the
// parts of its output for each model in turn: it is the rule as an operation on margins.
type part struct {
	margins ngram.Margins // of a run of words
	child   int16         // or none, for a run of words
	from    int16         // which of the child's margins
	model   int16
	to      int16 // the margins that this part completes, or none if more parts follow
}

// programs caches the programs of the rules met in one forest.
type programs struct {
	slots  [1 << programBits]programSlot
	round  uint64
	parts  []part
	output []forest.Symbol
}

const programBits = 12

type programSlot struct {
	round      uint64
	rule       int32
	first, end int32
	width      int32 // how many margins the program makes
}

func (p *programs) reset() { p.round, p.parts = p.round+1, p.parts[:0] }

// evaluate appends a hypothesis's margins to the arena, and returns what joining its parts gains.
// The goal has no neighbours: it is settled against the edge, and has no margins.
func (s *Search) evaluate(h *hypothesis, isGoal bool) (gain float64) {
	slot := &s.programs.slots[uint32(h.rule)*0x9e3779b1>>(32-programBits)]
	if slot.rule != h.rule || slot.round != s.programs.round {
		s.compile(slot, h.rule)
	}
	state := len(s.margins)
	for range slot.width {
		s.margins = append(s.margins, ngram.Margins{})
	}
	var joined ngram.Margins
	for _, p := range s.programs.parts[slot.first:slot.end] {
		next := p.margins
		if p.child != none {
			next = s.margins[s.items[s.children[h.children+int32(p.child)]].margins+int32(p.from)]
		}
		if joined != (ngram.Margins{}) {
			var g float64
			next, g = s.memos[p.model].Join(joined, next)
			gain += float64(s.models[p.model].Weight * g)
		}
		if joined = next; p.to != none {
			s.margins[state+int(p.to)], joined = joined, ngram.Margins{}
		}
	}
	if isGoal {
		for i, margins := range s.margins[state:] {
			m := &s.models[i%len(s.models)]
			_, g := m.NGrams.Join(ngram.Edge, margins)
			gain += float64(m.Weight * g)
		}
		s.margins = s.margins[:state]
	}
	return gain
}

func (s *Search) compile(slot *programSlot, rule int32) {
	p := &s.programs
	*slot = programSlot{round: p.round, rule: rule, first: int32(len(p.parts))}
	for model := range s.models {
		m := &s.models[model]
		p.output = append(s.rules.Output(p.output[:0], rule, m.Stream), forest.Break)
		fragment, start := 0, len(p.parts)
		for _, symbol := range p.output {
			last := len(p.parts) - 1
			switch {
			case symbol.IsWord():
				word, _ := m.NGrams.Word(m.Token(int32(symbol)))
				if last >= start && p.parts[last].child == none {
					p.parts[last].margins, _ = s.memos[model].Join(p.parts[last].margins, word)
				} else {
					p.parts = append(p.parts, part{word, none, 0, int16(model), none})
				}
			case symbol == forest.Break:
				if last >= start {
					p.parts[last].to = int16(fragment*len(s.models) + model)
				}
				fragment, start = fragment+1, len(p.parts)
			default:
				child, from := symbol.Child()
				p.parts = append(p.parts, part{child: int16(child), from: int16(from*len(s.models) + model), model: int16(model), to: none})
			}
		}
		slot.width = max(slot.width, int32(fragment*len(s.models)))
	}
	slot.end = int32(len(p.parts))
}
