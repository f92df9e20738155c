package hiero

import "strings"

// A lexicon counts how often two kinds of word are linked, and how often one is not.
type lexicon struct {
	pairs          map[uint64]float32
	source, target lexiconSide
}

type lexiconSide struct {
	kinds             []int32   // by word
	counts, unaligned []float32 // by kind
	all, allUnaligned float64
}

// identity makes each word a kind of its own.
func identity(words []string) []int32 {
	kinds := make([]int32, len(words))
	for i := range kinds {
		kinds[i] = int32(i)
	}
	return kinds
}

// stems makes one kind of the words that start alike, so that a rare form is judged by its relatives.
func stems(words []string) []int32 {
	const letters = 5
	kinds, first := identity(words), map[string]int32{}
	for i, word := range words {
		runes := []rune(strings.ToLower(word))
		stem := string(runes[:min(len(runes), letters)])
		if kind, ok := first[stem]; ok {
			kinds[i] = kind
		} else {
			first[stem] = kinds[i]
		}
	}
	return kinds
}

func newLexicon(sentences []sentence, sourceKinds, targetKinds []int32) *lexicon {
	side := func(kinds []int32) lexiconSide {
		return lexiconSide{kinds: kinds, counts: make([]float32, len(kinds)), unaligned: make([]float32, len(kinds))}
	}
	l := &lexicon{pairs: map[uint64]float32{}, source: side(sourceKinds), target: side(targetKinds)}
	for i := range sentences {
		s := &sentences[i]
		var sourceLinks, targetLinks [MaxWords]uint8
		for _, link := range s.links {
			l.pairs[l.pair(s.source[link.Source], s.target[link.Target])] += s.weight
			sourceLinks[link.Source]++
			targetLinks[link.Target]++
		}
		l.source.add(s.source, sourceLinks[:], s.weight)
		l.target.add(s.target, targetLinks[:], s.weight)
	}
	return l
}

func (l *lexicon) pair(source, target int32) uint64 {
	return uint64(l.source.kinds[source])<<32 | uint64(l.target.kinds[target])
}

func (l *lexiconSide) add(words []int32, links []uint8, weight float32) {
	l.all += float64(float32(float32(len(words)) * weight))
	for i, word := range words {
		l.counts[l.kinds[word]] += float32(float32(max(1, links[i])) * weight)
		if links[i] == 0 {
			l.unaligned[l.kinds[word]] += weight
			l.allUnaligned += float64(weight)
		}
	}
}

func (l *lexiconSide) count(word int32) float32 { return l.counts[l.kinds[word]] }

// fromNothing is the probability that an unaligned word is this one.
func (l *lexiconSide) fromNothing(word int32) float32 {
	return l.unaligned[l.kinds[word]] / float32(l.allUnaligned+1)
}

// probabilities returns p(target | source) and p(source | target).
func (l *lexicon) probabilities(source, target int32) (forward, backward float32) {
	count := l.pairs[l.pair(source, target)]
	return count / l.source.count(source), count / l.target.count(target)
}

// likeliestLink chooses among the words of a source span that target word j is linked to.
func (l *lexicon) likeliestLink(s *sentence, source span, j uint8) (i uint16, found bool) {
	var best float32
	for _, link := range s.links {
		if link.Target != uint16(j) || !source.contains(spanOf(int(link.Source), int(link.Source)+1)) {
			continue
		}
		if forward, backward := l.probabilities(s.source[link.Source], s.target[j]); forward*backward > best {
			best, i = forward*backward, link.Source
		}
	}
	return i, best > 0
}

// A lexicalScore says how well the words of one side of a rule are explained by
// those of the other: each by its likeliest partner, or by nothing.
type lexicalScore struct {
	logProbability float64
	unexplained    int
}

func (s *lexicalScore) add(byPartner, byNothing float32) {
	s.logProbability += log(max(byPartner, byNothing))
	if byNothing > byPartner {
		s.unexplained++
	}
}

// score does not look at the rule's links, so all its occurrences agree.
func (l *lexicon) score(s *sentence, r *shape) (source, target lexicalScore) {
	var best [MaxWords]float32
	s.targetWords(r, func(j uint8) {
		var bestForward float32
		symbols(r.source, r.gaps, func(i uint8, gap int) {
			if gap < 0 {
				forward, backward := l.probabilities(s.source[i], s.target[j])
				bestForward, best[i] = max(bestForward, forward), max(best[i], backward)
			}
		})
		target.add(bestForward, l.target.fromNothing(s.target[j]))
	})
	symbols(r.source, r.gaps, func(i uint8, gap int) {
		if gap < 0 {
			source.add(best[i], l.source.fromNothing(s.source[i]))
		}
	})
	return source, target
}
