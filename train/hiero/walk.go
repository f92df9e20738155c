package hiero

// A visitor is shown an occurrence of a rule, the hash of its source side, and
// the phrase that it is made from. The shape is valid only during the call.
type visitor func(r *shape, source uint64, from *phrase)

// A walker lists the rules that the options allow, by their first source word. See cutter for why there are two.
type walker struct {
	*extractor
	sentence *sentence
	visit    visitor
	shape    shape
}

// A prefix is the part of a source side that has been chosen so far.
type prefix struct {
	hash    uint64
	symbols uint8
	gaps    uint8
	hidden  uint8 // target words that the gaps stand for
	aligned bool
}

func (p prefix) withGap(inner *phrase) prefix {
	return prefix{mix(p.hash, inner.symbol()), p.symbols + 1, p.gaps + 1, p.hidden + uint8(inner.words()), p.aligned}
}

func (w *walker) sentenceRules(s *sentence, visit visitor) {
	for i := range s.source {
		w.rulesAt(s, i, visit)
	}
}

// rulesAt visits the rules whose first source word is at the given position.
func (w *walker) rulesAt(s *sentence, first int, visit visitor) {
	w.sentence, w.visit, w.shape = s, visit, shape{}
	w.lead(first, first, prefix{hash: emptyHash})
	w.shape.hole = span{}
	w.loose(first)
}

// lead lets the rule begin at start, and then tries one more gap before that.
func (w *walker) lead(start, first int, p prefix) {
	if int(p.symbols) >= w.MaxSymbols {
		return
	}
	if w.sentence.words[start].lengths>>(first+1-start) != 0 {
		w.shape.source.start = uint8(start)
		w.word(first, p)
	}
	if int(p.gaps) == w.MaxGaps || p.gaps > 0 && !w.AdjacentGaps {
		return
	}
	gaps := w.shape.gaps
	for before := start - 1; before >= max(0, first+1-w.MaxSpan); before-- {
		if inner := w.sentence.phrase(before, start); inner != nil && !inner.backOff {
			w.shape.gaps = [gapLimit]span{spanOf(before, start), gaps[0]}
			w.lead(before, first, p.withGap(inner))
		}
	}
	w.shape.gaps = gaps
}

func (w *walker) word(at int, p prefix) {
	p.hash = mix(p.hash, w.sentence.source[at])
	p.symbols++
	p.aligned = p.aligned || !w.sentence.words[at].linked.empty()
	w.extend(at+1, p, true)
}

// extend lets the rule stop at end, and then tries one more symbol.
func (w *walker) extend(end int, p prefix, afterWord bool) {
	s, start := w.sentence, int(w.shape.source.start)
	if whole := s.phrase(start, end); whole != nil && (p.aligned || w.Unaligned) {
		if words := whole.words() - int(p.hidden); words > 0 && words+int(p.gaps) <= w.MaxTargetSymbols {
			w.shape.source.end, w.shape.target, w.shape.hole = uint8(end), whole.target, whole.hole
			w.visit(&w.shape, p.hash, whole)
		}
	}
	longer := s.words[start].lengths >> (end - start)
	if longer <= 1 || int(p.symbols) == w.MaxSymbols {
		return
	}
	w.word(end, p)
	if int(p.gaps) == w.MaxGaps || !afterWord && !w.AdjacentGaps {
		return
	}
	for length := 1; longer>>length != 0; length++ {
		if inner := s.phrase(end, end+length); inner != nil && !inner.backOff {
			w.shape.gaps[p.gaps] = spanOf(end, end+length)
			w.extend(end+length, p.withGap(inner), false)
		}
	}
	w.shape.gaps[p.gaps] = span{}
}

// loose visits the phrases that start at first and have unaligned words at an edge.
func (w *walker) loose(first int) {
	s, limit := w.sentence, min(len(w.sentence.source), first+w.MaxSymbols)
	free := func(i int) bool { return s.words[i].linked.empty() && !w.conservedSource[s.source[i]] }
	if w.Deletions && free(first) && w.mayDelete(s.source[first]) {
		w.shape.source, w.shape.target = spanOf(first, first+1), span{}
		w.visit(&w.shape, s.sourceHash(&w.shape), &phrase{})
	}
	start := first
	for start < limit && free(start) {
		start++
	}
	for end := start + 1; end <= limit && start-first <= w.LooseWords; end++ {
		core := s.phrase(start, end)
		if core == nil || !core.hole.empty() {
			continue
		}
		for last := end; ; last++ {
			w.shape.source = spanOf(first, last)
			taken := start - first + last - end
			w.looseTargets(core, taken)
			if taken == w.LooseWords || last == limit || !free(last) {
				break
			}
		}
	}
}

func (w *walker) looseTargets(core *phrase, taken int) {
	s := w.sentence
	free := func(j int) bool {
		return j >= 0 && j < len(s.target) && !w.conservedTarget[s.target[j]] && !s.targetAligned(j)
	}
	start, end, spare := int(core.target.start), int(core.target.end), w.LooseWords-taken
	for left := 0; left <= spare && (left == 0 || free(start-left)); left++ {
		for right := 0; left+right <= spare && (right == 0 || free(end+right-1)); right++ {
			w.shape.target = spanOf(start-left, end+right)
			if taken+left+right > 0 && w.shape.target.len() <= w.MaxTargetSymbols {
				w.visit(&w.shape, s.sourceHash(&w.shape), core)
			}
		}
	}
}
