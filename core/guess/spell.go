package guess

import (
	"bytes"
	"unicode/utf8"
)

const (
	spellingBeam    = 12
	shortestCognate = 5
	// A short word is often near some target word by chance, so spelling counts in full only from this length.
	sureCognate = 9
	// A spelling that no list confirms is offered only for the endings that are mostly those of cognates: -ción.
	usualCognate = 0.55
)

// A speller holds, for each place in a word, the likeliest spellings of what comes before it.
type speller struct {
	source []byte
	beams  [LongestWord + 2]beam
}

// A beam is sorted, likeliest first.
type beam struct {
	spellings [spellingBeam]spelling
	len       int
}

// A spelling extends the one of that rank in the beam at from.
type spelling struct {
	chance     float32
	entry      int32 // of its edit, or kept
	from, rank uint8
}

const kept = -1

func (b *beam) add(s spelling) bool {
	if s.chance < leastChance || b.len == spellingBeam && s.chance <= b.spellings[b.len-1].chance {
		return false
	}
	b.len = min(b.len+1, spellingBeam)
	i := b.len - 1
	for ; i > 0 && b.spellings[i-1].chance < s.chance; i-- {
		b.spellings[i] = b.spellings[i-1]
	}
	b.spellings[i] = s
	return true
}

// spell guesses the target words that a word's spelling suggests.
func (g *Guesser) spell(key []byte, capitals bool) {
	if len(key) < shortestCognate {
		return
	}
	last := g.speller.search(&g.model.spellings, key)
	trust := float32(min(len(key), sureCognate)-ShortestStem) / (sureCognate - ShortestStem)
	usual := g.model.cognateChance(key) >= usualCognate && len(g.Readings) == 0
	for rank := range last.len {
		g.built = g.speller.appendSpelling(g.built[:0], &g.model.spellings, len(key)+1, rank)
		word := bytes.TrimSuffix(g.built, []byte{End})
		guess := Guess{Text: word, Chance: trust * last.spellings[rank].chance, Cognate: true}
		if !g.isListed(word) {
			if g.word = appendCapitalised(g.word[:0], word); capitals && g.isListed(g.word) {
				guess.Text = g.word
			} else if guess.Unlisted = true; !usual || !g.isPlausible(word) {
				continue
			}
		}
		if !bytes.Equal(guess.Text, key) { // a copy has its own arc
			g.addGuess(guess)
		}
	}
}

func (m *Model) cognateChance(key []byte) float32 {
	var ending [contextLength]byte
	for i := range min(len(key), len(ending)) {
		ending[i] = key[len(key)-1-i]
	}
	if first, end := m.cognates.longestList(ending); first < end {
		return m.cognates.at(first).Chance
	}
	return 0
}

func (s *speller) search(t *trie, key []byte) *beam {
	s.source = append(append(s.source[:0], key...), End)
	for at := range len(s.source) + 1 {
		s.beams[at].len = 0
	}
	s.beams[0].add(spelling{chance: 1})
	for at := range s.source {
		if s.beams[at].len == 0 {
			continue
		}
		_, letter := utf8.DecodeRune(s.source[at:])
		first, end := t.longestList(Context(key, at))
		if first == end {
			s.extend(at, letter, kept, 1)
		}
		for entry := first; entry < end; entry++ {
			if e := t.at(entry); e.Old == "" {
				s.extend(at, letter, kept, e.Chance)
			} else if hasPrefix(s.source[at:], e.Old) {
				s.extend(at, len(e.Old), entry, e.Chance)
			}
		}
	}
	return &s.beams[len(s.source)]
}

func (s *speller) extend(at, length int, entry int32, chance float32) {
	from := &s.beams[at]
	for rank := range from.len {
		if !s.beams[at+length].add(spelling{chance * from.spellings[rank].chance, entry, uint8(at), uint8(rank)}) {
			return
		}
	}
}

func (s *speller) appendSpelling(dst []byte, t *trie, at, rank int) []byte {
	if at == 0 {
		return dst
	}
	last := s.beams[at].spellings[rank]
	dst = s.appendSpelling(dst, t, int(last.from), int(last.rank))
	if last.entry == kept {
		return append(dst, s.source[last.from:at]...)
	}
	return append(dst, t.at(last.entry).New...)
}

// longestList returns the entries of the longest start of a context that has any.
func (t *trie) longestList(context [contextLength]byte) (first, end int32) {
	node := int32(0)
	for _, letter := range context {
		if node = t.child(node, letter); node < 0 {
			break
		}
		if t.starts[node] < t.starts[node+1] {
			first, end = t.starts[node], t.starts[node+1]
		}
	}
	return first, end
}
