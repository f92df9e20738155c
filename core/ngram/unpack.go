package ngram

import "github.com/treeling-mt/treeling/core/blob"

// Verify checks what Open leaves out, since it can spoil only scores: that each context's
// words ascend, and that every n-gram's suffix is listed.
func (m *Model) Verify() error {
	suffixes := make([]node, m.probs.Len())
	for context := root + 1; context < m.inner; context++ {
		for n := m.children[context]; n < m.children[context+1]; n++ {
			word := m.lastWord(n)
			if suffixes[n] = word + 1; context > m.words {
				suffixes[n] = m.child(suffixes[context], word)
			}
			if suffixes[n] == root || n > m.children[context] && word <= m.lastWord(n-1) {
				return blob.Misfit("words")
			}
		}
	}
	return nil
}

// Table lists the model, and so undoes Pack. A blob has no spellings: words gives one for each of its numbers.
func (m *Model) Table(words []string) *Table {
	t := &Table{Words: words, Orders: make([]Listing, m.order)}
	var gram []int32
	var list func(context node)
	list = func(context node) {
		for n := m.children[context]; n < m.children[context+1]; n++ {
			gram = append(gram, m.lastWord(n))
			if listing, prob := &t.Orders[len(gram)-1], float32(m.probs.At(n)); n < m.inner {
				listing.Add(gram, prob, float32(m.backoffs.At(n)))
				list(n)
			} else {
				listing.Add(gram, prob, 0)
			}
			gram = gram[:len(gram)-1]
		}
	}
	list(root)
	return t
}
