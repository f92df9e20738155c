package ngram

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/blob"
)

// Pack returns the blob of a table, with its numbers rounded to multiples of step
// (0 keeps them). In the blob, word w of the table is renumber[w]; nil keeps the numbers.
func Pack(t *Table, renumber []int32, step float64) ([]byte, error) {
	levels := sortedLevels(t, renumber)
	if len(levels) == 0 || !listsEachWord(levels[0], len(t.Words)) {
		return nil, errors.New("the n-gram model does not have one unigram for each word")
	}
	if len(levels) > MaxOrder {
		return nil, errors.New("the n-gram model's order is above " + strconv.Itoa(MaxOrder))
	}
	tr := trie{entries: []entry{{}}}
	for _, level := range levels {
		if !tr.addLevel(level) {
			// Rare enough that the levels are completed only now, and the trie built again.
			return Pack(withAllParts(t), renumber, step)
		}
	}
	return tr.blob(len(t.Words), step), nil
}

func listsEachWord(sorted *Listing, words int) bool {
	for i, word := range sorted.Grams {
		if int(word) != i {
			return false
		}
	}
	return sorted.Len() == words
}

// sortedLevels returns the listings in the trie's order, without empty ones at the top.
func sortedLevels(t *Table, renumber []int32) []*Listing {
	orders := t.Orders
	for len(orders) > 0 && orders[len(orders)-1].Len() == 0 {
		orders = orders[:len(orders)-1]
	}
	var levels []*Listing
	for _, listing := range orders {
		if renumber != nil {
			listing.Grams = slices.Clone(listing.Grams)
			for i, word := range listing.Grams {
				listing.Grams[i] = renumber[word]
			}
		}
		n := len(levels) + 1
		places := make([]int, listing.Len())
		for i := range places {
			places[i] = i
		}
		slices.SortFunc(places, func(a, b int) int {
			return slices.Compare(listing.Grams[a*n:a*n+n], listing.Grams[b*n:b*n+n])
		})
		level := &Listing{}
		for _, i := range places {
			level.Add(listing.Gram(i), listing.Probs[i], listing.Backoffs[i])
		}
		levels = append(levels, level)
	}
	// Back-offs of the longest listed n-grams count as long as the model's order is higher.
	if len(levels) > 0 && slices.ContainsFunc(levels[len(levels)-1].Backoffs, func(b float32) bool { return b != 0 }) {
		levels = append(levels, &Listing{})
	}
	return levels
}

// A trie is a Model while it is built.
type trie struct {
	entries []entry
	inner   int // the first entry of the level that was added last
}

type entry struct {
	word                 int32
	parent, suffix       node
	firstChild, children int32
	prob, backoff        float32
	preceded             bool
}

// addLevel adds n-grams one word longer than the last, unless a prefix or suffix of one is missing.
func (tr *trie) addLevel(level *Listing) bool {
	tr.inner = len(tr.entries)
	var context []int32
	parent := root
	for i := range level.Len() {
		gram := level.Gram(i)
		word := gram[len(gram)-1]
		if !slices.Equal(context, gram[:len(gram)-1]) {
			context, parent = gram[:len(gram)-1], root
			for _, w := range context {
				if parent = tr.child(parent, w); parent == root {
					return false
				}
			}
		}
		suffix := root
		if parent != root {
			if suffix = tr.child(tr.entries[parent].suffix, word); suffix == root {
				return false
			}
			tr.entries[suffix].preceded = true
		}
		p := &tr.entries[parent]
		if p.children++; p.children == 1 {
			p.firstChild = node(len(tr.entries))
		}
		tr.entries = append(tr.entries, entry{word: word, parent: parent, suffix: suffix, prob: level.Probs[i], backoff: level.Backoffs[i]})
	}
	return true
}

func (tr *trie) child(parent node, word int32) node {
	if parent == root {
		return word + 1
	}
	p := tr.entries[parent]
	at, found := slices.BinarySearchFunc(tr.entries[p.firstChild:p.firstChild+p.children], word,
		func(e entry, word int32) int { return cmp.Compare(e.word, word) })
	if !found {
		return root
	}
	return p.firstChild + node(at)
}

func (tr *trie) blob(words int, step float64) []byte {
	var lastWords, children, preceded []int32
	var probs, backoffs []float32
	for n := range tr.entries {
		// The guesses are made from the rounded numbers, so that an unpacked model packs to the same bytes.
		e := &tr.entries[n]
		e.prob, e.backoff = blob.Quantise(float64(e.prob), step), blob.Quantise(float64(e.backoff), step)
		probs = append(probs, e.prob)
		if n > words {
			lastWords = append(lastWords, e.word)
		}
		if n < tr.inner {
			children = append(children, e.children)
			backoffs = append(backoffs, e.backoff)
			preceded = append(preceded, 0)
			if e.preceded {
				preceded[n] = 1
			}
		}
	}
	var w blob.Writer
	w.Column("children", children)
	w.Keys("words", lastWords)
	w.Floats("probs", probs)
	w.Floats("backoffs", backoffs)
	w.Column("preceded", preceded)
	w.Floats("guesses", tr.guesses(words))
	return w.Finish(blobKind)
}
