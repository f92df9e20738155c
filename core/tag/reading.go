package tag

import "github.com/treeling-mt/treeling/core/text"

// A Reading is one sentence and its tags. Its zero value is ready; it reuses its memory, and is for one goroutine.
type Reading struct {
	words []word // with edge empty ones on either side
	tags  []uint8
}

const edge = 2

// A word is the hashes of a token's parts.
type word struct {
	whole, shape, start uint32
	endings             [4]uint32
}

// Tag returns the tags of the first n tokens of a sentence, which leaves out any parts
// that were added to it. They are valid until r is used again.
func (r *Reading) Tag(t *Tagger, s *text.Sentence, n int) []uint8 {
	r.Read(s, n)
	r.tags = r.tags[:0]
	var f Features
	for range n {
		r.Features(&f, r.tags)
		r.tags = append(r.tags, t.best(f[:]))
	}
	return r.tags
}

// Read starts on the first n tokens of a sentence. Only training needs it apart from Tag.
func (r *Reading) Read(s *text.Sentence, n int) {
	r.words = r.words[:0]
	for i := -edge; i < n+edge; i++ {
		r.words = append(r.words, word{})
		if i >= 0 && i < n {
			r.words[edge+i].read(s, i)
		}
	}
}

func (w *word) read(s *text.Sentence, i int) {
	token, key := &s.Tokens[i], s.Folded(i)
	w.shape = 1 + uint32(token.Kind)<<1 + uint32(token.Case)<<5
	if token.Case != text.Lower && (token.Initial || s.Case != text.Lower) {
		w.shape |= 1 << 7
	}
	if token.Kept {
		w.shape |= 1 << 8
	}
	letters := 0
	for at := len(key) - 1; at >= 0; at-- {
		if w.whole = mix(w.whole+1, uint32(key[at])); key[at] == '-' {
			w.shape |= 1 << 9
		}
		if startsLetter := key[at]&0xc0 != 0x80; startsLetter && letters < len(w.endings) {
			w.endings[letters] = w.whole
			letters++
		}
	}
	for _, b := range key[:min(3, len(key))] {
		w.start = mix(w.start+1, uint32(b))
	}
}

func mix(a, b uint32) uint32 {
	hash := (a*0x85ebca6b + b) * 0x9e3779b1
	return hash ^ hash>>15
}

// Features are the keys of what is known at a token. The first Lexical of them name its word.
type Features [17]uint32

// Lexical is how many Features an unknown word lacks.
const Lexical = 4

// Features describes the token that follows those that have their tags.
func (r *Reading) Features(f *Features, tags []uint8) {
	at := len(tags)
	var last, lastTwo uint32
	for _, tag := range tags[max(0, at-2):] {
		last, lastTwo = uint32(tag)+1, last<<8|(uint32(tag)+1)
	}
	near := r.words[at:][:2*edge+1]
	before, w, next := &near[edge-1], &near[edge], &near[edge+1]
	*f = Features{
		w.whole, mix(w.whole, last), mix(w.whole, next.whole), mix(w.whole, w.shape),
		w.endings[0], w.endings[1], w.endings[2], w.endings[3], w.start,
		w.shape<<20 | before.shape<<10 | next.shape, w.shape<<8 | last, lastTwo,
		before.whole, next.whole, next.endings[1], near[edge+2].whole, near[edge-2].whole,
	}
	for i, value := range f {
		f[i] = mix(value, uint32(i)) * 0x9e3779b1 >> (32 - KeyBits)
	}
}
