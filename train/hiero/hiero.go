// Package hiero extracts a hierarchical phrase-based grammar (Chiang 2007) from
// word-aligned sentence pairs, and ranks its rules by what each is worth.
//
// A corpus has about thirty occurrences of rules for each of its words, far too
// many to hold. So rules are counted in groups, by their first source word: a
// group is small, and is complete both for its rules and for their source sides.
// A rule that survives is remembered as a place where it occurs, and is spelled
// out only if it makes the final list.
//
// A Textbook is the same grammar unpruned and under any restrictions, for study.
// Given parse trees of the target, both label their rules as SAMT does.
// Given a Syntax, Extract composes and scores the rules of a tree transducer.
package hiero

import (
	"errors"
	"math"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
)

// MaxWords is the length of the longest sentence that rules are taken from.
const MaxWords = math.MaxUint8

const (
	spanLimit = 15
	gapLimit  = 2
)

// A Corpus is what rules are extracted from.
type Corpus struct {
	align.Corpus
	Links   [][]align.Link
	Weights []float32 // how much each pair counts; nil for 1 each
	Origins []int     // by pair, the number of the corpus that it comes from; may be nil
	// Spans, unless nil, lists by pair the constituents over its target words, each after those that
	// it contains. Rules then get SAMT labels. A pair without constituents gives rules labelled X.
	Spans [][]tree.Span
	// Syntax, unless nil, makes the rules those of a tree transducer.
	Syntax Syntax
	// Conserved names the words that a rule must carry over unchanged, one to one. It may be nil.
	Conserved func(word string) bool
	// Encloses names those conserved words, such as brackets, that nothing may move across. It may be nil.
	Encloses func(word string) bool
}

// Options say which rules are extracted, and which of those are kept.
type Options struct {
	MaxSpan          int  // source words of the phrase that a rule is made from; at most 15
	MaxSymbols       int  // words and gaps on the source side
	MaxTargetSymbols int  // words and gaps on the target side
	MaxGaps          int  // the rank; at most 2
	AdjacentGaps     bool // allow two gaps side by side in the source
	Unaligned        bool // allow rules none of whose words is aligned
	LooseWords       int  // unaligned words that a rule without gaps may take on at its edges; 0 for minimal phrases only
	Deletions        bool // allow a rule with no target for a function word that often has no link
	Fractional       bool // an occurrence of a phrase shares one count among the rules made from it, instead of giving one to each

	MinPhraseCount int     // sentences in which a rule of several source words and no gap must occur
	MinGapCount    int     // sentences in which a rule with gaps must occur
	Translations   int     // rules kept for one source side
	MinWorth       float64 // a rule must be worth more than this to be kept
	MaxRules       int     // rules kept in all
	Strict         bool    // drop rules that lose or invent a word, and fragments of longer ones; a small corpus cannot tell them
	CoverWords     bool    // give a word that has no rule of its own the likeliest word that it was linked to

	MaxLabels  int  // the commonest labels are kept, and the others become X; 0 for all
	Labellings int  // ways to label one rule that are kept; 0 for all
	PlainRules bool // keep each rule that has gaps or one word with X for all its labels too, as a back-off
}

// DefaultOptions suit a corpus of the given number of source words: the larger it
// is, the less a rare rule can compete for a place in the model.
func DefaultOptions(words int) Options {
	o := Options{
		MaxSpan: 10, MaxSymbols: 5, MaxTargetSymbols: 7, MaxGaps: 2, LooseWords: 1, Fractional: true,
		MinPhraseCount: 1, MinGapCount: 1, Translations: 12, MaxRules: math.MaxInt, CoverWords: true,
	}
	switch {
	case words > 2_000_000:
		o.MinPhraseCount, o.MinGapCount, o.Fractional = 2, 3, false
	case words > 100_000:
		o.MinGapCount = 2
	}
	o.Strict = words > 100_000
	return o
}

// Extract returns the grammar of c, the worthiest rule first, so that to prune it
// is to cut the list short.
func Extract(c Corpus, o Options, p progress.Reporter) (*grammar.Table, error) {
	if o.MaxSpan > spanLimit || o.MaxGaps > gapLimit {
		return nil, errors.New("a rule can span at most 15 words and have at most 2 gaps")
	}
	e := &extractor{
		Options: o, corpus: c, origins: countOrigins(c.Origins),
		letteredSource: marked(c.SourceWords, startsWithLetter), letteredTarget: marked(c.TargetWords, startsWithLetter),
	}
	e.findPhrases(p)
	e.lexicon = newLexicon(e.sentences, identity(c.SourceWords), identity(c.TargetWords))
	e.stems = newLexicon(e.sentences, stems(c.SourceWords), stems(c.TargetWords))
	rules := e.rank(e.countRules(p), p)
	t := e.table(rules, e.countTargets(rules, p))
	if c.Spans != nil {
		e.labelRules(t, rules, p)
	}
	if c.Syntax != nil {
		e.addSyntax(t, rules)
	}
	return t, nil
}

type extractor struct {
	Options
	corpus          Corpus
	sentences       []sentence
	conservedSource []bool
	conservedTarget []bool
	letteredSource  []bool
	letteredTarget  []bool
	origins         int
	lexicon, stems  *lexicon
}
