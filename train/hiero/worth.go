package hiero

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/train/progress"
)

// A rule is worth what the grammar would lose without it (Zens, Stanton and Xu
// 2012): how often it is expected in new text, times the log10 of how much
// likelier it makes its translation than two smaller rules do together.
const (
	discount = 0.75 // by which a count in training overstates the count in as much new text
	floor    = 0.01 // the least probability that the smaller rules are taken to give
	wordGain = 16   // of a word's best translation, over leaving the word untranslated
	// Rules with gaps overlap one another, so each gap leaves only this share of the worth.
	gapShare = 0.55
)

// rank returns the rules that are worth keeping, the worthiest first.
func (e *extractor) rank(rules []rule, p progress.Reporter) []rule {
	j := newJudge(rules)
	advance := p.Begin("ranking rules", len(rules))
	parallel.Chunks(len(rules), func(from, to int) {
		for i := from; i < to; i++ {
			r := &rules[i]
			s := &e.sentences[r.sentence]
			composed := max(floor, j.glued(s, &r.shape), j.nested(s, &r.shape))
			r.worth = r.expected() * float32(log(r.probability()/composed))
			for range r.shape.rank() {
				r.worth *= gapShare
			}
			if e.Strict && float64(r.worth) > e.MinWorth && !e.isFaithful(s, &r.shape) {
				r.worth = float32(math.Inf(-1))
			}
		}
		advance(to - from)
	})
	for start, end := 0, 0; start < len(rules); start = end {
		for end < len(rules) && rules[end].source == rules[start].source {
			end++
		}
		if rules[start].shape.source.len() == 1 {
			e.protect(rules[start:end])
		}
	}
	rules = slices.DeleteFunc(rules, func(r rule) bool { return float64(r.worth) <= e.MinWorth })
	slices.SortFunc(rules, func(a, b rule) int {
		return cmp.Or(cmp.Compare(b.worth, a.worth), cmp.Compare(a.source, b.source), cmp.Compare(a.target, b.target))
	})
	return rules[:min(len(rules), e.MaxRules)]
}

func indexRules(rules []rule) (x index) {
	x.reset(len(rules))
	for i := range rules {
		x.add(ruleHash(rules[i].source, rules[i].target))
	}
	return x
}

func (r *rule) expected() float32 { return r.mass * (1 - discount/float32(r.sentences)) }

// probability is p(target | source), smoothed.
func (r *rule) probability() float32 {
	return r.count / r.sourceCount * (1 - discount/float32(1+r.sentences))
}

// protect raises the worth of the best of a word's translations, without which
// the word would be copied. A rare name, which should be copied, needs none.
func (e *extractor) protect(translations []rule) {
	var best *rule
	var bestScore float64
	for i := range translations {
		r := &translations[i]
		source, target := e.lexicon.score(&e.sentences[r.sentence], &r.shape)
		if score := 2*log(r.probability()) + source.logProbability/2 + target.logProbability; r.shape.isWord() && (best == nil || score > bestScore) {
			best, bestScore = r, score
		}
	}
	if best == nil {
		return
	}
	s := &e.sentences[best.sentence]
	word := s.source[best.shape.source.start]
	if best.shape.target.len() == 1 && strings.EqualFold(e.corpus.SourceWords[word], e.corpus.TargetWords[s.target[best.shape.target.start]]) {
		return
	}
	seen := max(e.lexicon.source.count(word), best.mass)
	best.worth = wordGain * (seen - float32(discount*best.mass)/float32(best.sentences))
}

// A judge finds the best way to build a rule from two smaller ones.
type judge struct {
	index         index
	probabilities []float32 // by rule; apart from the rules, many more fit in the processor's cache
}

func newJudge(rules []rule) judge {
	j := judge{indexRules(rules), make([]float32, len(rules))}
	for i := range rules {
		j.probabilities[i] = rules[i].probability()
	}
	return j
}

func (j *judge) probability(s *sentence, r *shape) float32 {
	if r.source == r.gaps[0] {
		if r.target == s.targetGaps(r)[0] {
			return 1
		}
		return 0
	}
	if i := j.index.find(ruleHash(s.sourceHash(r), s.targetHash(r))); i >= 0 {
		return j.probabilities[i]
	}
	return 0
}

func (j *judge) both(s *sentence, a, b shape) float32 {
	if p := j.probability(s, &a); p > 0 {
		return p * j.probability(s, &b)
	}
	return 0
}

// part returns the piece of r over two spans. It fails if they cut a gap.
func (r *shape) part(source, target span) (part shape, ok bool) {
	part, n := shape{source: source, target: target}, 0
	for _, gap := range r.gaps[:r.rank()] {
		if source.contains(gap) {
			part.gaps[n] = gap
			n++
		} else if source.overlaps(gap) {
			return part, false
		}
	}
	return part, true
}

// glued tries two rules side by side.
func (j *judge) glued(s *sentence, r *shape) (best float32) {
	if !r.hole.empty() || s.splitGaps(r) > 0 {
		return 0
	}
	var before span
	for cut := r.source.start + 1; cut < r.source.end; cut++ {
		before = before.cover(s.words[cut-1].linked)
		var after span
		for _, word := range s.words[cut:r.source.end] {
			after = after.cover(word.linked)
		}
		if before.empty() || after.empty() {
			continue
		}
		for targetCut := before.end; targetCut <= after.start; targetCut++ {
			if left, ok := r.part(span{r.source.start, cut}, span{r.target.start, targetCut}); ok {
				right, _ := r.part(span{cut, r.source.end}, span{targetCut, r.target.end})
				best = max(best, j.both(s, left, right))
			}
		}
	}
	return best
}

// nested tries one rule in the gap of another.
func (j *judge) nested(s *sentence, r *shape) (best float32) {
	for start := int(r.source.start); start < int(r.source.end); start++ {
		for end := start + 1; end <= int(r.source.end); end++ {
			hole, inside := spanOf(start, end), s.phrase(start, end)
			if inside == nil || hole == r.source || hole == r.gaps[0] || hole == r.gaps[1] {
				continue
			}
			inner, ok := r.part(hole, inside.target)
			if !ok || r.rank()-inner.rank() == gapLimit {
				continue
			}
			inner.hole = inside.hole
			outer := shape{source: r.source, target: r.target, hole: r.hole, gaps: [gapLimit]span{hole}}
			for _, gap := range r.gaps[:r.rank()] {
				if gap.start >= hole.end {
					outer.gaps[1] = gap
				} else if gap.end <= hole.start {
					outer.gaps = [gapLimit]span{gap, hole}
				}
			}
			best = max(best, j.both(s, outer, inner))
		}
	}
	return best
}
