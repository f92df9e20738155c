package hiero

// Where the aligner misses a link or a translator takes a liberty, a rule loses a word or
// invents one: "no otorga" gives "grants". BLEU hardly minds, so tuning would keep such rules.
const (
	leastSupport = 0.02   // the probability, either way, at which one word accounts for another
	commonShare  = 0.0005 // of the text, that a function word makes up at least
	oftenAlone   = 0.08   // of its occurrences, in which it has no link at least
	mostlyAlone  = 0.15   // the same, for a word that a rule may simply drop
)

// isNegation names the words that turn a meaning round. They are frequent and often unlinked, yet never dispensable.
func isNegation(word string) bool {
	return word == "no" || word == "not" || word == "n't" || word == "pas" || word == "nicht"
}

// isDispensable reports a function word, which a translation may well do without.
func (l *lexiconSide) isDispensable(word int32) bool {
	count := l.count(word)
	return float64(count) >= commonShare*l.all && l.unaligned[l.kinds[word]] >= oftenAlone*count
}

// mayDelete reports a word that may vanish whatever its neighbours, which asks more than isDispensable.
// While phrases are found there is no lexicon yet, and a deletion takes no share of their counts.
func (e *extractor) mayDelete(word int32) bool {
	if e.lexicon == nil || isNegation(e.corpus.SourceWords[word]) {
		return false
	}
	l := &e.lexicon.source
	return l.isDispensable(word) && l.unaligned[l.kinds[word]] >= mostlyAlone*l.count(word)
}

// isFaithful reports whether every word of a rule that carries meaning has a counterpart in it.
func (e *extractor) isFaithful(s *sentence, r *shape) bool {
	var sourceHas [MaxWords]bool
	faithful := true
	s.targetWords(r, func(j uint8) {
		has := !e.letteredTarget[s.target[j]] || e.lexicon.target.isDispensable(s.target[j]) && !isNegation(e.corpus.TargetWords[s.target[j]])
		symbols(r.source, r.gaps, func(i uint8, gap int) {
			if gap < 0 && (!has || !sourceHas[i]) && e.supports(s.source[i], s.target[j]) {
				has, sourceHas[i] = true, true
			}
		})
		faithful = faithful && has
	})
	symbols(r.source, r.gaps, func(i uint8, gap int) {
		if word := s.source[i]; gap < 0 && !sourceHas[i] && e.letteredSource[word] {
			faithful = faithful && e.lexicon.source.isDispensable(word) && !isNegation(e.corpus.SourceWords[word])
		}
	})
	return faithful
}

func (e *extractor) supports(source, target int32) bool {
	if forward, backward := e.lexicon.probabilities(source, target); max(forward, backward) >= leastSupport {
		return true
	}
	forward, backward := e.stems.probabilities(source, target)
	return max(forward, backward) >= leastSupport
}
