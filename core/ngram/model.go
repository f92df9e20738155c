// Package ngram scores strings with a back-off model of any order, also when they
// are built from the middle outwards, as a grammar builds them.
//
// A string is known by its Margins: the words at either end that a neighbour can
// still affect. Word gives the margins of one word and Join those of a
// concatenation, each with what it adds to the score. These are the states and
// weights of the model as a tree automaton, and all that a search needs of it.
package ngram

import "github.com/treeling-mt/treeling/core/blob"

const blobKind = "ngram"

// MaxOrder is the most words in an n-gram.
const MaxOrder = 100

// A node is an n-gram's place in the trie. The root is the empty n-gram, word w
// is node w+1, and longer n-grams follow by length and then in the order of their words.
type node = int32

const root node = 0

// A Model is a packed back-off model, used in place and safe for concurrent use.
// Every prefix and every suffix of a listed n-gram is listed.
type Model struct {
	order     int
	words     int32       // the size of the vocabulary
	inner     node        // the first node of the highest order
	children  blob.Starts // by inner node
	parents   []node      // by inner node
	lastWords blob.Keys   // by node, from the first bigram
	probs     blob.Floats // by node
	backoffs  blob.Floats // by inner node
	preceded  blob.Column // by inner node: 1 if a longer n-gram ends in this one
	guesses   blob.Floats // by word: its score until the word before it is known
}

// Open checks a blob made by Pack and returns the model in it.
func Open(data []byte) (*Model, error) {
	r := blob.Open(data, blobKind)
	m := &Model{
		probs:    r.Floats("probs"),
		backoffs: r.Floats("backoffs"),
		guesses:  r.Floats("guesses"),
		preceded: r.Column("preceded", 2),
	}
	m.words, m.inner = int32(m.guesses.Len()), node(m.backoffs.Len())
	m.lastWords = r.Keys("words", int(m.words))
	m.children = r.Starts("children", 1, m.probs.Len())
	r.Require(m.words > End && m.lastWords.Len() == m.probs.Len()-1-int(m.words), "words")
	r.Require(m.preceded.Len() == int(m.inner), "preceded")
	if r.Require(m.inner > root && m.children.Len() == int(m.inner) && m.children[1] == 1+m.words, "children") {
		r.Require(m.linkParents(), "children")
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return m, nil
}

// linkParents fills in parents and order, and reports whether the nodes form a tree of whole levels.
func (m *Model) linkParents() bool {
	children, parents := m.children, make([]node, m.inner)
	first, end := root, root+1
	for m.order = 1; end < m.inner; m.order++ {
		next := children[end]
		if next <= end || next > m.inner || m.order == MaxOrder {
			return false
		}
		// Mark each parent's first child, then spread the marks: no loop of unpredictable length.
		for parent := first; parent < end && children[parent] < next; parent++ {
			parents[children[parent]] = parent
		}
		for child := end + 1; child < next; child++ {
			parents[child] = max(parents[child], parents[child-1])
		}
		first, end = end, next
	}
	m.parents = parents
	return true
}

// Order is the length of the longest n-grams.
func (m *Model) Order() int { return m.order }

// Words is the size of the vocabulary.
func (m *Model) Words() int32 { return m.words }

// Len is the number of n-grams.
func (m *Model) Len() int { return m.probs.Len() - 1 }

// child returns the n-gram that continues a non-empty context with word, or root if none is listed.
func (m *Model) child(context node, word int32) node {
	first := m.words + 1
	at := m.lastWords.Find(m.children[context]-first, m.children[context+1]-first, word)
	if at < 0 {
		return root
	}
	return at + first
}

func (m *Model) lastWord(n node) int32 {
	if n <= m.words {
		return n - 1
	}
	return m.lastWords.At(n - m.words - 1)
}

// isPreceded reports whether a word on the left can change the probability of n's last word.
func (m *Model) isPreceded(n node) bool { return n < m.inner && m.preceded.At(n) != 0 }

// isContext reports whether n can change the probability of a word on its right.
func (m *Model) isContext(n node) bool {
	return n < m.inner && (m.children[n] != m.children[n+1] || m.backoffs.At(n) != 0)
}
