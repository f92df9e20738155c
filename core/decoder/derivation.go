package decoder

import (
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
)

// A Step is the use of one rule in a derivation.
type Step struct {
	Kind chart.Kind
	// Input lists what it reads, in order: arcs of the lattice, and ^k for child k.
	Input []int32
	// Output is what it writes. A word is its index in the translation's, or their number if it is not among them.
	Output []forest.Symbol
	// Score is what it adds to the derivation's, the joins between its parts included.
	Score    float64
	Children []Step // in the order of the source

	// Rule and Text are set only if Kind is chart.Listed. Text is in cdec's notation, with || for a break and
	// [X,1.2] for the second fragment of a child that has several.
	Rule int32
	Text string
}

// Derivation returns that of the last translation. Pieces that are glued together, as
// at its root, are the children of one step of kind chart.Glue.
func (d *Decoder) Derivation() Step { return d.step(0) }

// addPieces makes the pieces below a glue rule children of root, and returns what the rule writes.
func (d *Decoder) addPieces(root *Step, index int32) (output []forest.Symbol) {
	edge, rule := d.search.Origin(d.derivation[index].Edge)
	root.Score += d.search.Weight(d.derivation[index].Edge)
	symbols := d.chart.Output(nil, rule, 0)
	parts := make([][]forest.Symbol, len(symbols))
	for child := range d.chart.Forest.Edges[edge].Rank {
		below, piece := d.derivation[index].Children+child, len(root.Children)
		var glued []forest.Symbol
		_, rule := d.search.Origin(d.derivation[below].Edge)
		isPiece := d.chart.Kind(rule) >= chart.PassThrough
		if isPiece {
			root.Input, root.Children = append(root.Input, ^int32(piece)), append(root.Children, d.step(below))
		} else {
			glued = d.addPieces(root, below)
		}
		for i, symbol := range symbols {
			if which, fragment := symbol.Child(); symbol < forest.Break && which == int(child) {
				if parts[i] = glued; isPiece {
					parts[i] = []forest.Symbol{forest.Child(piece, fragment)}
				}
			}
		}
	}
	for _, part := range parts {
		output = append(output, part...)
	}
	return output
}

func (d *Decoder) step(index int32) (step Step) {
	edge, rule := d.search.Origin(d.derivation[index].Edge)
	if step.Kind = d.chart.Kind(rule); step.Kind < chart.PassThrough {
		step.Kind = chart.Glue
		step.Output = d.addPieces(&step, index)
		return step
	}
	step.Score = d.search.Weight(d.derivation[index].Edge)
	step.Input, step.Output = d.chart.Matches(nil, edge), d.chart.Output(nil, rule, 0)
	var gaps []string // without their closing brackets
	for i, match := range step.Input {
		if match < 0 {
			child := int32(len(step.Children))
			step.Input[i], step.Children = ^child, append(step.Children, d.step(d.derivation[index].Children+child))
			label := grammar.PieceLabel
			if step.Kind == chart.Listed {
				label = d.model.Grammar.Labels[d.chart.Span(^match).Label]
			}
			gaps = append(gaps, "["+label+","+strconv.Itoa(int(child)+1))
		}
	}
	if step.Kind == chart.Listed {
		step.Rule, step.Text = rule, d.ruleText(&step, rule, gaps)
	}
	for i, symbol := range step.Output {
		if symbol.IsWord() {
			step.Output[i] = forest.Symbol(len(d.translation.Words))
		}
	}
	for i, word := range d.translation.Words {
		if word.Step == index {
			step.Output[word.Position] = forest.Symbol(i)
		}
	}
	return step
}

func (d *Decoder) ruleText(step *Step, rule int32, gaps []string) string {
	g := d.model.Grammar
	label, _ := g.Group(rule, rule+1)
	text := "[" + g.Labels[label] + "] |||"
	for _, read := range step.Input {
		if read < 0 {
			text += " " + gaps[^read] + "]"
		} else {
			text += " " + g.Source.Word(d.lattice.Arcs[read].Word)
		}
	}
	text += " |||"
	for _, symbol := range step.Output {
		switch child, fragment := symbol.Child(); {
		case symbol.IsWord():
			text += " " + g.Target.Word(int32(symbol))
		case symbol == forest.Break:
			text += " ||"
		case slices.Contains(step.Children[child].Output, forest.Break):
			text += " " + gaps[child] + "." + strconv.Itoa(fragment+1) + "]"
		default:
			text += " " + gaps[child] + "]"
		}
	}
	return text
}
