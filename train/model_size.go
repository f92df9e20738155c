package train

import (
	"fmt"
	"math"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/lm"
	"github.com/treeling-mt/treeling/train/pack"
)

// grammarShare is the part of the bytes that goes to the grammar, the vocabularies and the extra blobs.
const grammarShare = 0.72

// First guesses at gzipped sizes, which one packing then corrects.
const (
	ruleBytes      = 6
	leastRuleBytes = 5
	ngramBytes     = 2
)

func (m *model) keepNGrams(n int) {
	words := pack.NGram{Feature: languageModel, Table: m.counts.Pruned(n)}
	m.NGrams = append([]pack.NGram{words}, m.NGrams[min(1, len(m.NGrams)):]...)
}

// fit cuts the grammar to its share of the size, and adds an n-gram model over its words in about the rest.
func (m *model) fit(data *dataset, o Options) error {
	advance := o.Progress.Begin("fitting the size", 4)
	all, budget, order := m.Grammar.Rules, grammarShare*float64(o.MaxSize), 3
	// A whole 4-gram model takes about three bytes a word, so a small corpus may leave the grammar more.
	if left := float64(o.MaxSize) - float64(3*length(data.Target)); left > budget {
		budget, order = left, 4
	}
	m.Grammar.Rules = all[:min(len(all), int(budget/ruleBytes)+1)]
	// Without a model to give the grid, scores would not be rounded.
	m.counts = lm.Count(lm.Corpus{Words: data.TargetWords, Sentences: data.Target[:1]}, 1)
	m.keepNGrams(0)
	roomy := order == 4 && m.mostBytes(data) < o.MaxSize
	if !roomy {
		blobs, err := pack.Blobs(m.Model, pack.Options{})
		if err != nil {
			return err
		}
		m.Grammar.Rules = all[:min(len(all), scale(len(m.Grammar.Rules), budget, folder.DownloadSize(blobs)))]
	}
	advance(1)

	used := map[string]bool{}
	for _, rule := range m.Grammar.Rules {
		for _, symbol := range rule.Target {
			if symbol.IsWord() {
				used[data.TargetWords[symbol]] = true
			}
		}
	}
	known := func(word string) bool { return used[word] }
	m.addClassModel(data, known, o)
	m.counts = lm.Count(data.targetCorpus(known), order)
	advance(1)
	room := int((float64(o.MaxSize) - budget) / ngramBytes)
	if roomy {
		room = math.MaxInt32
	}
	// If all n-grams take under half their room, no error of the guess can matter.
	if m.keepNGrams(room); m.ngrams() < room/2 {
		advance(2)
		return nil
	}
	advance(1)
	blobs, err := pack.Blobs(m.Model, pack.Options{})
	if err != nil {
		return err
	}
	m.resize(blobs, o.MaxSize)
	advance(1)
	return nil
}

// mostBytes is more than the whole model will take. If that fits, there is no need to pack it to find out.
func (m *model) mostBytes(data *dataset) int64 {
	const mostRuleBytes, mostWordBytes = 10, 20
	size := mostRuleBytes*len(m.Grammar.Rules) + mostWordBytes*(length(data.Target)+length(data.text))
	for _, n := range m.NGrams {
		for _, listing := range n.Table.Orders {
			size += ngramBytes * listing.Len()
		}
	}
	return int64(size) + folder.DownloadSize(m.Extras)
}

// scale is how many items fit in budget, if n of them take size.
func scale(n int, budget float64, size int64) int {
	return max(1, int(float64(n)*budget/float64(size)))
}

// resize gives the n-gram model the bytes that the other blobs leave, less a margin for the error of this guess.
func (m *model) resize(blobs map[string][]byte, limit int64) {
	size := int64(len(folder.Gzip(blobs[decoder.NGramBlob(0)])))
	delete(blobs, decoder.NGramBlob(0))
	m.keepNGrams(scale(m.ngrams(), 0.99*float64(limit-folder.DownloadSize(blobs)), size))
}

// finish packs a new model within the size.
func (m *model) finish(o Options) (blobs map[string][]byte, size int64, err error) {
	const lastRuleBytes = 4 // the last rules are the cheapest, since they bring no new words
	blobs, size, err = m.packWithin(o, 0, lastRuleBytes)
	if err == nil && (size > o.MaxSize || len(m.Grammar.Rules) == 0) {
		return nil, 0, fmt.Errorf("no model fits in %d bytes", o.MaxSize)
	}
	return blobs, size, err
}

// packWithin packs the model, and drops its last rules for as long as it is too large and has more than leastRules.
func (m *model) packWithin(o Options, leastRules, bytesEach int) (blobs map[string][]byte, size int64, err error) {
	defer o.Progress.Begin("packing", 1)(1)
	for {
		if blobs, err = pack.Blobs(m.Model, pack.Options{}); err != nil {
			return nil, 0, err
		}
		rules := m.Grammar.Rules
		if size = folder.DownloadSize(blobs); size <= o.MaxSize || len(rules) == leastRules {
			return blobs, size, nil
		}
		m.Grammar.Rules = rules[:max(leastRules, len(rules)-int(size-o.MaxSize)/bytesEach-1)]
	}
}
