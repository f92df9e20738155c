package hiero

import (
	"cmp"
	"fmt"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/train/progress"
)

// DefaultRuleLimit is how many distinct rules a textbook grammar may have, unless told otherwise.
const DefaultRuleLimit = 20_000_000

// TextbookOptions say how the textbook grammar is counted.
type TextbookOptions struct {
	Restrictions
	WholeCounts bool // each rule of a phrase counts 1, instead of sharing 1 with the others
	Limit       int  // a grammar of more rules is refused; 0 for DefaultRuleLimit
}

// A Textbook is the grammar of a corpus by the definition: every rule that the restrictions allow, with
// relative frequencies. Where Extract keeps what is worth keeping, it holds all, each as a place where it occurs.
type Textbook struct {
	corpus           Corpus
	sentences        []sentence
	lexicon          *lexicon
	labeller         labeller
	labels           []label
	labelNumbers     map[label]int32
	labelCounts      []float64
	sources, targets sides
	numbers          index
	entries          []entry
	boxes            []box
}

type entry struct {
	count                           float64
	source, target, label           int32   // numbers
	lexicalForward, lexicalBackward float32 // the best of its occurrences
	// The occurrence whose links are the likeliest: its phrase is at boxes[first], and its gaps follow.
	sentence int32
	first    int
	rank     uint8
}

// sides counts the source or target sides of rules.
type sides struct {
	index
	counts []float64
}

func (s *sides) count(hash uint64, count float64) int32 {
	s.makeRoom()
	number, isNew := s.add(hash)
	if isNew {
		s.counts = append(s.counts, 0)
	}
	s.counts[number] += count
	return number
}

// NewTextbook counts the rules of c, of which it uses the words, links and spans. Pairs
// of more than MaxWords words give none. An error names the pair as a line.
func NewTextbook(c Corpus, o TextbookOptions, p progress.Reporter) (*Textbook, error) {
	t := &Textbook{
		corpus: c, sentences: make([]sentence, len(c.Source)), labeller: labeller{categories: newCategories(c.Spans)},
		labels: []label{{}}, labelNumbers: map[label]int32{{}: 0}, labelCounts: []float64{0},
	}
	for i := range t.sentences {
		if max(len(c.Source[i]), len(c.Target[i])) <= MaxWords {
			t.sentences[i] = sentence{source: c.Source[i], target: c.Target[i], links: c.Links[i], weight: 1}
		}
	}
	t.lexicon = newLexicon(t.sentences, identity(c.SourceWords), identity(c.TargetWords))
	o.Limit = cmp.Or(o.Limit, DefaultRuleLimit)
	counter := textbookCounter{Textbook: t, options: o, cutter: cutter{Restrictions: o.Restrictions}}
	advance := p.Begin("counting rules", len(t.sentences))
	for i := range t.sentences {
		if err := counter.countPair(i); err != nil {
			return nil, &lines.Error{Line: i + 1, Err: err}
		}
		advance(1)
	}
	t.numbers, t.sources.index, t.targets.index = index{}, index{}, index{}
	return t, nil
}

// Len is the number of rules.
func (t *Textbook) Len() int { return len(t.entries) }

func (t *Textbook) loadLabels(pair int) {
	if t.corpus.Spans != nil {
		t.labeller.load(t.corpus.Spans[pair], len(t.sentences[pair].target))
	}
}

// labelOf returns the number of the label of a phrase in the loaded pair.
func (t *Textbook) labelOf(phrase box) int32 {
	if t.corpus.Spans == nil {
		return 0
	}
	l := t.labeller.label(phrase.target)
	number, ok := t.labelNumbers[l]
	if !ok {
		number = int32(len(t.labels))
		t.labels, t.labelCounts, t.labelNumbers[l] = append(t.labels, l), append(t.labelCounts, 0), number
	}
	return number
}

type textbookCounter struct {
	*Textbook
	options TextbookOptions
	cutter  cutter
	pair    int
	share   float64
	// A word's links stay in its rule, so the word adds the same to the lexical weights of them all.
	sourceWeights, targetWeights [MaxWords]float64
	gapLabels                    []int32
}

