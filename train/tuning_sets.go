package train

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/metrics"
)

const (
	leastHeldOut = 100 // fewer sentences give worse weights than tuning starts from
	mostHeldOut  = 1000
	mostDev      = 2500
)

// A devPair is a pair to tune on.
type devPair struct {
	corpus.Pair
	set  int    // the number of its corpus
	hash uint32 // of its source
}

// devPairs returns the pairs that have two sides, or a sample of them.
func devPairs(corpora []corpus.Corpus) (dev []devPair, err error) {
	for set, c := range sorted(corpora) {
		for _, pair := range c.Pairs {
			if strings.TrimSpace(pair.Source) != "" && strings.TrimSpace(pair.Target) != "" {
				dev = append(dev, devPair{Pair: pair, set: set})
			}
		}
	}
	if len(corpora) > 0 && len(dev) == 0 {
		return nil, errors.New("the tuning set has no pair with text on both sides")
	}
	shuffle(dev)
	return dev[:min(len(dev), mostDev)], nil
}

// holdOut sets up to a tenth of the pairs aside, and with them all others of the same source.
func (d *dataset) holdOut() (dev []devPair, rest *dataset) {
	return d.setAside(10, leastHeldOut, mostHeldOut)
}

// setAside takes one in every so many sentences, up to most, or none if that is less than least.
func (d *dataset) setAside(every, least, most int) (dev []devPair, rest *dataset) {
	for i, pair := range d.raw {
		// An entry of a word list says nothing about how to build a sentence.
		if len(d.Source[i]) >= 4 {
			dev = append(dev, devPair{Pair: pair})
		}
	}
	shuffle(dev)
	dev = slices.CompactFunc(dev, func(a, b devPair) bool { return a.Source == b.Source })
	if dev = dev[:min(len(dev)/every, most)]; len(dev) < least {
		return nil, d
	}
	held := map[string]bool{}
	for _, pair := range dev {
		held[pair.Source] = true
	}
	rest = &dataset{Corpus: align.Corpus{SourceWords: d.SourceWords, TargetWords: d.TargetWords}, text: d.text, compounds: d.compounds}
	for i, pair := range d.raw {
		if !held[pair.Source] {
			rest.Source, rest.Target = append(rest.Source, d.Source[i]), append(rest.Target, d.Target[i])
			rest.raw, rest.trees = append(rest.raw, pair), append(rest.trees, d.trees[i])
			rest.links, rest.origins = append(rest.links, d.links[i]), append(rest.origins, d.origins[i])
		}
	}
	rest.heldOut = d.heldOut + length(d.Target) - length(rest.Target)
	return dev, rest
}

// shuffle orders pairs by a hash of their source.
func shuffle(pairs []devPair) {
	for i := range pairs {
		pairs[i].hash = crc32.ChecksumIEEE([]byte(pairs[i].Source))
	}
	slices.SortStableFunc(pairs, func(a, b devPair) int { return cmp.Or(cmp.Compare(a.hash, b.hash), a.Compare(b.Pair)) })
}

// mostTested is the largest corpus, in pairs, that is tested: a test means learning twice.
const mostTested = 50_000

// A Test is how the tuned model translated pairs that it was neither trained nor tuned on.
// The finished model has learnt from those too.
type Test struct {
	Pairs        []corpus.Pair
	Translations []string
	BLEU         float64
}

// holdOutTest sets up to a twentieth of the pairs aside, and aligns the rest without them.
func (d *dataset) holdOutTest(o Options) (test []devPair, rest *dataset) {
	if test, rest = d.setAside(20, 10, 500); len(test) > 0 {
		rest.links = align.Align(rest.Corpus, align.Options{}, o.Progress)
	}
	return test, rest
}

// try translates pairs, and scores the result.
func (tr trial) try(weights map[string]float64, pairs []devPair) (t Test, err error) {
	translator, err := tr.open(weights)
	if err != nil {
		return t, err
	}
	var references []string
	for _, pair := range pairs {
		translation, err := translator.Translate(pair.Source, core.Options{})
		if err != nil {
			return t, err
		}
		t.Pairs, t.Translations, references = append(t.Pairs, pair.Pair), append(t.Translations, translation), append(references, pair.Target)
	}
	_, to := translator.Languages()
	t.BLEU = metrics.CorpusStats(t.Translations, references, Tokeniser(to)).BLEU()
	return t, nil
}
