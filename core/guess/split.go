package guess

import "bytes"

const maxParts = 3

// Each of these makes a split so much less likely.
const (
	thirdPart = 0.3
	otherHead = 0.2 // the last part is known only with another ending
	rarePart  = 0.5 // a part has only one rule
)

// split reads a word as a compound of known words: of two, or failing that of three.
func (g *Guesser) split(key []byte) {
	for parts := 2; parts <= maxParts; parts++ {
		r := Reading{Len: parts, Chance: 1}
		if parts > 2 {
			r.Chance = thirdPart
		}
		if g.splitInto(key, parts, r, LongPart) > g.model.partChance(ShortestPart+1) {
			return
		}
	}
}

// joinParts offers compounds as guesses too. Read in parts they meet more rules, but only as one piece can they fill a gap.
func (g *Guesser) joinParts() {
	for i := range g.Readings {
		if r := &g.Readings[i]; r.Len > 1 {
			g.join(g.built[:0], r.Words[:r.Len], r.Chance)
		}
	}
}

func (g *Guesser) join(text []byte, parts []int32, chance float32) {
	if len(parts) == 0 {
		if g.built = text; len(text) > 0 {
			g.addGuess(Guess{Text: text, Chance: chance, Compound: true})
		}
		return
	}
	rules := g.grammar.Extend(g.grammar.Root(), parts[0])
	for rank := range min(rules.EndRule-rules.FirstRule, Translations) {
		if next := chance * RankWeight(int(rank)); next >= leastChance {
			g.join(g.appendRule(text, rules.FirstRule+rank), parts[1:], next)
		}
	}
}

func (m *Model) partChance(length int) float32 { return chanceOf(m.parts.At(int32(length))) }

// splitInto finds the first parts of r in key, from the last to the first, and returns the best chance.
func (g *Guesser) splitInto(key []byte, parts int, r Reading, shortest int) (best float32) {
	first, last := (parts-1)*ShortestPart, len(key)-ShortestPart
	if parts == 1 {
		last = 0
	}
	joints := &g.model.joints
	for start := first; start <= last; start++ {
		for entry := range joints.starts[1] {
			e, next := joints.at(entry), r
			if parts == r.Len && e.New != "" || !hasSuffix(key[start:], e.Old) {
				continue
			}
			stem := key[start : len(key)-len(e.Old)]
			if parts < r.Len {
				next.Chance *= e.Chance
			} else if e.Old != "" {
				next.Chance *= otherHead
			}
			length := min(shortest, len(stem))
			if length < ShortestPart || next.Chance*g.model.partChance(length) < leastChance || !g.findPart(&next, parts-1, stem, e.New) {
				continue
			}
			if parts > 1 {
				best = max(best, g.splitInto(key[:start], parts-1, next, length))
				continue
			}
			next.Chance *= g.model.partChance(length)
			best = max(best, next.Chance)
			g.addReading(next)
		}
	}
	return best
}

// findPart makes a word a part of r, if it is known. One that is only ever a name is a poor part.
func (g *Guesser) findPart(r *Reading, part int, stem []byte, ending string) bool {
	word, rules := g.lookUp(stem, ending, nil)
	if word < 0 {
		return false
	}
	if r.Words[part] = word; rules.EndRule-rules.FirstRule == 1 {
		r.Chance *= rarePart
		g.translation = g.appendRule(g.translation[:0], rules.FirstRule)
		if g.built = appendCapitalised(g.built[:0], g.word); bytes.Equal(g.built, g.translation) {
			r.Chance *= rarePart * rarePart
		}
	}
	return true
}