func (c *textbookCounter) countPair(pair int) error {
	s := &c.sentences[pair]
	c.pair = pair
	c.cutter.load(s)
	c.loadLabels(pair)
	c.weighWords(s)
	rules := 0
	countOnly, add := func(box, []box) { rules++ }, c.add
	for _, phrases := range c.cutter.phrases[:len(s.source)] {
		for _, whole := range phrases {
			rules = 0
			if c.cutter.rulesOf(whole, countOnly); c.cutter.exhausted() {
				break
			}
			if c.share = 1; !c.options.WholeCounts {
				c.share /= float64(rules)
			}
			c.cutter.rulesOf(whole, add)
		}
	}
	switch {
	case len(c.entries) > c.options.Limit:
		return fmt.Errorf("the grammar grows past the limit of %d rules: raise the limit, or restrict the rules", c.options.Limit)
	case c.cutter.exhausted():
		return fmt.Errorf("this pair takes more than %d steps to cut into rules: restrict their span, symbols or rank", maxSteps)
	}
	return nil
}

// weighWords gives each word the log10 of its mean probability given the words it is
// linked to, or else of its share of the unaligned words (Koehn, Och and Marcu 2003).
func (c *textbookCounter) weighWords(s *sentence) {
	type mean struct{ sum, n float32 }
	var source, target [MaxWords]mean
	for _, l := range s.links {
		forward, backward := c.lexicon.probabilities(s.source[l.Source], s.target[l.Target])
		source[l.Source] = mean{source[l.Source].sum + backward, source[l.Source].n + 1}
		target[l.Target] = mean{target[l.Target].sum + forward, target[l.Target].n + 1}
	}
	weigh := func(weights []float64, words []int32, means []mean, side *lexiconSide) {
		for i, word := range words {
			if means[i].n == 0 {
				means[i] = mean{side.unaligned[word], float32(side.allUnaligned)}
			}
			weights[i] = log(means[i].sum / means[i].n)
		}
	}
	weigh(c.sourceWeights[:], s.source, source[:], &c.lexicon.source)
	weigh(c.targetWeights[:], s.target, target[:], &c.lexicon.target)
}

func (c *textbookCounter) add(whole box, gaps []box) {
	if len(c.entries) > c.options.Limit {
		return
	}
	s, label := &c.sentences[c.pair], c.labelOf(whole)
	c.gapLabels = c.gapLabels[:0]
	for _, gap := range gaps {
		c.gapLabels = append(c.gapLabels, grammar.Gap(c.labelOf(gap)))
	}
	source, target := emptyHash, emptyHash
	var forward, backward float64
	sourceSymbols(whole, gaps, func(i uint8, gap int) {
		if gap >= 0 {
			source = mix(source, c.gapLabels[gap])
		} else {
			source, backward = mix(source, s.source[i]), backward+c.sourceWeights[i]
		}
	})
	targetSymbols(whole, gaps, func(j uint8, gap int) {
		if gap >= 0 {
			target = mix(mix(target, c.gapLabels[gap]), int32(gap))
		} else {
			target, forward = mix(target, s.target[j]), forward+c.targetWeights[j]
		}
	})
	c.labelCounts[label] += c.share
	seen := entry{
		count: c.share, source: c.sources.count(source, c.share), target: c.targets.count(target, c.share), label: label,
		lexicalForward: float32(forward), lexicalBackward: float32(backward), sentence: int32(c.pair), first: len(c.boxes), rank: uint8(len(gaps)),
	}
	c.numbers.makeRoom()
	number, isNew := c.numbers.add(mix(ruleHash(source, target), label))
	if isNew {
		c.entries, c.boxes = append(c.entries, seen), append(append(c.boxes, whole), gaps...)
		return
	}
	e := &c.entries[number]
	if seen.lexicalForward > e.lexicalForward {
		e.lexicalForward, e.sentence, c.boxes[e.first] = seen.lexicalForward, seen.sentence, whole
		copy(c.boxes[e.first+1:], gaps)
	}
	e.count, e.lexicalBackward = e.count+c.share, max(e.lexicalBackward, seen.lexicalBackward)
}
