package train

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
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
func devPairs(corpora []corpus.Corpus) (dev []devPair) {
	for set, c := range sorted(corpora) {
		for _, pair := range c.Pairs {
			if strings.TrimSpace(pair.Source) != "" && strings.TrimSpace(pair.Target) != "" {
				dev = append(dev, devPair{Pair: pair, set: set})
			}
		}
	}
	shuffle(dev)
	return dev[:min(len(dev), mostDev)]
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
	return dev, rest
}

// shuffle orders pairs by a hash of their source.
func shuffle(pairs []devPair) {
	for i := range pairs {
		pairs[i].hash = crc32.ChecksumIEEE([]byte(pairs[i].Source))
	}
	slices.SortStableFunc(pairs, func(a, b devPair) int { return cmp.Or(cmp.Compare(a.hash, b.hash), a.Compare(b.Pair)) })
}
