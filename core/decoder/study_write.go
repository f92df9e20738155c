package decoder

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/chart"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A WrittenForest is the forest of one line as a grammar in cdec's format, with a label for each node.
type WrittenForest struct {
	Grammar      []byte
	Nodes, Edges int
	Derivations  string // their number
}

// head returns the label and the span of the node that an edge of the chart derives.
func (s *Study) head(edge int32) (label, span string) {
	f, labels := &s.chart.Forest, s.model.Grammar.Labels
	covered := s.chart.Span(int32(sort.Search(int(f.Nodes()), func(node int) bool {
		_, end := f.Incoming(int32(node))
		return end > edge
	})))
	switch label = s.options.Goal; {
	case int(covered.Label) < len(labels):
		label = labels[covered.Label]
	case int(covered.Label) == len(labels):
		label = cmp.Or(s.model.Conventions.CopyLabel, grammar.PieceLabel)
	}
	return label, strconv.Itoa(int(covered.From)) + "-" + strconv.Itoa(int(covered.To))
}

func withoutBrackets(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "(", "-LRB-"), ")", "-RRB-")
}

// appendTree writes a space and a step of the last derivation, with its parts in the order of the output.
func (s *Study) appendTree(dst []byte, step int32) []byte {
	edge, rule := s.origin(s.derivation[step].Edge)
	label, span := s.head(edge)
	first := s.derivation[step].Children
	if kind := s.chart.Kind(rule); kind < chart.PassThrough && s.chart.Forest.Edges[edge].Rank == 1 {
		below, _ := s.origin(s.derivation[first].Edge)
		if child, _ := s.head(below); child == label { // it adds no more than <s> and </s>
			return s.appendTree(dst, first)
		}
	}
	dst = append(dst, " ("+withoutBrackets(label)+"{"+span+"}"...)
	dst = s.appendBoundary(dst, rule, ngram.Begin)
	for _, symbol := range s.output(nil, edge, rule) {
		if child, _ := symbol.Child(); symbol.IsWord() {
			dst = append(append(dst, ' '), withoutBrackets(s.texts[symbol])...)
		} else if symbol != forest.Break {
			dst = s.appendTree(dst, first+int32(child))
		}
	}
	return append(s.appendBoundary(dst, rule, ngram.End), ')')
}

// appendBoundary writes <s> or </s> if a rule of the grammar's own glue does.
func (s *Study) appendBoundary(dst []byte, rule, boundary int32) []byte {
	if s.chart.Kind(rule) == chart.Listed && slices.Contains(s.chart.Output(nil, rule, 0), forest.Symbol(boundary)) {
		return append(append(dst, ' '), ngram.Reserved[boundary]...)
	}
	return dst
}

func (s *Study) writeForest(id int, f *forest.Forest) error {
	w := forestWriter{Study: s, values: make([]float64, len(s.model.Features))}
	for node := range f.Nodes() {
		first, end := f.Incoming(node)
		name := s.options.Goal
		if node != f.Goal() {
			label, span := s.head(s.chartEdges[first])
			name = label + ":" + span + ":" + strconv.Itoa(int(node))
		}
		w.names = append(w.names, name)
		for edge := first; edge < end; edge++ {
			w.rule(name, s.chartEdges[edge], f.Edges[edge].Label, f.Tails(&f.Edges[edge]))
		}
	}
	if w.err != nil {
		return w.err
	}
	return s.options.Forest(id, WrittenForest{w.out, int(f.Nodes()), len(f.Edges), string(appendCount(nil, f))})
}

type forestWriter struct {
	*Study
	names  []string // by node
	values []float64
	out    []byte
	err    error
}

func (w *forestWriter) rule(name string, edge, rule int32, tails []int32) {
	w.out = append(append(append(w.out, '['), name...), "] |||"...)
	w.sourceSide(edge, rule, tails)
	w.out = append(w.out, " |||"...)
	for _, symbol := range w.output(nil, edge, rule) {
		if child, _ := symbol.Child(); symbol.IsWord() {
			w.terminal(w.texts[symbol])
		} else {
			w.out = append(strconv.AppendInt(append(w.out, " ["...), int64(child+1), 10), ']')
		}
	}
	w.out = append(w.out, " |||"...)
	w.ruleValues(w.values, edge, rule)
	for feature, value := range w.model.convert(w.values) {
		if value != 0 {
			w.out = append(append(append(w.out, ' '), w.model.Features[feature]...), '=')
			w.out = strconv.AppendFloat(w.out, value, 'g', -1, 32)
		}
	}
	w.out = append(w.out, '\n')
}

func (w *forestWriter) sourceSide(edge, rule int32, tails []int32) {
	matches, gaps := w.chart.Matches(nil, edge), 0
	if len(matches) == 0 { // glue
		for _, tail := range tails {
			matches = append(matches, ^tail)
		}
	}
	for _, match := range matches {
		switch {
		case match < 0:
			w.out = append(append(append(w.out, " ["...), w.names[tails[gaps]]...), ',')
			gaps++
			w.out = append(strconv.AppendInt(w.out, int64(gaps), 10), ']')
		case w.chart.Kind(rule) == chart.Listed:
			w.terminal(w.model.Grammar.Source.Word(w.lattice.Arcs[match].Word))
		default:
			copied := w.symbol(Word{ID: w.lattice.Arcs[match].Copy, Arc: match, Copied: true})
			w.terminal(strings.TrimSuffix(w.texts[copied], w.model.Conventions.CopySuffix))
		}
	}
}

func (w *forestWriter) terminal(word string) {
	if word == "|||" || len(word) > 2 && word[0] == '[' && word[len(word)-1] == ']' {
		w.err = errors.New("the forest cannot be written: in a grammar, " + word + " is not a word")
	}
	w.out = append(append(w.out, ' '), word...)
}
