// Package lattice is the input of every parser: a sentence with its alternatives.
package lattice

// None stands for no word in Arc.Word and Arc.Copy.
const None = -1

// A Lattice is a graph whose paths from node 0 to the highest node are the
// readings of an input. Arcs lead to higher nodes. The zero value is the empty input.
type Lattice struct {
	Arcs   []Arc // in the order in which they were added
	Swaps  []Swap
	Joints []Joint
	// EachWord is added to a derivation for every word that it writes.
	EachWord []Feature

	features []Feature
	phrases  []int32
	last     int32
}

// An Arc is one word of one reading.
type Arc struct {
	From, To int32
	Word     int32 // in the grammar's source vocabulary, or None if no rule may read it
	Copy     int32 // the target word that a pass-through rule writes for it, or None for no such rule
	Token    int32 // the caller's own reference to the text

	// Zone is the zone that the arc ends in; node 0 is in zone 0. Only spans that start and end
	// in the same zone may fill a rule's gap, which keeps brackets in order.
	Zone int32

	// In a lattice of reorderings, Place is the word of the sentence that the arc reads, or reads a part of.
	// Jump is how many words lie between the one read before and this: 0 in order, negative backwards.
	Place, Jump int32

	featureList
	firstWord, words int32 // what follows Copy in a phrase
}

// A Swap lets whatever covers [From, Mid) and whatever covers [Mid, To) change places, and so become one piece.
type Swap struct {
	From, Mid, To int32
	featureList
}

// A Joint is a node with features, which count if the sentence's pieces are glued together there.
type Joint struct {
	At int32
	featureList
}

type featureList struct{ first, count int32 }

// Features returns those that were given with it.
func (f featureList) Features(l *Lattice) []Feature { return l.features[f.first:][:f.count] }

func (l *Lattice) list(features []Feature) featureList {
	l.features = append(l.features, features...)
	return featureList{int32(len(l.features) - len(features)), int32(len(features))}
}

// A Feature is added to every derivation that uses its arc, swap or joint.
type Feature struct {
	ID    int32
	Value float32
}

// Reset empties l and keeps its memory.
func (l *Lattice) Reset() {
	l.Arcs, l.features, l.phrases, l.last = l.Arcs[:0], l.features[:0], l.phrases[:0], 0
	l.Swaps, l.Joints, l.EachWord = l.Swaps[:0], l.Joints[:0], l.EachWord[:0]
}

// Add adds an arc.
func (l *Lattice) Add(arc Arc, features ...Feature) {
	if arc.From < 0 || arc.To <= arc.From {
		panic("lattice: an arc must lead to a higher node")
	}
	arc.featureList = l.list(features)
	l.Arcs, l.last = append(l.Arcs, arc), max(l.last, arc.To)
}

// AddSwap adds a Swap between nodes that are already there.
func (l *Lattice) AddSwap(from, mid, to int32, features ...Feature) {
	l.Swaps = append(l.Swaps, Swap{from, mid, to, l.list(features)})
}

// AddJoint gives features to a node that is already there, and has none.
func (l *Lattice) AddJoint(at int32, features ...Feature) {
	l.Joints = append(l.Joints, Joint{at, l.list(features)})
}

// AddPhrase adds an arc whose pass-through rule writes these target words, at least one.
func (l *Lattice) AddPhrase(arc Arc, words []int32, features ...Feature) {
	arc.Copy, arc.firstWord, arc.words = words[0], int32(len(l.phrases)), int32(len(words)-1)
	l.phrases = append(l.phrases, words[1:]...)
	l.Add(arc, features...)
}

// AddFrom adds an arc of another lattice, whose nodes the caller has changed, with more features.
func (l *Lattice) AddFrom(other *Lattice, arc Arc, more []Feature) {
	own, rest := arc.Features(other), other.Rest(&arc)
	arc.firstWord, l.phrases = int32(len(l.phrases)), append(l.phrases, rest...)
	l.Add(arc, own...)
	l.features = append(l.features, more...)
	l.Arcs[len(l.Arcs)-1].count += int32(len(more))
}

// Rest returns the words that an arc's pass-through rule writes after Copy.
func (l *Lattice) Rest(arc *Arc) []int32 { return l.phrases[arc.firstWord:][:arc.words] }

// Last is the node at which every reading ends.
func (l *Lattice) Last() int32 { return l.last }
