package ngram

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
