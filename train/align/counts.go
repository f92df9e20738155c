package align

import "sync"

// counts is what one pass over the corpus learns.
type counts struct {
	mutex    sync.Mutex
	links    *table
	unlinked [2][]count     // by side and stem
	jumps    [2][]stemJumps // by side and stem; nil in the first passes
}

func newCounts(t *text, withJumps bool) *counts {
	c := &counts{links: newTable()}
	for s, side := range t.sides {
		c.unlinked[s] = make([]count, len(side.stemCount))
		if withJumps {
			c.jumps[s] = make([]stemJumps, len(side.stemCount))
		}
	}
	return c
}

const minShare = 0.004

// cooccurrences gives the first counts: a word is shared out among those of
// the other sentence. Taking one source stem at a time, it can drop the pairs
// that make up under minShare of either stem before they take any memory.
func cooccurrences(t *text) *counts {
	c := newCounts(t, false)
	sources, targets := &t.sides[source], &t.sides[target]
	type place struct{ line, position int32 }
	places := make([][]place, len(sources.stemCount))
	for stem, n := range sources.stemCount {
		places[stem] = make([]place, 0, int(n))
	}
	for _, line := range t.pairs {
		for i, index := range sources.sentences[line] {
			stem := sources.forms[index].stem
			places[stem] = append(places[stem], place{int32(line), int32(i)})
		}
	}
	sums := make([]float32, len(targets.stemCount))
	var met []int32
	for stem := range places {
		for _, p := range places[stem] {
			sentence, length := targets.sentences[p.line], len(sources.sentences[p.line])
			share := 2 / float32(length+len(sentence))
			here, step := centre(int(p.position), length), 1/float32(len(sentence))
			for j, index := range sentence {
				other := targets.forms[index].stem
				if sums[other] == 0 {
					met = append(met, other)
				}
				sums[other] += share * nearness(here, (float32(j)+0.5)*step)
			}
		}
		for _, other := range met {
			if sums[other] > minShare*min(sources.stemCount[stem], targets.stemCount[other]) {
				n := toCount(sums[other])
				c.links.add(entry{[2]int32{int32(stem), other}, [2]count{n, n}})
			}
			sums[other] = 0
		}
		met = met[:0]
	}
	for s, side := range t.sides {
		for stem, n := range side.stemCount {
			c.unlinked[s][stem] = toCount(n / 4)
		}
	}
	return c
}

// centre is where a word lies in its sentence, from 0 to 1.
func centre(position, length int) float32 { return (float32(position) + 0.5) / float32(length) }

// nearness is a mild preference for links near the diagonal. It averages about 1.
func nearness(a, b float32) float32 {
	closeness := 1 - max(a-b, b-a)
	return 0.4 + 1.8*closeness*closeness*closeness*closeness
}

// observations are a worker's share of the counts, held until the end of a
// batch so that it seldom takes the lock.
type observations struct {
	links  []entry
	tokens [2][]observedToken
}

type observedToken struct {
	unlinked count
	jump     int8         // noJump if the word has no link
	stems    [roles]int32 // that take part in the jump
}

// minLinkCount keeps the lexicon sparse: a less likely link is not counted.
const minLinkCount = 0.01

// observe notes what the current pair adds to the counts.
func (w *worker) observe(withJumps bool) {
	for k := range w.cells {
		c := &w.cells[k]
		if max(c.agreed[source], c.agreed[target]) < minLinkCount {
			continue
		}
		s, t := &w.tokens[source][c.at[source]], &w.tokens[target][c.at[target]]
		n := [2]count{toCount(c.agreed[source]), toCount(c.agreed[target])}
		w.seen.links = append(w.seen.links, entry{[2]int32{s.stem, t.stem}, n})
	}
	for side, tokens := range w.tokens {
		previous, previousStem := -1, int32(0)
		for _, t := range tokens {
			seen := observedToken{unlinked: toCount(t.unlinked), jump: noJump, stems: [roles]int32{leaving: previousStem, generated: t.stem}}
			if t.best != nil && withJumps {
				at := int(t.best.at[1-side])
				stem := w.tokens[1-side][at].stem
				seen.jump, seen.stems[landing] = int8(bucket(at-previous)), stem
				previous, previousStem = at, stem
			}
			w.seen.tokens[side] = append(w.seen.tokens[side], seen)
		}
	}
}

// flush moves the worker's observations into c.
func (w *worker) flush(c *counts) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, e := range w.seen.links {
		c.links.add(e)
	}
	w.seen.links = w.seen.links[:0]
	for side, tokens := range w.seen.tokens {
		for _, t := range tokens {
			c.unlinked[side][t.stems[generated]].add(t.unlinked)
			if t.jump != noJump && c.jumps[side] != nil {
				c.jumps[1-side][t.stems[leaving]][leaving][t.jump]++
				c.jumps[1-side][t.stems[landing]][landing][t.jump]++
				c.jumps[side][t.stems[generated]][generated][t.jump]++
			}
		}
		w.seen.tokens[side] = tokens[:0]
	}
}
