// Package crf scores target phrases where they stand in a reordered sentence, with the
// weights of a conditional random field. Training reads the same templates. See docs/crf.md.
package crf

// A Family is a group of feature templates.
type Family uint8

// The families. This package observes those up to Order; the others depend
// on no place in the sentence, and are packed as rule scores and as an n-gram model.
const (
	Context Family = iota
	Affix
	Segmentation
	Order
	Translation
	Bigram

	Observed = Translation
)

// Families is a set, with a bit for each Family.
type Families uint8

// Has reports whether f is in the set.
func (s Families) Has(f Family) bool { return s>>f&1 != 0 }

// A Token is what the templates know of a source word.
type Token struct{ word, prefix, suffix, tag uint32 }

const affixBytes = 3

// NewToken describes a word.
func NewToken(word []byte) Token {
	n := min(len(word), affixBytes)
	return Token{hash(word), hash(word[:n]), hash(word[len(word)-n:]), 0}
}

// Tagged returns t with a tag.
func (t Token) Tagged(tag uint8) Token {
	t.tag = uint32(tag) + 1
	return t
}

// A Label is what the templates know of a target phrase: one number for each view.
type Label [views]uint32

const (
	identity = iota
	prefix
	suffix
	length
	views
)

// NewLabel describes the target phrase with this number, text and count of words.
func NewLabel(id int32, text []byte, words int) Label {
	const longest = 7
	n := min(len(text), affixBytes-1)
	return Label{uint32(id), hash(text[:n]) >> 24, hash(text[len(text)-n:]) >> 24, uint32(min(words, longest))}
}

// An Observation is one template filled in on the source side. With a label it makes a feature.
type Observation struct {
	base   uint32
	view   uint8
	Family Family
}

// Slot is the place of a feature's weight in a table of mask+1. The
// frequent labels have small numbers, so their weights share cache lines.
func (o Observation) Slot(l *Label, mask uint32) uint32 { return (o.base + l[o.view%views]) & mask }

// Observe appends what the families see of a segment, which reads the sentence's tokens
// at these positions. The one read before them is previous, or -1 at the start.
func Observe(dst []Observation, families Families, sentence []Token, previous int32, positions []int32) []Observation {
	const farthest = 4
	var phrase, tags, shape uint32
	first, last := positions[0], positions[len(positions)-1]
	low, high := first, first
	for _, p := range positions {
		token := at(sentence, p)
		phrase, tags, shape = mix(phrase, token.word), mix(tags, token.tag), mix(shape, uint32(p-first))
		low, high = min(low, p), max(high, p)
	}
	left, right := at(sentence, low-1), at(sentence, high+1)
	jump := uint32(max(-farthest, min(first-previous-1, farthest)))
	before := at(sentence, previous)
	for i, t := range [...]struct {
		family Family
		view   uint8
		a, b   uint32
	}{
		{Context, identity, left.word, 0},
		{Context, identity, right.word, 0},
		{Context, identity, left.word, phrase},
		{Context, identity, right.word, phrase},
		{Context, identity, at(sentence, low-2).word, 0},
		{Context, identity, at(sentence, high+2).word, 0},
		{Context, identity, left.tag, 0},
		{Context, identity, right.tag, 0},
		{Context, identity, at(sentence, int32(len(sentence)-1)).word, 0}, // a question, say
		{Affix, prefix, at(sentence, first).prefix, 0},
		{Affix, suffix, at(sentence, last).suffix, 0},
		{Affix, suffix, left.suffix, at(sentence, last).tag},
		{Affix, identity, right.suffix, 0},
		{Segmentation, length, uint32(len(positions)), 0},
		{Segmentation, length, tags, right.tag},
		{Order, length, jump, shape},
		{Order, identity, jump, phrase},
		{Order, identity, jump, before.tag},
	} {
		if families.Has(t.family) {
			dst = append(dst, Observation{mix(mix(uint32(i+1)<<24, t.a), t.b), t.view, t.family})
		}
	}
	return dst
}

// at returns the zero Token beyond either end.
func at(sentence []Token, position int32) Token {
	if uint(position) >= uint(len(sentence)) {
		return Token{}
	}
	return sentence[position]
}

func hash(text []byte) (h uint32) {
	for _, b := range text {
		h = mix(h, uint32(b))
	}
	return h
}

func mix(h, value uint32) uint32 {
	h = (h + value + 1) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca6b
	return h ^ h>>13
}
