package ngram

import "encoding/binary"

// withAllParts returns the same model with every prefix and suffix of its n-grams
// listed. Pruning leaves them out; they get the probability that backing off gives.
func withAllParts(t *Table) *Table {
	c := completion{&Table{Words: t.Words, Orders: make([]Listing, len(t.Orders))}, map[string]int{}}
	for _, listing := range t.Orders {
		for i := range listing.Len() {
			c.add(listing.Gram(i), listing.Probs[i], listing.Backoffs[i])
		}
	}
	return c.table
}

type completion struct {
	table  *Table
	places map[string]int
}

func (c completion) add(gram []int32, prob, backoff float32) {
	if len(gram) > 1 {
		c.require(gram[1:])
		c.require(gram[:len(gram)-1])
	}
	listing := &c.table.Orders[len(gram)-1]
	c.places[gramKey(gram)] = listing.Len()
	listing.Add(gram, prob, backoff)
}

// require lists gram if it is missing, and returns its numbers.
func (c completion) require(gram []int32) (prob, backoff float32) {
	if i, ok := c.places[gramKey(gram)]; ok {
		listing := c.table.Orders[len(gram)-1]
		return listing.Probs[i], listing.Backoffs[i]
	}
	shorter, _ := c.require(gram[1:])
	_, penalty := c.require(gram[:len(gram)-1])
	c.add(gram, shorter+penalty, 0)
	return shorter + penalty, 0
}

func gramKey(gram []int32) string {
	var key []byte
	for _, word := range gram {
		key = binary.AppendVarint(key, int64(word))
	}
	return string(key)
}
