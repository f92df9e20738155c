package hiero

import "github.com/treeling-mt/treeling/core/forest"

// A shape is one occurrence of a rule: a pair of spans in a sentence, and the
// phrases that are cut out of it.
type shape struct {
	source, target span
	hole           span           // the part of target that other rules write, between two fragments; mostly empty
	gaps           [gapLimit]span // in the source, left to right; the unused ones are empty
}

func (r *shape) rank() int {
	n := 0
	for n < gapLimit && !r.gaps[n].empty() {
		n++
	}
	return n
}

func (r *shape) isWord() bool { return r.source.len() == 1 && r.hole.empty() }

// targetGaps returns where the gaps of r lie in the target.
func (s *sentence) targetGaps(r *shape) (gaps [gapLimit]span) {
	for k, gap := range r.gaps {
		if !gap.empty() {
			gaps[k] = s.phrase(int(gap.start), int(gap.end)).target
		}
	}
	return gaps
}

// symbols calls use for each symbol of the source side of a rule: with the position of a
// word and -1, or with the start and the number of a gap.
func symbols(side span, gaps [gapLimit]span, use func(position uint8, gap int)) {
	for i := side.start; i < side.end; {
		switch {
		case i == gaps[0].start && gaps[0].end > i:
			use(i, 0)
			i = gaps[0].end
		case i == gaps[1].start && gaps[1].end > i:
			use(i, 1)
			i = gaps[1].end
		default:
			use(i, -1)
			i++
		}
	}
}

// targetSymbols calls use for each symbol of the target side of a rule, with the words that it stands for.
func (s *sentence) targetSymbols(r *shape, use func(at span, symbol forest.Symbol)) {
	var gaps [gapLimit][2]span
	for k, gap := range r.gaps[:r.rank()] {
		gaps[k] = s.phrase(int(gap.start), int(gap.end)).fragments()
	}
	for j := r.target.start; j < r.target.end; {
		at, symbol := span{j, j + 1}, forest.Symbol(s.target[j])
		if j == r.hole.start && !r.hole.empty() {
			at, symbol = r.hole, forest.Break
		}
		for k := range gaps {
			for f, fragment := range gaps[k] {
				if j == fragment.start && !fragment.empty() {
					at, symbol = fragment, forest.Child(k, f)
				}
			}
		}
		use(at, symbol)
		j = at.end
	}
}

// targetWords calls use with the position of each word on the target side of a rule.
func (s *sentence) targetWords(r *shape, use func(j uint8)) {
	s.targetSymbols(r, func(at span, symbol forest.Symbol) {
		if symbol.IsWord() {
			use(at.start)
		}
	})
}

// Sides and rules are known by 64-bit hashes. Among a hundred million of them,
// two are mistaken for each other in about one corpus of 4,000.
const emptyHash uint64 = 0x243f6a8885a308d3

func mix(hash uint64, symbol int32) uint64 {
	hash = (hash ^ uint64(uint32(symbol))) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func ruleHash(source, target uint64) uint64 { return source*0xd6e8feb86659fd93 + target }

func (s *sentence) sourceHash(r *shape) uint64 {
	var names [gapLimit]int32
	for k, gap := range r.gaps[:r.rank()] {
		names[k] = s.phrase(int(gap.start), int(gap.end)).symbol()
	}
	return sideHash(s.source, r.source, r.gaps, names)
}

func (s *sentence) targetHash(r *shape) uint64 {
	if s.hasHoles {
		hash := emptyHash
		s.targetSymbols(r, func(_ span, symbol forest.Symbol) { hash = mix(hash, int32(symbol)) })
		return hash
	}
	return sideHash(s.target, r.target, s.targetGaps(r), [gapLimit]int32{int32(forest.Child(0, 0)), int32(forest.Child(1, 0))})
}

// sideHash runs for every occurrence of every rule, so it does without symbols' calls.
func sideHash(words []int32, side span, gaps [gapLimit]span, names [gapLimit]int32) uint64 {
	if !gaps[1].empty() && gaps[1].start < gaps[0].start {
		gaps[0], gaps[1], names[0], names[1] = gaps[1], gaps[0], names[1], names[0]
	}
	hash, at := emptyHash, side.start
	for k := 0; k < gapLimit && !gaps[k].empty(); k++ {
		for _, word := range words[at:gaps[k].start] {
			hash = mix(hash, word)
		}
		hash, at = mix(hash, names[k]), gaps[k].end
	}
	for _, word := range words[at:side.end] {
		hash = mix(hash, word)
	}
	return hash
}
