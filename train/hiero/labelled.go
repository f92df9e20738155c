package hiero

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/progress"
)

// Labels split the counts of a rule too finely to estimate it anew. So a labelled rule has
// the features of its Hiero rule, and these, which say how well its labels suit it.
const (
	labelsGivenRule = iota
	ruleGivenLabel
	labelRarity
	complexLabels
	unlabelled
	plainLabels
	labelFeatureCount
)

var labelFeatures = [labelFeatureCount]feature{
	labelsGivenRule: {"LabelsGivenRule", 0.15}, // log10 p(all its labels | the Hiero rule)
	ruleGivenLabel:  {"RuleGivenLabel", 0},     // log10 p(the rule | its own label)
	labelRarity:     {"LabelRarity", 0},        // 1/n, for n occurrences with these labels
	complexLabels:   {"ComplexLabels", 0},      // labels made of two constituents
	unlabelled:      {"Unlabelled", -0.1},      // spans that are X for want of a better label
	plainLabels:     {"PlainLabels", -0.2},     // it is the Hiero rule itself, kept as a back-off
}

// LabelWeights returns weights to start from for the features that labelled rules have besides those of Weights.
func LabelWeights() map[string]float64 { return weightsOf(labelFeatures[:]) }

// A labelling gives a rule its own label, and then those of its gaps.
type labelling struct {
	rule   int32
	labels [1 + gapLimit]int32
}

// A tally is summed in whole numbers, so that the order of its terms does not matter.
type tally struct{ count, occurrences int64 }

// labelRules splits each rule of t, which spells out rules, by the labels that it occurs with.
func (e *extractor) labelRules(t *grammar.Table, rules []rule, p progress.Reporter) {
	c := newCategories(e.corpus.Spans)
	labels := e.commonLabels(c)
	t.Labels = make([]string, len(labels))
	for i, l := range labels {
		t.Labels[i] = c.name(l)
	}
	tallies := e.countLabellings(rules, c, labels, p)
	ofRule, ofLabel := make([]int64, len(rules)), make([]int64, len(labels))
	variants := make([][]labelling, len(rules))
	for l, n := range tallies {
		ofRule[l.rule] += n.count
		ofLabel[l.labels[0]] += n.count
		variants[l.rule] = append(variants[l.rule], l)
	}
	plain, firstFeature := t.Rules, len(t.Features)
	t.Rules, t.Features = make([]grammar.Rule, 0, len(tallies)), appendNames(t.Features, labelFeatures[:])
	add := func(r grammar.Rule, values [labelFeatureCount]float64) {
		r.Features = appendValues(slices.Clip(r.Features), firstFeature, values[:])
		t.Rules = append(t.Rules, r)
	}
	for i, list := range variants {
		slices.SortFunc(list, func(a, b labelling) int {
			return cmp.Or(cmp.Compare(tallies[b].count, tallies[a].count), slices.Compare(a.labels[:], b.labels[:]))
		})
		// A labelled phrase without gaps needs no back-off. A word keeps its own for the guesser, which reads one label.
		if r := &rules[i].shape; e.PlainRules && (r.rank() > 0 || r.isWord()) {
			add(plain[i], [labelFeatureCount]float64{plainLabels: 1})
		}
		for _, l := range list[:min(len(list), cmp.Or(e.Labellings, len(list)))] {
			n := tallies[l]
			values := [labelFeatureCount]float64{
				labelsGivenRule: log(float32(n.count) / float32(ofRule[i])),
				ruleGivenLabel:  log(float32(n.count) / float32(ofLabel[l.labels[0]])),
				labelRarity:     1 / float64(n.occurrences),
			}
			for _, number := range l.labels[:1+rules[i].shape.rank()] {
				if number == 0 {
					values[unlabelled]++
				} else if labels[number].joint != 0 {
					values[complexLabels]++
				}
			}
			add(l.apply(plain[i]), values)
		}
	}
}

func (l labelling) apply(r grammar.Rule) grammar.Rule {
	r.Label, r.Source = l.labels[0], slices.Clone(r.Source)
	gaps := l.labels[1:]
	for i, symbol := range r.Source {
		if symbol < 0 {
			r.Source[i], gaps = grammar.Gap(gaps[0]), gaps[1:]
		}
	}
	return r
}

// commonLabels returns X, and then the labels of the most phrases.
func (e *extractor) commonLabels(c *categories) []label {
	l, counts := labeller{categories: c}, map[label]int{}
	for i := range e.sentences {
		s := &e.sentences[i]
		l.load(e.corpus.Spans[i], len(s.target))
		for _, p := range s.phrases {
			counts[l.label(p.target)]++
		}
	}
	delete(counts, label{})
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b label) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.joint, b.joint), cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
	})
	return append([]label{{}}, labels[:min(len(labels), cmp.Or(e.MaxLabels, len(labels)))]...)
}

func (e *extractor) countLabellings(rules []rule, c *categories, labels []label, p progress.Reporter) map[labelling]tally {
	numbers := make(map[label]int32, len(labels))
	for i, l := range labels {
		numbers[l] = int32(i)
	}
	labellingOf := func(l *labeller, s *sentence, rule int32, r *shape) labelling {
		found := labelling{rule, [1 + gapLimit]int32{numbers[l.label(r.target)]}}
		gaps := s.targetGaps(r)
		for k, gap := range gaps[:r.rank()] {
			found.labels[1+k] = numbers[l.label(gap)]
		}
		return found
	}
	kept := indexRules(rules)
	tallies, seen := make(map[labelling]tally, len(rules)), make([]bool, len(rules))
	var lock sync.Mutex
	advance := p.Begin("labelling rules", len(e.sentences))
	parallel.Chunks(len(e.sentences), func(from, to int) {
		w, l := walker{extractor: e}, labeller{categories: c}
		var found []labelling
		var counts []int64
		for i := from; i < to; i++ {
			s := &e.sentences[i]
			l.load(e.corpus.Spans[i], len(s.target))
			w.sentenceRules(s, func(r *shape, source uint64, from *phrase) {
				if number := kept.find(ruleHash(source, s.targetHash(r))); number >= 0 {
					found = append(found, labellingOf(&l, s, number, r))
					counts = append(counts, max(1, int64(s.weight/float32(max(1, from.rules))*countUnit)))
				}
			})
		}
		lock.Lock()
		defer lock.Unlock()
		for i, key := range found {
			sum := tallies[key]
			tallies[key], seen[key.rule] = tally{sum.count + counts[i], sum.occurrences + 1}, true
		}
		advance(to - from)
	})
	// The rules that only cover a word come from no phrase.
	l := labeller{categories: c}
	for i := range rules {
		if r := &rules[i]; !seen[i] {
			s := &e.sentences[r.sentence]
			l.load(e.corpus.Spans[r.sentence], len(s.target))
			tallies[labellingOf(&l, s, int32(i), &r.shape)] = tally{countUnit, 1}
		}
	}
	return tallies
}
