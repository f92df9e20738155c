package tagger

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/classes"
)

const (
	// DefaultSize is the gzipped size in bytes beyond which a tagger gains little.
	DefaultSize = 150_000
	// featureBytes is about what a feature takes, gzipped.
	featureBytes = 7
	// mostTokens bounds the time and memory of training.
	mostTokens = 500_000
)

var errNoTags = errors.New("no word has a part of speech in the UPOS column")

// FromTreebank returns the blob of a tagger for the parts of speech of a treebank, in about size bytes gzipped.
func FromTreebank(treebank []tree.Sentence, language string, size int) ([]byte, error) {
	treebank = slices.SortedStableFunc(slices.Values(treebank), func(a, b tree.Sentence) int { return cmp.Compare(a.Text, b.Text) })
	treebank = sample(treebank, func(s tree.Sentence) int { return len(s.Words) })
	counts := map[string]int{}
	eachLabelled(treebank, language, func(_ *text.Sentence, labels []string) {
		for _, label := range labels {
			counts[label]++
		}
	})
	if len(counts) == 0 {
		return nil, errNoTags
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	names = names[:min(len(names), tag.MaxTags)]
	var c collector
	eachLabelled(treebank, language, func(s *text.Sentence, labels []string) {
		c.add(s, func(token int) int {
			first, _, _ := strings.Cut(labels[token], joiner)
			if i := slices.Index(names, labels[token]); i >= 0 {
				return i
			}
			return max(0, slices.Index(names, first))
		})
	})
	return learn(names, c.examples).pack(size), nil
}

// FromText returns the blob of a tagger for word classes that it induces from lines of text, in about size bytes gzipped.
func FromText(lines []string, language string, size int) ([]byte, error) {
	tokenizer, ids := text.NewTokenizer(language), map[string]int32{}
	var words []string
	var sentences [][]int32
	for _, line := range lines {
		for tokenizer.Reset(line); tokenizer.Next(); {
			sentence := make([]int32, len(tokenizer.Tokens))
			for i := range sentence {
				id, seen := ids[string(tokenizer.Key(i))]
				if !seen {
					id, words = int32(len(words)), append(words, string(tokenizer.Key(i)))
					ids[words[id]] = id
				}
				sentence[i] = id
			}
			sentences = append(sentences, sentence)
		}
	}
	if len(words) == 0 {
		return nil, errors.New("there are no words to make classes of")
	}
	classOf := classes.Induce(words, sentences, tag.MaxTags)
	var c collector
	for _, line := range sample(lines, func(line string) int { return 1 + len(line)/3 }) {
		for tokenizer.Reset(line); tokenizer.Next(); {
			c.add(&tokenizer.Sentence, func(token int) int { return int(classOf[ids[string(tokenizer.Key(token))]]) })
		}
	}
	names := make([]string, tag.MaxTags)
	for i := range names {
		names[i] = "C" + strconv.Itoa(i)
	}
	return learn(names, c.examples).pack(size), nil
}

// sample returns evenly spaced sentences with about mostTokens in all, or fewer.
func sample[S any](all []S, tokens func(S) int) (some []S) {
	total := 0
	for _, s := range all {
		total += tokens(s)
	}
	for i, s := range all {
		if i*mostTokens%max(total, 1) < mostTokens {
			some = append(some, s)
		}
	}
	return some
}

// A collector turns sentences into examples.
type collector struct {
	examples []example
	reading  tag.Reading
	tags     []uint8
}

func (c *collector) add(s *text.Sentence, tagOf func(token int) int) {
	c.reading.Read(s, len(s.Tokens))
	c.tags = c.tags[:0]
	for i := range s.Tokens {
		e := example{tag: uint8(tagOf(i))}
		c.reading.Features(&e.features, c.tags)
		c.examples, c.tags = append(c.examples, e), append(c.tags, e.tag)
	}
}
