package decoder

import (
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice"
)

// A Step is the use of one rule in a derivation.
type Step struct {
	Kind chart.Kind
	// Rule is in cdec's notation. It is empty unless Kind is chart.Listed.
	Rule string
	// FirstArc and LastArc are the ends of what it covers, gaps included.
	FirstArc, LastArc int32
	// Arcs are those that it reads itself, in order.
	Arcs []int32
	// Score is what it adds to the derivation's, the joins between its parts included.
	Score    float64
	Children []Step // in the order of the source
}

// Derivation returns that of the last translation. Pieces that are glued together, as
// at its root, are the children of one step of kind chart.Glue.
func (d *Decoder) Derivation() Step { return d.step(0) }

func (d *Decoder) glued(index int32) Step {
	root := Step{Kind: chart.Glue}
	d.addPieces(&root, index)
	root.FirstArc, root.LastArc = root.Children[0].FirstArc, root.Children[len(root.Children)-1].LastArc
	return root
}

func (d *Decoder) addPieces(root *Step, step int32) {
	edge, rule := d.search.Origin(d.derivation[step].Edge)
	if d.chart.Kind(rule) >= chart.PassThrough {
		root.Children = append(root.Children, d.step(step))
		return
	}
	root.Score += d.search.Weight(d.derivation[step].Edge)
	for child := range d.chart.Forest.Edges[edge].Rank {
		d.addPieces(root, d.derivation[step].Children+child)
	}
}

func (d *Decoder) step(index int32) Step {
	edge, rule := d.search.Origin(d.derivation[index].Edge)
	if d.chart.Kind(rule) < chart.PassThrough {
		return d.glued(index)
	}
	step := Step{Kind: d.chart.Kind(rule), FirstArc: lattice.None, Score: d.search.Weight(d.derivation[index].Edge)}
	g := d.model.Grammar
	var source, gaps []string
	for _, match := range d.chart.Matches(nil, edge) {
		first, last := match, match
		if match < 0 {
			child := d.step(d.derivation[index].Children + int32(len(gaps)))
			step.Children, first, last = append(step.Children, child), child.FirstArc, child.LastArc
			label := grammar.PieceLabel
			if step.Kind == chart.Listed {
				label = g.Labels[d.chart.Span(^match).Label]
			}
			gaps = append(gaps, "["+label+","+strconv.Itoa(len(gaps)+1)+"]")
			source = append(source, gaps[len(gaps)-1])
		} else if step.Arcs = append(step.Arcs, match); step.Kind == chart.Listed {
			source = append(source, g.Source.Word(d.lattice.Arcs[match].Word))
		}
		if step.LastArc = last; step.FirstArc == lattice.None {
			step.FirstArc = first
		}
	}
	if step.Kind != chart.Listed {
		return step
	}
	label, _ := g.Group(rule, rule+1)
	parts := append(append([]string{"[" + g.Labels[label] + "]", "|||"}, source...), "|||")
	for _, symbol := range g.Output(nil, rule, 0) {
		switch child, _ := symbol.Child(); {
		case symbol.IsWord():
			parts = append(parts, g.Target.Word(int32(symbol)))
		case symbol == forest.Break:
			parts = append(parts, "||")
		default:
			parts = append(parts, gaps[child])
		}
	}
	step.Rule = strings.Join(parts, " ")
	return step
}
