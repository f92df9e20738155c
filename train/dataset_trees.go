package train

import (
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/internal/syntax"
)

// treePairs returns the trees of the pairs that have both, with the dataset's words for leaves.
func (d *dataset) treePairs(o Options) []corpus.Trees {
	pairs := make([]corpus.Trees, len(d.raw))
	parallel.Chunks(len(d.raw), func(from, to int) {
		source, target := text.NewTokenizer(o.From), text.NewTokenizer(o.To)
		for i := from; i < to; i++ {
			if raw, parsed := d.raw[i], d.trees[i]; parsed.Source != nil && parsed.Target != nil {
				pairs[i].Source = syntax.TreeOver(d.sourceSpans(i, source), d.Source[i], d.SourceWords)
				pairs[i].Target = syntax.TreeOver(corpus.Spans(parsed.Target, raw.Target, tokenRanges(target, raw.Target)), d.Target[i], d.TargetWords)
			}
		}
	})
	return pairs
}

// sourceSpans returns the constituents of a pair's source over its words, of which a compound may be several.
func (d *dataset) sourceSpans(pair int, tokenizer *text.Tokenizer) []tree.Span {
	line, starts := d.raw[pair].Source, []int{0}
	for token, key := range tokenizer.SourceWords(nil, line) {
		starts = append(starts, starts[token]+d.wordsOf(key, pair, starts[token]))
	}
	spans := corpus.Spans(d.trees[pair].Source, line, tokenRanges(tokenizer, line))
	for i, span := range spans {
		spans[i].Start, spans[i].End = starts[span.Start], starts[span.End]
	}
	return spans
}

// targetSpans returns the constituents of each target, over its words.
func (d *dataset) targetSpans(language string) [][]tree.Span {
	tokenizer, spans := text.NewTokenizer(language), make([][]tree.Span, len(d.raw))
	for i, pair := range d.raw {
		spans[i] = corpus.Spans(d.trees[i].Target, pair.Target, tokenRanges(tokenizer, pair.Target))
	}
	return spans
}

// tokenRanges returns the bytes that each token of a line covers.
func tokenRanges(tokenizer *text.Tokenizer, line string) (tokens [][2]int) {
	for tokenizer.Reset(line); tokenizer.Next(); {
		for _, token := range tokenizer.Tokens {
			tokens = append(tokens, [2]int{token.Start, token.End})
		}
	}
	return tokens
}
