package hiero

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/progress"
)

// An occurrence is a rule as seen once.
type occurrence struct {
	source, target uint64 // hashes
	sentence       int32
	count          float32 // its share of its sentence's weight
	shape          shape
}

// A rule is its first occurrence, with the count of them all.
type rule struct {
	occurrence
	sourceCount float32 // of all rules with this source side, kept or not
	sentences   int32   // in which it occurs
	mass        float32 // the weight of those sentences
	last        int32   // the latest of them
	worth       float32
	spread
}

type place struct {
	sentence int32
	word     uint8
}

// A group is the rules that start with one word. A frequent word has several
// groups, which divide its source sides among them, so that each fits in memory.
type group struct {
	places      []place
	part, parts uint32
}

const (
	groupPlaces  = 150_000
	bucketPlaces = 256 // so that a bucket is tallied within the processor's cache
)

func (e *extractor) groups() (groups []group) {
	places := make([][]place, len(e.corpus.SourceWords))
	for i := range e.sentences {
		for j, word := range e.sentences[i].source {
			places[word] = append(places[word], place{int32(i), uint8(j)})
		}
	}
	for _, list := range places {
		parts := uint32((len(list) + groupPlaces - 1) / groupPlaces)
		for part := range parts {
			groups = append(groups, group{list, part, parts})
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.places) - len(a.places) })
	return groups
}

// countRules returns the rules that are frequent enough, those of one source side together.
func (e *extractor) countRules(p progress.Reporter) []rule {
	groups, total := e.groups(), 0
	for _, g := range groups {
		total += len(g.places)
	}
	advance := p.Begin("counting rules", total)
	kept := make([][]rule, len(groups))
	parallel.Each(len(groups), func() func(int) {
		c := counter{walker: walker{extractor: e}}
		return func(i int) {
			kept[i] = c.count(groups[i])
			advance(len(groups[i].places))
		}
	})
	return slices.Concat(kept...)
}

// A counter holds the memory that one goroutine counts groups in.
type counter struct {
	walker
	buckets            [1024][]occurrence
	rules, sources     index
	tallied, survivors []rule
	sourceCounts       []float64
}

func (c *counter) count(g group) []rule {
	buckets := c.buckets[:min(len(c.buckets), 1<<bits.Len(uint(len(g.places)/bucketPlaces)))]
	var at place
	hasWordRule := false
	collect := func(r *shape, source uint64, from *phrase) {
		hasWordRule = hasWordRule || r.isWord() && !r.target.empty()
		if g.parts > 1 && uint32(source>>22)%g.parts != g.part {
			return
		}
		s, bucket := c.sentence, &buckets[int(source>>54)&(len(buckets)-1)]
		*bucket = append(*bucket, occurrence{source, s.targetHash(r), at.sentence, s.weight / float32(max(1, from.rules)), *r})
	}
	for _, at = range g.places {
		c.rulesAt(&c.sentences[at.sentence], int(at.word), collect)
	}
	c.survivors = c.survivors[:0]
	for i, bucket := range buckets {
		c.tally(bucket)
		buckets[i] = bucket[:0]
		// Each group has its own crowded buckets; kept, they would add up.
		if cap(bucket) > 64*bucketPlaces {
			buckets[i] = nil
		}
	}
	if c.CoverWords && !hasWordRule && g.part == 0 {
		c.cover(g.places)
	}
	return slices.Clone(c.survivors)
}

