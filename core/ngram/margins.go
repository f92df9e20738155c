package ngram

import "slices"

// Margins are the ends of a string, cut to the words that can still matter
// (Heafield et al. 2011). Strings with equal margins gain the same score in every
// context. Each end is an n-gram of the model, so the size is the same at any order.
// The zero value is the empty string.
type Margins struct {
	// left is twice the longest prefix whose every word may still be rescored,
	// plus closed if the string goes on after it.
	left int32
	// right is the longest suffix that may affect the next word.
	right node
}

const closed = 1

// Edge has no words, and lets nothing on its left be seen. Joining a string to it
// turns the guess for the string's first word into its score without context.
var Edge = Margins{left: closed}

// Bits is different for all different margins.
func (a Margins) Bits() uint64 { return uint64(a.left)<<32 | uint64(a.right) }

// Word returns the margins and score of a string of one word. Begin scores 0.
func (m *Model) Word(word int32) (Margins, float64) {
	n, a := word+1, Edge
	if m.isContext(n) {
		a.right = n
	}
	if word == Begin {
		return a, 0
	}
	if !m.isPreceded(n) {
		return a, m.probs.At(n)
	}
	a.left = n << 1
	return a, m.guesses.At(word)
}

// Join returns the margins of string a followed by string b, and the score of
// that concatenation less the scores of a and b.
func (m *Model) Join(a, b Margins) (Margins, float64) {
	if a.left == 0 {
		return b, 0
	}
	var contextSpace, prefixSpace [8]node
	// The n-grams that end at the current word and reach back into a, shortest first.
	contexts := m.suffixes(contextSpace[:0], a.right)
	prefixes := prefixSpace[:0]
	for n := b.left >> 1; n != root; n = m.parents[n] {
		prefixes = append(prefixes, n)
	}

	joined := Margins{a.left, b.right}
	var gain float64
	for i := len(prefixes) - 1; i >= 0; i-- {
		prefix := prefixes[i]
		word, found, context, matched := m.lastWord(prefix), prefix, root, 0
		for ; matched < len(contexts) && m.isPreceded(found); matched++ {
			longer := m.child(contexts[matched], word)
			if longer == root {
				break
			}
			context, found, contexts[matched] = contexts[matched], longer, longer
		}
		if prefix <= m.words {
			gain += m.probs.At(found) - m.guesses.At(word)
		} else if matched > 0 {
			gain += m.probs.At(found) - m.probs.At(prefix)
		}
		gain += m.backOff(contexts[matched:])
		if joined.left == context<<1 && m.isPreceded(found) {
			joined.left = found << 1
		} else {
			joined.left |= closed
		}
		for matched > 0 && !m.isContext(contexts[matched-1]) {
			matched--
		}
		contexts = contexts[:matched]
	}

	if b.left&closed != 0 {
		// No n-gram from a reaches the word after b's margin, so that word backs off from them all.
		gain += m.backOff(contexts)
		joined.left |= closed
	} else if len(contexts) > 0 {
		joined.right = contexts[len(contexts)-1]
	}
	return joined, gain
}

func (m *Model) backOff(contexts []node) (sum float64) {
	for _, context := range contexts {
		sum += m.backoffs.At(context)
	}
	return sum
}

// suffixes lists the non-empty suffixes of n in the empty list dst, shortest first.
func (m *Model) suffixes(dst []node, n node) []node {
	for ; n != root; n = m.parents[n] {
		dst = append(dst, n)
	}
	// dst holds the prefixes, longest first. Those that are done with make room for the suffixes.
	slices.Reverse(dst)
	for length := 1; length < len(dst); length++ {
		word := m.lastWord(dst[length])
		for i := length - 1; i > 0; i-- {
			dst[i] = m.child(dst[i-1], word)
		}
		dst[0] = word + 1
	}
	return dst
}

// Append returns the margins of string a followed by word, and what that adds to the score.
func (m *Model) Append(a Margins, word int32) (Margins, float64) {
	b, score := m.Word(word)
	joined, gain := m.Join(a, b)
	return joined, score + gain
}

// Sentence returns the log10 probability of words between Begin and End.
func (m *Model) Sentence(words []int32) float64 { return m.sentence(words, m.Join) }

func (m *Model) sentence(words []int32, join func(a, b Margins) (Margins, float64)) (total float64) {
	state, _ := m.Word(Begin)
	add := func(word int32) {
		next, score := m.Word(word)
		joined, gain := join(state, next)
		state, total = joined, total+(score+gain)
	}
	for _, word := range words {
		add(word)
	}
	add(End)
	return total
}

// Kept counts the words in each margin.
func (m *Model) Kept(a Margins) (left, right int) {
	return len(m.suffixes(nil, a.left>>1)), len(m.suffixes(nil, a.right))
}

// Spell returns the words in each margin, and whether the string goes on after the left one.
func (m *Model) Spell(a Margins) (left, right []int32, goesOn bool) {
	words := func(n node) (words []int32) {
		for ; n != root; n = m.parents[n] {
			words = append(words, m.lastWord(n))
		}
		slices.Reverse(words)
		return words
	}
	return words(a.left >> 1), words(a.right), a.left&closed != 0
}
