package hiero

// A lexicon counts how often two words are linked, and how often a word is not.
type lexicon struct {
	links          map[[2]int32]float32
	source, target lexiconSide
}

type lexiconSide struct {
	counts, unaligned []float32 // by word
	allUnaligned      float64
}

func newLexicon(sentences []sentence, sourceWords, targetWords int) *lexicon {
	l := &lexicon{
		links:  map[[2]int32]float32{},
		source: lexiconSide{counts: make([]float32, sourceWords), unaligned: make([]float32, sourceWords)},
		target: lexiconSide{counts: make([]float32, targetWords), unaligned: make([]float32, targetWords)},
	}
	for i := range sentences {
		s := &sentences[i]
		var sourceLinks, targetLinks [MaxWords]uint8
		for _, link := range s.links {
			l.links[[2]int32{s.source[link.Source], s.target[link.Target]}] += s.weight
			sourceLinks[link.Source]++
			targetLinks[link.Target]++
		}
		l.source.add(s.source, sourceLinks[:], s.weight)
		l.target.add(s.target, targetLinks[:], s.weight)
	}
	return l
}

func (l *lexiconSide) add(words []int32, links []uint8, weight float32) {
	for i, word := range words {
		l.counts[word] += float32(float32(max(1, links[i])) * weight)
		if links[i] == 0 {
			l.unaligned[word] += weight
			l.allUnaligned += float64(weight)
		}
	}
}

// fromNothing is the probability that an unaligned word is this one.
func (l *lexiconSide) fromNothing(word int32) float32 {
	return l.unaligned[word] / float32(l.allUnaligned+1)
}

// probabilities returns p(target | source) and p(source | target).
func (l *lexicon) probabilities(source, target int32) (forward, backward float32) {
	count := l.links[[2]int32{source, target}]
	return count / l.source.counts[source], count / l.target.counts[target]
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
	symbols(r.target, s.targetGaps(r), func(j uint8, gap int) {
		if gap >= 0 {
			return
		}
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