// tally sums occurrences, among which are all those of their source sides.
func (c *counter) tally(occurrences []occurrence) {
	c.rules.reset(len(occurrences))
	c.sources.reset(len(occurrences))
	c.tallied, c.sourceCounts = c.tallied[:0], c.sourceCounts[:0]
	for i := range occurrences {
		o := &occurrences[i]
		source, isNew := c.sources.add(o.source)
		if isNew {
			c.sourceCounts = append(c.sourceCounts, 0)
		}
		c.sourceCounts[source] += float64(o.count)
		number, isNew := c.rules.add(ruleHash(o.source, o.target))
		if isNew {
			c.tallied = append(c.tallied, rule{occurrence: *o, sentences: 1, last: o.sentence, spread: c.spreadOf(o)})
			continue
		}
		r := &c.tallied[number]
		r.count += o.count
		if r.last != o.sentence {
			r.widen(c.spreadOf(o))
			r.sentences, r.mass, r.last = r.sentences+1, r.mass+c.weight(o.sentence), o.sentence
		}
	}
	frequent := slices.DeleteFunc(c.tallied, func(r rule) bool {
		return int(r.sentences) < c.minCount(&r.shape) || c.Strict && r.isFragment()
	})
	slices.SortFunc(frequent, func(a, b rule) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(b.count, a.count), cmp.Compare(a.target, b.target))
	})
	for i, r := range frequent {
		if i < c.Translations || frequent[i-c.Translations].source != r.source {
			r.sourceCount = float32(c.sourceCounts[c.sources.find(r.source)])
			r.mass += c.weight(r.sentence)
			c.survivors = append(c.survivors, r)
		}
	}
}

func (e *extractor) weight(sentence int32) float32 {
	if e.corpus.Weights == nil {
		return 1
	}
	return e.corpus.Weights[sentence]
}

func (o *Options) minCount(r *shape) int {
	switch {
	case r.isWord():
		return 1
	case r.gaps[0].empty():
		return o.MinPhraseCount
	}
	return o.MinGapCount
}

// cover makes a rule of the best link of a word that is never a phrase by itself.
func (c *counter) cover(places []place) {
	var best rule
	var bestScore float32
	for _, at := range places {
		s := &c.sentences[at.sentence]
		for _, link := range s.links {
			if link.Source != uint16(at.word) {
				continue
			}
			forward, backward := c.lexicon.probabilities(s.source[link.Source], s.target[link.Target])
			if forward*backward > bestScore {
				i, j := int(link.Source), int(link.Target)
				r := shape{source: spanOf(i, i+1), target: spanOf(j, j+1)}
				bestScore = forward * backward
				best = rule{
					occurrence:  occurrence{s.sourceHash(&r), s.targetHash(&r), at.sentence, forward, r},
					sourceCount: 1, sentences: 1, mass: s.weight,
				}
				best.spread = c.spreadOf(&best.occurrence)
			}
		}
	}
	if bestScore > 0 {
		c.survivors = append(c.survivors, best)
	}
}

// countUnit makes whole numbers of counts, whose sums do not depend on the order in which goroutines add them.
const countUnit = 1 << 24

// countTargets returns for each rule the count of all rules, kept or not, with its target side.
func (e *extractor) countTargets(rules []rule, p progress.Reporter) []float32 {
	var targets index
	targets.reset(len(rules))
	// Most target sides are not asked for, and one bit in the cache says so.
	const filterBits = 24
	filter := make([]uint64, 1<<filterBits/64)
	for i := range rules {
		targets.add(rules[i].target)
		bit := rules[i].target >> (64 - filterBits)
		filter[bit/64] |= 1 << (bit % 64)
	}
	sums := make([]atomic.Int64, targets.len)
	advance := p.Begin("scoring rules", len(e.sentences))
	parallel.Chunks(len(e.sentences), func(from, to int) {
		w := walker{extractor: e}
		add := func(r *shape, _ uint64, from *phrase) {
			hash := w.sentence.targetHash(r)
			if bit := hash >> (64 - filterBits); filter[bit/64]&(1<<(bit%64)) == 0 {
				return
			}
			if number := targets.find(hash); number >= 0 {
				sums[number].Add(int64(w.sentence.weight / float32(max(1, from.rules)) * countUnit))
			}
		}
		for i := from; i < to; i++ {
			w.sentenceRules(&e.sentences[i], add)
		}
		advance(to - from)
	})
	counts := make([]float32, len(rules))
	for i := range rules {
		counts[i] = max(rules[i].count, float32(sums[targets.find(rules[i].target)].Load())/countUnit)
	}
	return counts
}
