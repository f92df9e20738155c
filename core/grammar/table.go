package grammar

import (
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

// A Table lists the rules of a synchronous grammar. It is the form that is read,
// extracted and pruned; packing turns it into the form that is parsed with.
type Table struct {
	Labels      []string
	SourceWords []string
	TargetWords []string
	Features    []string
	Rules       []Rule
}

// A Rule rewrites a label to a source side and an output with linked gaps.
type Rule struct {
	Label    int32
	Source   []int32           // indexes into SourceWords, and Gap(label)
	Target   []forest.Symbol   // indexes into TargetWords, and forest.Child(k, 0) for the k-th gap of Source
	Links    []int8            // for each symbol of Target, the position in Source of the word it translates, or NoLink; may be nil
	Streams  [][]forest.Symbol // further outputs, for n-gram models over something else than words
	Features []Feature
	Trees    *Trees // nil unless it is a tree transducer's; only explanations show them
}

// Trees are what a rule has above its symbols. The leaves of each side, from left to right, stand for that side's
// words and gaps, whatever their labels. No tree reaches across a forest.Break.
type Trees struct{ Source, Target []*tree.Tree }

// A Feature is the value that a rule has for one of Table.Features. Zeros may be left out.
type Feature struct {
	ID    int32
	Value float32
}

// NoLink marks a target word that translates no source word, and every gap.
const NoLink = -1

// Gap is the source symbol for a non-terminal; all gaps are negative, and Gap undoes itself.
func Gap(label int32) int32 { return ^label }

// PieceLabel is the label of what glue rules join and of what pass-through rules make.
const PieceLabel = "X"

// Output returns the target side for stream 0, and then the further streams.
func (r *Rule) Output(stream int) []forest.Symbol {
	if stream == 0 {
		return r.Target
	}
	return r.Streams[stream-1]
}
