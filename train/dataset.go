package train

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/internal/mixture"
)

// A dataset is the usable pairs of all corpora, as a model's words.
type dataset struct {
	align.Corpus
	raw     []corpus.Pair
	trees   []corpus.Trees // by pair
	origins []int          // by pair, the number of its corpus
	links   [][]align.Link
	weights []float32
	caser   *text.Truecaser
	skipped []corpus.Skip
	heldOut int // target words of the pairs that were set aside

	tags      [][]uint8       // by pair and source word, once tag has been called
	unfolding *unfoldedCorpus // once unfolded has been called
	compounds map[string]int  // how many parts each word has that was split

	text          [][]int32 // target sentences with no source
	textOrigins   []int
	targetWeights []float32 // of Target, and then of text
}

// fault says why a pair of these lengths is left out, if it is.
func fault(source, target int) string {
	switch shorter, longer := min(source, target), max(source, target); {
	case shorter == 0:
		return "an empty side"
	case longer > hiero.MaxWords:
		return fmt.Sprintf("more than %d words", hiero.MaxWords)
	case longer > 5*shorter+10:
		return "sides of very unequal length"
	}
	return ""
}

func tokenise(corpora []corpus.Corpus, o Options) *dataset {
	var pairs []corpus.Pair
	for _, c := range corpora {
		pairs = append(pairs, c.Pairs...)
	}
	advance := o.Progress.Begin("tokenising", 3*len(pairs))
	d, caser := &dataset{}, cmp.Or(o.caser, text.NewTruecaser())
	var source, target [][]int32
	var sides sync.WaitGroup
	sides.Go(func() {
		tokenizer := text.NewTokenizer(o.From)
		d.SourceWords, source = number(nil, pairs, advance, func(words [][]byte, p corpus.Pair) [][]byte {
			return tokenizer.SourceWords(words, p.Source)
		})
	})
	tokenizer := text.NewTokenizer(o.To)
	for _, p := range pairs {
		caser.Learn(tokenizer, p.Target)
		advance(1)
	}
	d.TargetWords, target = number(nil, pairs, advance, func(words [][]byte, p corpus.Pair) [][]byte {
		return tokenizer.TargetWords(words, p.Target, caser)
	})
	sides.Wait()
	d.caser = caser

	for origin, c := range corpora {
		skipped := slices.Clone(c.Skipped)
		for i, pair := range c.Pairs {
			reason := fault(len(source[i]), len(target[i]))
			if reason == "" {
				d.Source, d.Target = append(d.Source, source[i]), append(d.Target, target[i])
				d.raw, d.origins = append(d.raw, pair), append(d.origins, origin)
				if d.trees = append(d.trees, corpus.Trees{}); c.Trees != nil {
					d.trees[len(d.trees)-1] = c.Trees[i]
				}
			} else {
				skipped = c.Skip(skipped, i, reason)
			}
		}
		d.skipped = append(d.skipped, skipped...)
		source, target = source[len(c.Pairs):], target[len(c.Pairs):]
	}
	return d
}

// Survey returns how many pairs training would learn from, and those that it would leave out.
func Survey(corpora []corpus.Corpus, o Options) (pairs int, skipped []corpus.Skip) {
	d := tokenise(sorted(corpora), o)
	return len(d.Source), d.skipped
}

// number splits one side of each pair into words, and numbers them as they appear, after those that are known.
func number(known []string, pairs []corpus.Pair, advance func(int), split func([][]byte, corpus.Pair) [][]byte) (words []string, sentences [][]int32) {
	words, ids := known, make(map[string]int32, len(known))
	for id, word := range known {
		ids[word] = int32(id)
	}
	var line [][]byte
	sentences = make([][]int32, len(pairs))
	for i, pair := range pairs {
		line = split(line[:0], pair)
		sentences[i] = make([]int32, len(line))
		for j, word := range line {
			id, seen := ids[string(word)]
			if !seen {
				id, words = int32(len(words)), append(words, string(word))
				ids[words[id]] = id
			}
			sentences[i][j] = id
		}
		advance(1)
	}
	return words, sentences
}

func (d *dataset) checkNotEmpty() error {
	switch {
	case len(d.Source) > 0:
		return nil
	case len(d.skipped) > 0:
		return fmt.Errorf("there is no pair to learn from: %v", d.skipped[0])
	}
	return errors.New("there is no pair to learn from: the files are empty")
}

// weigh makes the corpora that resemble the tuning sets count more, so that a large one
// does not drown the rest: for the rules by their sources, for the n-grams by their targets.
func (d *dataset) weigh(o Options) {
	sources, sets := mixture.Text{Words: d.SourceWords, Sentences: d.Source, Origins: d.origins}, sorted(o.Dev)
	d.weights = mixture.Weights(sources, o.From, sets, func(p corpus.Pair) string { return p.Source })
	d.targetWeights = mixture.Weights(d.allTargets(), o.To, sets, func(p corpus.Pair) string { return p.Target })
}

// sorted puts corpora in an order that depends only on what they hold.
func sorted(corpora []corpus.Corpus) []corpus.Corpus {
	return slices.SortedFunc(slices.Values(corpora), func(a, b corpus.Corpus) int {
		return slices.CompareFunc(a.Pairs, b.Pairs, corpus.Pair.Compare)
	})
}

func length(sentences [][]int32) (words int) {
	for _, sentence := range sentences {
		words += len(sentence)
	}
	return words
}
